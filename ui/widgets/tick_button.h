#pragma once

#include "engine/core/record.h"

#include <QPushButton>

class QListWidget;

namespace cohortex {

/// A button that names what is ticked, and opens a list to tick in. The list is named NAME + "List".
class TickButton : public QPushButton {
    Q_OBJECT

public:
    /// It reads `unticked` while nothing is ticked.
    TickButton(const QString& label, const QString& name, QString unticked = tr("nothing"));

    void setItems(const Texts& items, const Texts& ticked);
    Texts ticked() const;

signals:
    /// When the list closes, if its ticks have changed.
    void edited();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showTicked();

    QListWidget* list_;
    QString unticked_;
    Texts before_;
};

}  // namespace cohortex
