#include "engine/analysis/prediction/normative_model.h"
#include "engine/core/random.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex {

class NormativeModelTest : public QObject {
    Q_OBJECT

    static constexpr int kMeasures = 40;

    /// Every measure rises with age and differs by site, and all share a person's own level.
    static std::vector<Profile> drawPeople(int count, Random& random) {
        std::vector<Profile> people(count);
        for (Profile& one : people) {
            const int site = random.below(3);
            one.covariates = {{kSite, std::to_string(site)},
                              {kSex, random.below(2) == 0 ? "F" : "M"},
                              {kAge, 10 + 40 * random.uniform()}};
            const double level = 0.1 * one.covariates.number(kAge) + 2 * site + random.normal();
            one.measures =
                RowVector::NullaryExpr(kMeasures, [&] { return static_cast<float>(level + random.normal()); });
        }
        return people;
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
            const NormativeModel model(drawPeople(size, random));
            for (Profile& one : drawPeople(20, random)) {
                if (!ageKnown) {
                    one.covariates.erase(kAge);
                }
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
        const NormativeModel model(drawPeople(400, random));
        const auto meanAt = [&](double age) {
            return model.deviations({{{kSite, "0"}, {kAge, age}}, RowVector::Constant(kMeasures, 5)}).z.mean();
        };
        QCOMPARE_LT(std::abs(meanAt(50)), 0.3);
        QCOMPARE_GT(meanAt(10), 2.3);
        QCOMPARE(model.deviations({{{kAge, 480.0}}, RowVector::Zero(kMeasures)}).outOfRange, Texts{"age"});
    }

    void aSiteWithTooFewPeopleFlagsNobody() {
        Random random(5);
        std::vector<Profile> people = drawPeople(40, random);
        for (int index = 0; Profile & one : people) {
            one.covariates.set(kSite, index++ < 4 ? "small" : "large");
        }
        const NormativeModel model(people);
        QVERIFY(!model.deviations({{{kSite, "small"}}, people[0].measures}).isCorrected());
        QVERIFY(model.deviations({{{kSite, "large"}}, people[0].measures}).isCorrected());
    }

    void aMemberWhoIsLeftOutCountsForNothing() {
        Random random(3);
        std::vector<Profile> people = drawPeople(40, random);
        const Profile last = people.back();
        const RowVector leftOut = NormativeModel(people).deviations(last, last).z;
        people.pop_back();
        QVERIFY(leftOut.isApprox(NormativeModel(people).deviations(last).z, 1e-3F));
    }

    void missingAndConstantMeasuresHaveNoDeviation() {
        Random random(4);
        std::vector<Profile> people = drawPeople(30, random);
        for (Profile& one : people) {
            one.measures.head(2) << 1, NAN;
        }
        people[0].measures[2] = NAN;
        const NormativeModel model(people);
        Profile person = drawPeople(1, random)[0];
        person.measures[3] = NAN;
        const Deviations found = fromRecord<NormativeModel>(toRecord(model)).deviations(person);
        QVERIFY(std::isnan(found.z[0]) && std::isnan(found.z[1]) && std::isnan(found.familyP[3]));
        QCOMPARE(found.ranked().size(), kMeasures - 3);
    }
};

COHORTEX_TEST(NormativeModelTest)

}  // namespace cohortex

#include "normative_model_test.moc"
