#include "engine/core/error.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/state/watched_task.h"

#include <QSignalSpy>

namespace cohortex::test {

class WatchedTaskTest : public QObject {
    Q_OBJECT

    struct Viewer : QWidget {
        explicit Viewer(WatchedTaskBase::RunningWork runningWork = WatchedTaskBase::RunningWork::Cancel)
            : task(*this, jobs, "Counting", runningWork) {}

        /// A negative number fails.
        bool ask(int number) {
            const auto work = [number](const Job&) {
                if (number < 0) {
                    throw Error("Too small.");
                }
                return number;
            };
            return task.ask(number, work, [this](int result) { delivered.append(result); });
        }

        QList<int> results() {
            return QTest::qWaitFor([this] { return jobs.idle(); }, kPatienceMilliseconds) ? delivered : QList{-1};
        }

        JobRunner jobs;
        WatchedTask<int> task;
        QList<int> delivered;
    };

private slots:
    void computesOnlyWhileShownAndOnceForEachRequest() {
        Viewer viewer;
        QVERIFY(viewer.ask(1) && viewer.ask(2) && viewer.jobs.idle());
        viewer.show();
        QVERIFY(!viewer.ask(2));
        viewer.hide();
        QCOMPARE(viewer.results(), QList{2});
        viewer.show();
        viewer.task.retry();
        QVERIFY(viewer.jobs.idle());
    }

    void aNewRequestCancelsOrLetsFinish() {
        using enum WatchedTaskBase::RunningWork;
        for (const auto& [runningWork, expected] : {std::pair(Cancel, QList{3}), std::pair(Finish, QList{1, 3})}) {
            Viewer viewer(runningWork);
            const QSignalSpy stops(&viewer.task, &WatchedTaskBase::stopped);
            viewer.show();
            for (const int number : {1, 2, 3}) {
                viewer.ask(number);
            }
            QCOMPARE(viewer.results(), expected);
            viewer.ask(4);
            viewer.task.clear();
            QCOMPARE(viewer.results(), expected);
            QVERIFY(stops.isEmpty());
        }
    }

    void stoppedWorkWaitsForARetry() {
        Viewer viewer;
        QSignalSpy stops(&viewer.task, &WatchedTaskBase::stopped);
        viewer.show();
        viewer.ask(-1);
        QVERIFY(viewer.results().isEmpty());
        QCOMPARE(stops.takeFirst().front(), "Too small.");
        viewer.ask(1);
        viewer.jobs.cancelTitled();
        QCOMPARE(stops.takeFirst().front(), "");
        QVERIFY(!viewer.ask(1) && viewer.results().isEmpty());
        viewer.task.retry();
        QCOMPARE(viewer.results(), QList{1});
    }

    void aFailureOfSupersededWorkIsNotReported() {
        Viewer viewer(WatchedTaskBase::RunningWork::Finish);
        const QSignalSpy stops(&viewer.task, &WatchedTaskBase::stopped);
        viewer.show();
        viewer.ask(-1);
        viewer.ask(1);
        QCOMPARE(viewer.results(), QList{1});
        QVERIFY(stops.isEmpty());
    }
};

COHORTEX_TEST(WatchedTaskTest)

}  // namespace cohortex::test

#include "watched_task_test.moc"
