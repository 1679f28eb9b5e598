#include "ui/state/background_task.h"

#include <QMetaMethod>
#include <mutex>
#include <optional>
#include <ranges>

namespace cohortex {
namespace {

/// Holds only the newest report, so that busy workers cannot flood the window's queue.
class ProgressMailbox {
public:
    /// True if the box was empty, in which case the window's thread must be told to take from it.
    bool put(const Progress& progress) {
        const std::scoped_lock lock(mutex_);
        return !std::exchange(newest_, progress);
    }

    Progress take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(newest_, std::nullopt).value();
    }

private:
    std::mutex mutex_;
    std::optional<Progress> newest_;
};

}  // namespace

JobRunner::~JobRunner() {
    for (BackgroundTask* task : std::as_const(tasks_)) {
        task->stop_.request_stop();
    }
    threads_.clear();
}

void JobRunner::cancelTitled() {
    for (const QPointer<BackgroundTask>& task : QList<QPointer<BackgroundTask>>(tasks_.begin(), tasks_.end())) {
        if (task && !task->title_.isEmpty()) {
            task->cancel();
        }
    }
}

void JobRunner::cancelCohortWork() {
    for (const QPointer<BackgroundTask>& task : QList<QPointer<BackgroundTask>>(tasks_.begin(), tasks_.end())) {
        if (task && task->scope_ == BackgroundTask::Scope::Cohort) {
            task->cancel();
        }
    }
}

const BackgroundTask* JobRunner::foremost() const {
    const auto found = std::find_if(tasks_.rbegin(), tasks_.rend(), [](const BackgroundTask* task) {
        return task->running_ && !task->title_.isEmpty();
    });
    return found == tasks_.rend() ? nullptr : *found;
}

void JobRunner::launch(std::function<void()> work, std::function<void()> afterwards) {
    const auto slot = threads_.emplace(threads_.end());
    *slot = std::jthread([this, slot, work = std::move(work), afterwards = std::move(afterwards)]() mutable {
        // Whatever the work holds is freed here, so that joining the thread takes no time.
        std::exchange(work, nullptr)();
        QMetaObject::invokeMethod(
            this,
            [this, slot, afterwards = std::move(afterwards)] {
                threads_.erase(slot);
                afterwards();
            },
            Qt::QueuedConnection);
    });
}

BackgroundTask::BackgroundTask(JobRunner& runner, QString title, Scope scope)
    : runner_(&runner), title_(std::move(title)), scope_(scope) {
    runner.tasks_.append(this);
}

BackgroundTask::~BackgroundTask() {
    stop_.request_stop();
    if (runner_) {
        runner_->tasks_.removeOne(this);
        if (running_) {
            QMetaObject::invokeMethod(runner_, &JobRunner::activityChanged, Qt::QueuedConnection);
        }
    }
}

void BackgroundTask::cancel() {
    stop_.request_stop();
    waiting_ = nullptr;
    if (running_) {
        setRunning(false);
        emit cancelled();
    }
}

void BackgroundTask::enqueue(Step step) {
    stop_.request_stop();
    waiting_ = std::move(step);
    progress_ = {};
    forecast_ = {};
    stageText_ = title_;
    runner_->tasks_.move(runner_->tasks_.indexOf(this), runner_->tasks_.size() - 1);
    launchWaiting();
    setRunning(true);
}

void BackgroundTask::launchWaiting() {
    if (threadBusy_ || !waiting_) {
        return;
    }
    threadBusy_ = true;
    stop_ = {};
    const auto delivery = std::make_shared<Delivery>();
    auto work = [this, delivery, step = std::exchange(waiting_, nullptr), job = makeJob()] {
        try {
            *delivery = step(job);
        } catch (const Cancelled&) {
            *delivery = [this] { emit cancelled(); };
        } catch (const Ambiguity& question) {
            *delivery = [this, question] {
                const QPointer alive(this);
                reportFailure(QString::fromStdString(question.question));
                if (alive) {
                    emit asked(question);
                }
            };
        } catch (const std::bad_alloc&) {
            *delivery = [this] { reportFailure(tr("This computer ran out of memory.")); };
        } catch (const std::exception& error) {
            *delivery = [this, message = QString::fromUtf8(error.what())] { reportFailure(message); };
        }
    };
    runner_->launch(std::move(work), [task = QPointer(this), delivery, stop = stop_.get_token()] {
        if (!task) {
            return;
        }
        task->threadBusy_ = false;
        if (stop.stop_requested()) {
            task->launchWaiting();
            return;
        }
        task->setRunning(false);
        if (task) {
            (*delivery)();
        }
    });
}

TaskJob BackgroundTask::makeJob() {
    TaskJob job;
    job.stop = stop_.get_token();
    // The destructor requests a stop, so an action that still runs finds its task alive.
    job.post = [runner = runner_.data(), stop = job.stop](std::function<void()> action) {
        QMetaObject::invokeMethod(
            runner,
            [stop, action = std::move(action)] {
                if (!stop.stop_requested()) {
                    action();
                }
            },
            Qt::QueuedConnection);
    };
    job.onProgress = [this, post = job.post, mailbox = std::make_shared<ProgressMailbox>()](const Progress& progress) {
        if (mailbox->put(progress)) {
            post([this, mailbox] {
                progress_ = mailbox->take();
                stageText_ = progress_.stage.empty() ? title_ : QString::fromStdString(forecast_.describe(progress_));
                emit runner_->activityChanged();
                emit progressed(stageText_, progress_.fraction);
            });
        }
    };
    return job;
}

void BackgroundTask::setRunning(bool running) {
    if (std::exchange(running_, running) != running) {
        emit runner_->activityChanged();
        emit runningChanged(running);
    }
}

void BackgroundTask::reportFailure(const QString& message) {
    if (isSignalConnected(QMetaMethod::fromSignal(&BackgroundTask::failed))) {
        emit failed(message);
    } else {
        emit runner_->failed(message);
    }
}

}  // namespace cohortex
