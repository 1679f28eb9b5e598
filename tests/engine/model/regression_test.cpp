#include "engine/core/linear_algebra.h"
#include "engine/model/baselines/logistic_regression.h"
#include "engine/model/input/combat.h"
#include "engine/model/input/covariate_regression.h"
#include "tests/support/matrices.h"
#include "tests/support/test_registry.h"

using namespace cohortex;
using namespace cohortex::test;

namespace {

float columnSpread(const Matrix& values) {
    return std::sqrt((values.rowwise() - values.colwise().mean()).array().square().mean());
}

}  // namespace

class RegressionTest : public QObject {
    Q_OBJECT

private slots:
    void logisticRegressionReachesItsOptimum_data() {
        QTest::addColumn<int>("width");
        QTest::newRow("more features than people") << 80;
        QTest::newRow("more people than features") << 6;
    }

    void logisticRegressionReachesItsOptimum() {
        QFETCH(int, width);
        Random random(1);
        Matrix features = 3 * normalMatrix(45, width, random);
        TrainingSet training{{std::vector<Observation>(45)}, {}, {}, 3};
        Matrix targets = Matrix::Zero(45, 3);
        for (int subject = 0; subject < 45; ++subject) {
            const int group = subject % 4 % 3;
            training.groups.push_back(group);
            training.units.push_back(subject);
            targets(subject, group) = 1;
            features(subject, group) += 5;
        }
        const LogisticRegression fitted = fitLogistic(features, training, 0.1, {}).onFeatures(features);
        const Matrix errors = probabilitiesOf(fitted.logits(features)) - targets;
        const Matrix pull = 0.1F * features.rowwise().squaredNorm().mean() * fitted.weights;
        QCOMPARE_LT(relativeError(-columnProducts(errors, features), pull), 1e-3F);
        QCOMPARE_LT(errors.colwise().sum().norm(), 1e-3F);
    }

    void combatEvensOutKnownSitesAndLeavesOthers() {
        Random random(2);
        Matrix edges = normalMatrix(400, 60, random);
        edges.topRows(200) = (2 * edges.topRows(200)).rowwise() + 3 * normalMatrix(1, 60, random).row(0);
        edges.col(0).setOnes();
        std::vector<Observation> people(200, {nullptr, {{kSite, "A"}}});
        people.resize(400, {nullptr, {{kSite, "B"}}});
        const Combat combat(edges, people, indicesBelow(400));
        combat.apply(edges, people);
        QCOMPARE_LT(relativeError(edges.topRows(200).colwise().mean(), edges.bottomRows(200).colwise().mean()), 0.05F);
        QCOMPARE_LT(std::abs(columnSpread(edges.topRows(200)) / columnSpread(edges.bottomRows(200)) - 1), 0.05F);
        QVERIFY(edges.col(0).isOnes());

        Matrix elsewhere = edges.topRows(1);
        combat.apply(elsewhere, std::vector<Observation>{{nullptr, {{kSite, "C"}}}});
        QVERIFY(elsewhere == edges.topRows(1));
    }

    void onePersonGetsNoSlopeOfTheirOwn() {
        std::vector<Observation> people;
        people.reserve(30);
        for (int person = 0; person < 30; ++person) {
            people.push_back({nullptr, {{kSex, person == 0 ? "F" : "M"}, {kMotion, person == 1 ? 0.9 : 0.1}}});
        }
        Random random(4);
        const Matrix edges = normalMatrix(30, 5, random);
        Matrix adjusted = edges;
        CovariateRegression(edges, people, indicesBelow(30)).apply(adjusted, people);
        const Matrix removed = edges - adjusted;
        QCOMPARE_LT((removed.rowwise() - removed.row(2)).norm(), 1e-5F);
    }

    void regressionRemovesAgeAndSexFromUnseenPeople() {
        std::vector<Observation> people;
        Matrix edges(30, 2);
        for (int person = 0; person < 30; ++person) {
            const bool female = person % 3 == 0;
            people.push_back({nullptr, {{kSex, female ? "F" : "M"}, {kAge, 20.0 + person}}});
            edges.row(person) << 0.1F * static_cast<float>(person), static_cast<float>(female);
        }
        const CovariateRegression regression(edges.topRows(20), std::span(people).first(20), indicesBelow(20));
        regression.apply(edges, people);
        QCOMPARE_LT(columnSpread(edges), 1e-3F);
    }
};

COHORTEX_TEST(RegressionTest)
#include "regression_test.moc"
