#pragma once

#include "ui/state/background_task.h"

#include <QWidget>

#include <optional>

namespace cohortex {

/// The part of WatchedTask that does not depend on the type of its request.
class WatchedTaskBase : public QObject {
    Q_OBJECT

public:
    /// What a new request does to work that is still running.
    enum class RunningWork {
        Cancel,
        Finish  ///< For quick previews, which a slider that keeps moving would otherwise never show.
    };

    /// A task with a title shows in the status bar, with its progress and Cancel.
    WatchedTaskBase(QWidget& viewer, JobRunner& jobs, const QString& title = {},
                    RunningWork runningWork = RunningWork::Cancel);

    /// Starts the latest request again if it failed or was cancelled.
    void retry();

    /// Whether the latest request has yet to start.
    bool waiting() const { return state_ == State::Waiting; }

signals:
    /// For a new request or a retry, whether or not the work can start yet.
    void requested();

    /// `failure` is empty if the user cancelled.
    void stopped(const QString& failure);
    void asked(const cohortex::Ambiguity& question);

protected:
    using Starter = std::function<void(BackgroundTask&)>;

    /// Null leaves nothing to do.
    void schedule(Starter starter);
    void startIfShown();

private:
    enum class State { Idle, Waiting, Started, Stopped };

    bool eventFilter(QObject* watched, QEvent* event) override;
    void noteStop(const QString& failure);

    QWidget& viewer_;
    BackgroundTask task_;
    RunningWork runningWork_;
    Starter starter_;
    State state_ = State::Idle;
};

/// Background work that keeps a widget up to date. It starts only while the widget is shown, and once for each
/// request, so its owner may ask after every change of the workspace. Work that has started goes on if the widget is
/// hidden. A change of the cohort does not stop it: put the cohort in the request, or call clear().
template <typename Request>
class WatchedTask : public WatchedTaskBase {
public:
    using WatchedTaskBase::WatchedTaskBase;

    /// `work` and `done` are as for BackgroundTask::start. Does nothing, and returns false, if `request` equals the
    /// latest one.
    template <typename Compute, typename Done>
    bool ask(const Request& request, Compute work, Done done) {
        if (latest_ == request) {
            return false;
        }
        latest_ = request;
        schedule([this, work = std::move(work), done = std::move(done)](BackgroundTask& task) {
            task.start(work, [this, done](auto&& result) {
                done(std::forward<decltype(result)>(result));
                startIfShown();
            });
        });
        return true;
    }

    /// Cancels the work without emitting `stopped`, and forgets the request.
    void clear() {
        latest_.reset();
        schedule(nullptr);
    }

    const std::optional<Request>& latest() const { return latest_; }

private:
    std::optional<Request> latest_;
};

}  // namespace cohortex
