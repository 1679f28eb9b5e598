#pragma once

#include "engine/core/record.h"

#include <QPushButton>
#include <functional>

class QListWidget;

namespace cohortex {

/// A button that names what is ticked, and opens a list to tick in. The list is named NAME + "List".
class TickButton : public QPushButton {
    Q_OBJECT

public:
    using Titling = std::function<std::string(const std::string& item)>;

    /// It reads `unticked` while nothing is ticked.
    TickButton(const QString& label, const QString& name, QString unticked = tr("nothing"));

    void setItems(const Texts& items, const Texts& ticked, const Titling& title = std::identity());
    Texts ticked() const { return ticked(Qt::UserRole); }

signals:
    /// When the list closes, if its ticks have changed.
    void edited();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Texts ticked(Qt::ItemDataRole role) const;
    void showTicked();

    QListWidget* list_;
    QString unticked_;
    Texts before_;
};

}  // namespace cohortex
