#include "engine/analysis/communities/partition.h"
#include "engine/analysis/exploration/comparison.h"
#include "engine/analysis/exploration/exploration_text.h"
#include "engine/cohort/connectivity.h"
#include "engine/cohort/demo.h"
#include "engine/cohort/halves.h"
#include "engine/cohort/relation.h"
#include "engine/core/descriptives.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/planted_subtypes.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex::test {
namespace {

TraitsPtr traitsOf(Cohort cohort) {
    return std::make_shared<const Traits>(std::make_shared<const Cohort>(std::move(cohort)), Job());
}

/// The largest over the axes; 0 if it goes with none.
double shareExplainedBy(const PeopleMap& map, const std::string& name) {
    double largest = 0;
    for (const MapAxis& axis : map.axes) {
        for (const AxisSource& source : axis.sources) {
            largest = source.trait->name() == name ? std::max(largest, source.share) : largest;
        }
    }
    return largest;
}

/// Five axes of unit spread, with `first` along the first.
Matrix placesAlong(int people, const std::function<double(int, Random&)>& first) {
    Random random(3);
    Matrix places(people, kMapAxes);
    std::ranges::generate(places.reshaped(), [&] { return static_cast<float>(random.normal()); });
    for (int person = 0; person < people; ++person) {
        places(person, 0) = static_cast<float>(first(person, random));
    }
    return places.rowwise() - places.colwise().mean();
}

}  // namespace

class ExplorationTest : public QObject {
    Q_OBJECT

private slots:
    void theAxesArePrincipalComponentsOfValuesWithNoLogarithm() {
        Cohort cohort = demoCohort({.subjects = 30, .regions = 8});
        cohort.correlations = false;
        Matrix rows(30, 64);
        for (int subject = 0; subject < 30; ++subject) {
            rows.row(subject) = cohort.subjects[subject].connectivity().reshaped().transpose();
        }
        rows.rowwise() -= RowVector(rows.colwise().mean());
        const Spectrum exact = symmetricSpectrum(rowProducts(rows));
        const PeopleMap map(traitsOf(cohort), false, {});
        for (int axis = 0; axis < kMapAxes; ++axis) {
            QVERIFY(std::abs(correlation(listOf(map.places.col(axis)), listOf(exact.vectors.row(axis)))) > 0.999);
            QVERIFY(std::abs(map.axes[axis].share - exact.values[axis] / exact.values.sum()) < 1e-3);
        }
        cohort.subjects.resize(2);
        VERIFY_REFUSED(PeopleMap(traitsOf(cohort), false, {}), "too few");
    }

    void sitesMeltWhenTheCovariatesAreRemoved() {
        Cohort cohort = demoCohort({.subjects = 60, .regions = 16});
        cohort.correlations = false;
        const TraitsPtr traits = traitsOf(cohort);
        QCOMPARE_GT(shareExplainedBy(PeopleMap(traits, false, {}), "site"), 0.1);
        const PeopleMap adjusted(traits, true, {});
        QCOMPARE(adjusted.removed, (Texts{"age", "sex", "site", "motion"}));
        for (const auto axis : adjusted.places.colwise()) {
            QVERIFY(std::abs(correlation(listOf(axis), traits->find(kSite)->variable.values)) < 1e-4);
        }
    }

    void noiseDoesNotRepeat() {
        Cohort cohort = demoCohort({.subjects = 60, .regions = 24});
        Random random(5);
        for (Subject& subject : cohort.subjects) {
            const Eigen::MatrixXd series = Eigen::MatrixXd::NullaryExpr(120, 24, [&] { return random.normal(); });
            Scan scan = scanFromTimeSeries(series);
            scan.halves = halvesOf(series);
            subject.observation.scan = std::make_shared<const Scan>(std::move(scan));
        }
        cohort.correlations = false;
        const PeopleMap map(traitsOf(cohort), false, {});
        for (const MapAxis& axis : map.axes) {
            QVERIFY(std::abs(axis.repeats.places) < 0.3 && axis.repeats.pattern < 0.2);
        }
        QVERIFY(patternSentences(map, 0).starts_with("Other people may well give another"));
    }

    void abideDiffersMostInMeanConnectivityAndHasNoSubtypes() {
        SKIP_WITHOUT_REAL_DATA();
        const std::filesystem::path folder = realData("abide_ho");
        const TraitsPtr traits = traitsOf(importCohort(
            recipeOf({utf8(folder / "timeseries"), "--table", utf8(folder / "Phenotypic_V1_0b_preprocessed1.csv"),
                      "--id", "FILE_ID", "--label", "DX_GROUP", "--positive", "1", "--site", "SITE_ID"}),
            {}));
        const PeopleMap map(traits, false, {});
        QCOMPARE(mapHeadline(map), "People differ most in mean connectivity, which goes with motion.");
        QVERIFY(shareExplainedBy(map, "site") > 0.4 && shareExplainedBy(map, "group") < 0.04);
        QVERIFY(std::ranges::all_of(map.axes, [](const MapAxis& axis) { return axis.repeats.places > 0.6; }));
        const Subtypes subtypes = findSubtypes(traits->cohort, traits->cohort->positiveGroup, 1, {});
        QVERIFY(subtypes.members.size() == 403 && subtypes.found() == nullptr && subtypes.visibleGap <= 3.5);
    }

