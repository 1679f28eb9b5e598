#include "engine/core/parallel.h"

#include "engine/core/error.h"
#include "engine/core/memo.h"
#include "tests/support/test_registry.h"

#include <atomic>

using namespace cohortex;

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void theLowestFailureIsThrown() {
        std::string message;
        try {
            parallelFor(500, [](int index) {
                if (index >= 70) {
                    throw Error("{}", index);
                }
            });
        } catch (const Error& error) {
            message = error.what();
        }
        QCOMPARE(message, "70");
    }

    void aSharedValueIsComputedOnceAmongNestedLoops() {
        Memo memo;
        std::atomic<int> steps = 0;
        std::atomic<int> sum = 0;
        parallelFor(400, [&](int index) {
            sum += *memo.get(std::to_string(index / 4), [&] {
                parallelFor(10, [&](int) { parallelFor(5, [&](int) { ++steps; }); });
                return 2;
            });
        });
        QCOMPARE(steps, 100 * 50);
        QCOMPARE(sum, 800);
    }

    void aCancelledValueIsComputedAgain() {
        Memo memo;
        QVERIFY_THROWS_EXCEPTION(Cancelled, memo.get("key", []() -> int { throw Cancelled(); }));
        QCOMPARE(*memo.get("key", [] { return 7; }), 7);
    }
};

COHORTEX_TEST(ParallelTest)
#include "parallel_test.moc"
