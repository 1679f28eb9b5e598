#pragma once

#include <QPushButton>

class QListWidget;

namespace cohortex {

/// A button that names what is ticked, and opens a list to tick in. The list is named NAME + "List".
class TickButton : public QPushButton {
    Q_OBJECT

public:
    TickButton(const QString& label, const QString& name);

    void setItems(const QStringList& items, const QStringList& ticked);
    QStringList ticked() const;

signals:
    /// When the list closes, if its ticks have changed.
    void edited();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showTicked();

    QListWidget* list_;
    QStringList before_;
};

}  // namespace cohortex
