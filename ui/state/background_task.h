#pragma once

#include "engine/core/ambiguity.h"
#include "engine/core/forecast.h"

#include <QObject>
#include <QPointer>
#include <list>
#include <memory>
#include <thread>

namespace cohortex {

class BackgroundTask;

/// What a task's work is handed. It is a Job, and can also hand over early results.
struct TaskJob : Job {
    /// Runs its argument on the window's thread, unless the work has been cancelled or superseded by then.
    std::function<void(std::function<void()>)> post;
};

/// Owns the threads of all tasks. Its destructor stops them and waits.
class JobRunner : public QObject {
    Q_OBJECT

public:
    ~JobRunner() override;

    /// True if no work is running, waiting or still winding down.
    bool idle() const { return threads_.empty(); }

    /// Cancels the tasks that show in the status bar.
    void cancelTitled();
    void cancelCohortWork();

    /// The task that the status bar shows: of those with a title that are running, the last to start. May be null.
    const BackgroundTask* foremost() const;

signals:
    void activityChanged();

    /// From a task whose own `failed` signal nobody listens to.
    void failed(const QString& message);

private:
    friend class BackgroundTask;
    void launch(std::function<void()> work, std::function<void()> afterwards);

    QList<BackgroundTask*> tasks_;
    std::list<std::jthread> threads_;
};

/// A place for one piece of background work at a time; keep it as a member of whatever shows the result.
/// Starting again, cancelling or destroying it drops the earlier work's results and never waits.
/// The work may outlive the task, so it must capture values and shared pointers, and use `this` only inside `post`.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    enum class Scope {
        Cohort,  ///< Cancelled when the analysed cohort changes, before any view hears of the change.
        Window
    };

    /// A task with a title shows in the status bar, with its progress and Cancel.
    explicit BackgroundTask(JobRunner& runner, QString title = {}, Scope scope = Scope::Cohort);
    ~BackgroundTask() override;

    /// Calls `work(const TaskJob&)` on another thread, then `done(its result)` on this one.
    template <typename Compute, typename Done>
    void start(Compute work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)](const TaskJob& job) mutable -> Delivery {
            if constexpr (std::is_void_v<decltype(work(job))>) {
                work(job);
                return done;
            } else {
                auto result = std::make_shared<decltype(work(job))>(work(job));
                return [done, result] { done(std::move(*result)); };
            }
        });
    }

    void cancel();
    bool running() const { return running_; }
    const QString& title() const { return title_; }
    const Progress& progress() const { return progress_; }
    /// What it is doing, and if that takes long, how much longer.
    const QString& stageText() const { return stageText_; }

signals:
    void runningChanged(bool running);
    void progressed(const QString& stage, double fraction);
    void cancelled();

    /// If nothing is connected to this, the window shows the message.
    void failed(const QString& message);
    /// Follows `failed` where an answer would let the work be done.
    void asked(const cohortex::Ambiguity& question);

private:
    friend class JobRunner;
    using Delivery = std::function<void()>;
    using Step = std::function<Delivery(const TaskJob&)>;

    void enqueue(Step step);
    void launchWaiting();
    TaskJob makeJob();
    void setRunning(bool running);
    void reportFailure(const QString& message);

    QPointer<JobRunner> runner_;
    QString title_;
    Scope scope_;
    std::stop_source stop_;
    Step waiting_;  ///< Starts when the superseded work has wound down, so a dragged slider needs only one thread.
    bool threadBusy_ = false;
    bool running_ = false;
    Progress progress_;
    Forecast forecast_;
    QString stageText_;
};

}  // namespace cohortex