    void aContinuumOfAnyShapeHasNoSubtypes() {
        using Shape = std::function<double(int, Random&)>;
        const Shape gaussian = [](int, Random& random) { return 3 * random.normal(); };
        const Shape skewed = [](int, Random& random) { return -5 * std::log(1 - random.uniform()); };
        const Shape flat = [](int person, Random&) { return person / 15.0; };
        const Shape withFaultyScans = [](int person, Random& random) {
            return random.normal() + (person < 4 ? 30 : 0);
        };
        for (const Shape& shape : {gaussian, skewed, flat, withFaultyScans}) {
            QVERIFY(std::ranges::none_of(ContinuumTest(placesAlong(200, shape), Random(1), {}).trials(),
                                         &ClusterTrial::passes));
        }
    }

    void threeClustersAreCounted() {
        const ContinuumTest test(
            placesAlong(90, [](int person, Random& random) { return 8 * (person % 3) + random.normal(); }), Random(1),
            {});
        const Subtypes subtypes{.trials = test.trials()};
        QVERIFY(subtypes.found() != nullptr && subtypes.found()->count == 3);
        QCOMPARE(
            adjustedRandIndex(subtypes.found()->labels, convertAll(indicesBelow(90), [](int one) { return one % 3; })),
            1.0);
        QCOMPARE_GT(subtypes.found()->stability, 0.9);
    }

    void plantedSubtypesAreDescribedAndEachPersonCountsOnce() {
        std::vector<int> moved;
        Cohort cohort = withPlantedSubtypes(demoCohort({.subjects = 60, .regions = 12}), PlantedPattern::OwnPattern, 4,
                                            Random(2), moved);
        for (int subject = 0; subject < 60; ++subject) {
            cohort.subjects[subject].attributes[6] = std::to_string(100 + 40 * moved[subject] + subject / 2);
            Subject later = cohort.subjects[subject];
            later.id += "_later";
            later.identity.visit = {"later"};
            cohort.subjects.push_back(later);
        }
        const TraitsPtr traits = traitsOf(cohort);
        const Subtypes subtypes = findSubtypes(traits->cohort, -1, 1, {});
        QCOMPARE(subtypesHeadline(subtypes), "The 60 people fall into 2 subtypes.");
        QCOMPARE_GT(adjustedRandIndex(subtypes.found()->labels, moved), 0.9);
        QCOMPARE(subtypes.variable().values[67], subtypes.variable().values[7]);
        const auto rows = shownRows(subtypeColumnsTable(subtypes, *traits));
        QCOMPARE(std::stoi(rows[1][1]) + std::stoi(rows[1][2]), 60);
        QVERIFY(rows[2][0].starts_with("reasoning") && rows[2][3].starts_with("<"));
        QVERIFY(std::ranges::none_of(rows, [](const Texts& row) { return row[0].starts_with("Age"); }));

        cohort.subjects.resize(kFewestForSubtypes - 1);
        QVERIFY(!findSubtypes(std::make_shared<const Cohort>(cohort), -1, 1, {}).wasTested());
    }

    void aRealSubtypeIsNotCutInTwo() {
        const Subtypes subtypes{
            .trials = {{.count = 2, .p = 0.005, .stability = 1}, {.count = 3, .p = 0.005, .stability = 0.7}}};
        QCOMPARE(subtypes.found()->count, 2);
    }

    void motionShowsOnlyWhereItActs() {
        Cohort cohort = demoCohort({.subjects = 100, .regions = 20});
        QCOMPARE_LT(checkMotion(*traitsOf(cohort), {})->affected, 0.15);
        for (Subject& subject : cohort.subjects) {
            Scan scan = *subject.observation.scan;
            for (int region = 0; region < 20; ++region) {
                for (int other = 0; other < 20; ++other) {
                    const auto place = [&](int one) {
                        return Eigen::Vector3f(cohort.atlas->regions[one].position->data());
                    };
                    scan.connectivity(region, other) += static_cast<float>(subject.observation.number(kMotion)) * 10 *
                                                        std::exp(-(place(region) - place(other)).norm() / 40);
                }
            }
            subject.observation.scan = std::make_shared<const Scan>(std::move(scan));
        }
        const MotionQuality quality = *checkMotion(*traitsOf(cohort), {});
        QVERIFY(quality.affected > 0.5 && quality.byLength < -0.7);
        QVERIFY(motionSentences(quality).find("short ones are raised") != std::string::npos);
    }

    void relationsAreThoseOfSciPy() {
        const Variable values{.values = {1.2, 3.4, 2.2, 5.1, 4.4, 6.0, 2.2, 7.5, 0.3}};
        const Variable groups = classVariable(kSite, {"a", "a", "a", "b", "b", "b", "c", "c", "c"});
        const Relation relation = relationOf(groups, values, indicesBelow(9));
        QVERIFY(std::abs(relation.p - 0.269571) < 1e-6 && std::abs(relation.share - 0.05372) < 1e-4);
        const Variable sexes = classVariable(kSex, {"F", "F", "F", "F", "M", "M", "F", "M", "M"});
        QVERIFY(std::abs(relationOf(groups, sexes, indicesBelow(9)).p - 0.165299) < 1e-6);

        const auto pOf = [&](const std::vector<int>& persons) {
            return shownRows(comparisonTable(groups, {values}, persons))[2].back();
        };
        QCOMPARE(pOf(indicesBelow(9)), "0.270");
        QCOMPARE(pOf({0, 1, 2, 0, 1, 2, 0, 1, 2}), "");
    }
};

COHORTEX_TEST(ExplorationTest)

}  // namespace cohortex::test

#include "exploration_test.moc"
