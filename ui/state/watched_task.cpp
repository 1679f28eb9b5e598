#include "ui/state/watched_task.h"

#include <QEvent>

namespace cohortex {

WatchedTaskBase::WatchedTaskBase(QWidget& viewer, JobRunner& jobs, const QString& title, RunningWork runningWork)
    : viewer_(viewer), task_(jobs, title, BackgroundTask::Scope::Window), runningWork_(runningWork) {
    viewer.installEventFilter(this);
    connect(&task_, &BackgroundTask::failed, this, &WatchedTaskBase::noteStop);
    connect(&task_, &BackgroundTask::asked, this, &WatchedTaskBase::asked);
    connect(&task_, &BackgroundTask::cancelled, this, [this] { noteStop({}); });
}

void WatchedTaskBase::retry() {
    if (state_ == State::Stopped) {
        schedule(starter_);
    }
}

void WatchedTaskBase::schedule(Starter starter) {
    starter_ = std::move(starter);
    state_ = starter_ ? State::Waiting : State::Idle;
    if (!starter_ || runningWork_ == RunningWork::Cancel) {
        const QSignalBlocker notByTheUser(task_);
        task_.cancel();
    }
    if (starter_) {
        emit requested();
        startIfShown();
    }
}

void WatchedTaskBase::startIfShown() {
    if (state_ == State::Waiting && viewer_.isVisible() && !task_.running()) {
        state_ = State::Started;
        starter_(task_);
    }
}

bool WatchedTaskBase::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show) {
        startIfShown();
    }
    return false;
}

void WatchedTaskBase::noteStop(const QString& failure) {
    if (state_ == State::Started) {
        state_ = State::Stopped;
        emit stopped(failure);
    }
    startIfShown();
}

}  // namespace cohortex
