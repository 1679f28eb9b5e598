#pragma once

#include "ui/state/watched_task.h"

#include <QWidget>

#include <functional>

class QPushButton;
class QStackedWidget;

namespace cohortex {

class Banner;
class EmptyState;

/// Shows `content` once it is ready, and until then that work is under way. If the work fails or is cancelled, it says
/// so and offers to try again. Its parts are named NAME + "Empty", "Stopped" and "Retry".
class TaskGate : public QWidget {
public:
    /// `activity` names the work, as in "Finding communities".
    TaskGate(const QString& name, QString activity, QWidget* content);

    void follow(WatchedTaskBase& task);
    void setReady(bool ready);

    /// For showNotice(); it is hidden otherwise.
    QPushButton* addButton(const QString& text, const QString& name, const std::function<void()>& action);
    /// Takes the place of the content.
    void showNotice(const QString& title, const QString& explanation, QPushButton* button = nullptr);

private:
    void showWaiting();
    void showStopped(const QString& failure);
    void setNotice(const QString& title, const QString& explanation, const QPushButton* button);

    QString activity_;
    Banner* stopped_;  ///< Above content that an earlier step of the work has filled.
    EmptyState* notice_;
    QStackedWidget* stack_;
    QList<QPushButton*> retryButtons_;
};

}  // namespace cohortex
