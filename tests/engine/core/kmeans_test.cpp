#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <set>

namespace cohortex {

class KMeansTest : public QObject {
    Q_OBJECT

private slots:
    void findsSeparateCloudsFarFromTheOrigin() {
        Random random(3);
        const std::vector<int> truth{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2};
        Matrix points(12, 5);
        for (int point = 0; point < 12; ++point) {
            for (int feature = 0; feature < 5; ++feature) {
                points(point, feature) = 1e4 + 0.1 * random.normal() + (feature == truth[point] ? 3 : 0);
            }
        }
        QCOMPARE(numbered(kMeans(points, 3, Random(1))), truth);
    }

    void leavesNoClusterEmptyAmongIdenticalPoints() {
        const std::vector<int> found = kMeans(Matrix::Ones(6, 2), 4, Random(1));
        QCOMPARE(std::set(found.begin(), found.end()), std::set({0, 1, 2, 3}));
    }

    void refusesMoreClustersThanPoints() { VERIFY_REFUSED(kMeans(Matrix::Ones(2, 2), 3, Random(1)), "2 items"); }
};

COHORTEX_TEST(KMeansTest)

}  // namespace cohortex

#include "kmeans_test.moc"
