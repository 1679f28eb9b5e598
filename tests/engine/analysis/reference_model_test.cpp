#include "engine/analysis/prediction/normative_model.h"
#include "engine/core/random.h"
#include "tests/support/test_registry.h"

#include <QTest>
#include <numeric>

namespace cohortex {

class ReferenceModelTest : public QObject {
    Q_OBJECT

    static constexpr int kMeasures = 40;

    /// Every measure rises with age and differs by site, and all share a person's own level.
    static std::vector<Profile> drawPeople(int count, Random& random) {
        std::vector<Profile> people(count);
        for (Profile& one : people) {
            const int site = random.below(3);
            one.covariates = {.site = std::to_string(site),
                              .sex = random.below(2) == 0 ? "F" : "M",
                              .age = 10 + 40 * random.uniform()};
            const double level = 0.1 * *one.covariates.age + 2 * site + random.normal();
            one.measures =
                RowVector::NullaryExpr(kMeasures, [&] { return static_cast<float>(level + random.normal()); });
        }
        return people;
    }

    static NormativeModel modelOf(const std::vector<Profile>& people) {
        std::vector<int> members(people.size());
        std::iota(members.begin(), members.end(), 0);
        return {members, people};
    }

private slots:
    void oneInTwentyOfTheGroupsOwnKindDeviates_data() {
        QTest::addColumn<int>("size");
        QTest::addColumn<bool>("ageKnown");
        QTest::newRow("few") << 20 << true;
        QTest::newRow("many") << 100 << true;
        QTest::newRow("no age") << 100 << false;
    }

    void oneInTwentyOfTheGroupsOwnKindDeviates() {
        QFETCH(int, size);
        QFETCH(bool, ageKnown);
        Random random(1);
        double beyond = 0;
        double flagged = 0;
        for (int trial = 0; trial < 100; ++trial) {
            const NormativeModel model = modelOf(drawPeople(size, random));
            for (Profile& one : drawPeople(20, random)) {
                one.covariates.age = ageKnown ? one.covariates.age : std::nullopt;
                const Deviations found = model.deviations(one);
                beyond += (found.z.array().abs() > 1.96F).cast<double>().mean() / 2000;
                flagged += found.flagged().empty() ? 0 : 1.0 / 2000;
            }
        }
        QVERIFY2(beyond > 0.035 && beyond < 0.065 && flagged > 0.015 && flagged < 0.07,
                 qPrintable(QString("%1 %2").arg(beyond).arg(flagged)));
    }

    void whatAgeExplainsIsNoDeviation() {
        Random random(2);
        const NormativeModel model = modelOf(drawPeople(400, random));
        const auto meanAt = [&](double age) {
            return model.deviations({{.site = "0", .age = age}, RowVector::Constant(kMeasures, 5)}).z.mean();
        };
        QCOMPARE_LT(std::abs(meanAt(50)), 0.3);
        QCOMPARE_GT(meanAt(10), 2.3);
        QCOMPARE(model.deviations({{.age = 480}, RowVector::Zero(kMeasures)}).outOfRange, Texts{"age"});
    }

    void aSiteWithTooFewPeopleFlagsNobody() {
        Random random(5);
        std::vector<Profile> people = drawPeople(40, random);
        for (int index = 0; Profile & one : people) {
            one.covariates.site = index++ < 4 ? "small" : "large";
        }
        const NormativeModel model = modelOf(people);
        QVERIFY(!model.deviations({{.site = "small"}, people[0].measures}).isCorrected());
        QVERIFY(model.deviations({{.site = "large"}, people[0].measures}).isCorrected());
    }

    void aMemberWhoIsLeftOutCountsForNothing() {
        Random random(3);
        std::vector<Profile> people = drawPeople(40, random);
        const Profile last = people.back();
        const RowVector leftOut = modelOf(people).deviations(last, {{39, last}}).z;
        people.pop_back();
        QVERIFY(leftOut.isApprox(modelOf(people).deviations(last).z, 1e-3F));
    }

    void missingAndConstantMeasuresHaveNoDeviation() {
        Random random(4);
        std::vector<Profile> people = drawPeople(30, random);
        for (Profile& one : people) {
            one.measures.head(2) << 1, NAN;
        }
        people[0].measures[2] = NAN;
        const NormativeModel model = modelOf(people);
        Profile person = drawPeople(1, random)[0];
        person.measures[3] = NAN;
        const Deviations found = NormativeModel(model.record()).deviations(person);
        QVERIFY(std::isnan(found.z[0]) && std::isnan(found.z[1]) && std::isnan(found.familyP[3]));
        QCOMPARE(found.ranked().size(), kMeasures - 3);
    }
};

COHORTEX_TEST(ReferenceModelTest)

}  // namespace cohortex

#include "reference_model_test.moc"
