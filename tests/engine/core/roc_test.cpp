#include "engine/core/roc.h"

#include "tests/support/test_registry.h"

#include <cmath>
#include <rapidcheck.h>

using namespace cohortex;

class AreaUnderRocTest : public QObject {
    Q_OBJECT

private slots:
    void tiesCountHalf() {
        QCOMPARE(areaUnderRoc({1, 1}, {1, 1, 1}), 0.5);
        QCOMPARE(areaUnderRoc({1, 2}, {0, 1}), 0.875);
        QVERIFY(std::isnan(areaUnderRoc({}, {1})));
    }

    void equalsCountingEveryPair() {
        QVERIFY(rc::check([] {
            const auto scores =
                rc::gen::nonEmpty(rc::gen::container<std::vector<float>>(rc::gen::element(0.F, 1.F, 2.F, 3.F)));
            const auto positives = *scores;
            const auto negatives = *scores;
            double wins = 0;
            for (const float positive : positives) {
                for (const float negative : negatives) {
                    wins += positive == negative ? 0.5 : static_cast<double>(positive > negative);
                }
            }
            RC_ASSERT(areaUnderRoc(positives, negatives) ==
                      wins / static_cast<double>(positives.size() * negatives.size()));
        }));
    }
};

COHORTEX_TEST(AreaUnderRocTest)
#include "roc_test.moc"
