#pragma once

#include <QWidget>
#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace cohortex {

/// What a page shows while it has nothing to show: why, and a button for the next step.
class EmptyState : public QWidget {
public:
    EmptyState(const QString& name, const QString& title, const QString& explanation);

    void setText(const QString& title, const QString& explanation);

    /// The first button is the primary one.
    QPushButton* addButton(const QString& text, const QString& name, const std::function<void()>& action);

private:
    QLabel* title_;
    QLabel* explanation_;
    QHBoxLayout* buttons_;
};

}  // namespace cohortex
