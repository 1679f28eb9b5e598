#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/state/background_task.h"

#include <QSignalSpy>
#include <condition_variable>
#include <mutex>

namespace cohortex::test {
namespace {

/// Work that ends only when it is told to stop, and then tries to deliver all the same.
int workUntilStopped(const TaskJob& job) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, job.stop, [] { return false; });
    job.post([] { QFAIL("An early result arrived after the stop"); });
    return -1;
}

}  // namespace

class BackgroundTaskTest : public QObject {
    Q_OBJECT

private slots:
    void worksElsewhereAndDeliversHere() {
        JobRunner runner;
        BackgroundTask task(runner, "Work");
        QSignalSpy progress(&task, &BackgroundTask::progressed);
        std::vector<std::thread::id> threads;
        task.start(
            [&](const TaskJob& job) {
                job.report("Counting", 1, 4);
                job.post([&] { threads.push_back(std::this_thread::get_id()); });
                return std::this_thread::get_id();
            },
            [&](std::thread::id worker) { threads.insert(threads.end(), {std::this_thread::get_id(), worker}); });
        QCOMPARE(runner.foremost(), &task);
        QTRY_VERIFY_WITH_TIMEOUT(runner.idle(), kPatienceMilliseconds);
        QCOMPARE(threads.size(), 3);
        QVERIFY(threads[0] == std::this_thread::get_id() && threads[1] == threads[0] && threads[2] != threads[0]);
        QCOMPARE(progress.value(0), (QVariantList{"Counting", 0.25}));
        QCOMPARE(runner.foremost(), nullptr);
    }

    void deliversOnlyTheNewestWork() {
        JobRunner runner;
        BackgroundTask task(runner);
        std::vector<int> delivered;
        const auto keep = [&](int value) { delivered.push_back(value); };
        task.start(workUntilStopped, keep);
        task.start([](const TaskJob&) { return 1; }, keep);
        task.start([](const TaskJob&) { return 2; }, keep);
        QTRY_VERIFY_WITH_TIMEOUT(runner.idle(), kPatienceMilliseconds);
        QCOMPARE(delivered, std::vector{2});
    }

    void dropsWorkThatIsCancelledOrOrphaned() {
        JobRunner runner;
        BackgroundTask cancelled(runner, "Work");
        BackgroundTask independent(runner, {}, BackgroundTask::Scope::Window);
        auto orphaned = std::make_unique<BackgroundTask>(runner);
        int deliveries = 0;
        for (BackgroundTask* task : {&cancelled, &independent, orphaned.get()}) {
            task->start(workUntilStopped, [&](int) { ++deliveries; });
        }
        orphaned.reset();
        runner.cancelCohortWork();
        QVERIFY(!cancelled.running());
        QVERIFY(independent.running());
        independent.cancel();
        QTRY_VERIFY_WITH_TIMEOUT(runner.idle(), kPatienceMilliseconds);
        QCOMPARE(deliveries, 0);
    }

    void stopsWorkWhenTheRunnerGoesFirst() {
        auto runner = std::make_unique<JobRunner>();
        BackgroundTask task(*runner);
        bool delivered = false;
        task.start(workUntilStopped, [&](int) { delivered = true; });
        runner.reset();
        QCoreApplication::processEvents();
        QVERIFY(!delivered);
    }

    void handsAFailureToItsListenerOrElseToTheRunner() {
        JobRunner runner;
        BackgroundTask task(runner);
        QSignalSpy unheard(&runner, &JobRunner::failed);
        const auto fail = [](const TaskJob&) { throw Error("No such file."); };
        task.start(fail, [] { QFAIL("Failed work was delivered"); });
        QTRY_VERIFY_WITH_TIMEOUT(runner.idle(), kPatienceMilliseconds);
        QCOMPARE(unheard.value(0), QVariantList{"No such file."});

        QString heard;
        connect(&task, &BackgroundTask::failed, this, [&](const QString& message) { heard = message; });
        task.start(fail, [] {});
        QTRY_COMPARE_WITH_TIMEOUT(heard, "No such file.", kPatienceMilliseconds);
        QCOMPARE(unheard.size(), 1);
    }
};

COHORTEX_TEST(BackgroundTaskTest)

}  // namespace cohortex::test

#include "background_task_test.moc"
