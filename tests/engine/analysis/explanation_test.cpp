#include "engine/analysis/explanation/pair_comparison.h"
#include "engine/analysis/requests/analyst.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/demo.h"
#include "tests/support/test_registry.h"

#include <algorithm>

namespace cohortex {

class ExplanationTest : public QObject {
    Q_OBJECT

    const std::vector<int> planted_ = demoPlantedRegions();
    const StudyPlan plan_{.repeats = 3};
    Explanation demo_;

    bool isPlanted(int region) const { return std::ranges::count(planted_, region) > 0; }

    /// How many of the first places, as many as there are planted regions, those regions take.
    template <typename Ranked>
    int plantedOnTop(const std::vector<Ranked>& ranking) const {
        return std::count_if(ranking.begin(), ranking.begin() + std::ssize(planted_),
                             [this](const Ranked& one) { return isPlanted(one.region); });
    }

    static Analyst analystOf(const CohortPtr& cohort) {
        return {cohort, std::make_shared<const Roster>(makeRoster(*cohort)), std::make_shared<MemoryStore>()};
    }

    Explanation explained(const CohortPtr& cohort) const {
        return *analystOf(cohort).explanation(AnalysisRequest::of(plan_), {});
    }

private slots:
    void initTestCase() { demo_ = explained(std::make_shared<const Cohort>(demoCohort())); }

    void plantedRegionsComeOutOnTop() {
        QCOMPARE(plantedOnTop(demo_.regions), planted_.size());
        QVERIFY(demo_.ranksRegions());
        for (int rank = 0; rank < 20; ++rank) {
            const ConnectionInfluence& connection = demo_.connections[rank];
            QVERIFY(isPlanted(connection.from) || isPlanted(connection.to));
        }
        QVERIFY(!QString::fromStdString(demo_.summary()).contains("chance"));
    }

    void effectsHaveTheSignOfThePatientsDifference() {
        const Cohort& cohort = *demo_.cohort;
        for (int rank = 0; rank < 20; ++rank) {
            const ConnectionInfluence& connection = demo_.connections[rank];
            double difference = 0;
            for (const Subject& subject : cohort.subjects) {
                const double sign = subject.group == cohort.positiveGroup ? 1 : -1;
                difference += sign * subject.connectivity()(connection.from, connection.to);
            }
            QVERIFY(difference * connection.effect > 0);
        }
    }

    void aRunsScoresStandInForItsFits() {
        const auto cohort = std::make_shared<const Cohort>(demoCohort({.subjects = 40, .regions = 10}));
        const StudyPlan plan{.methods = {"hs-gcn"}, .repeats = 2, .rivals = false};
        const auto ofRun = std::make_shared<MemoryStore>();
        const StudyResultPtr run = runStudy(*cohort, plan, *ofRun, {});
        const auto explained = [&](const std::shared_ptr<MemoryStore>& store) {
            return Analyst(cohort, run->roster, store).explanation(AnalysisRequest::of(plan), {});
        };
        const ExplanationPtr refitted = explained(std::make_shared<MemoryStore>());
        QCOMPARE(convertAll(explained(ofRun)->connections, &ConnectionInfluence::effect),
                 convertAll(refitted->connections, &ConnectionInfluence::effect));

        const auto reversed = std::make_shared<MemoryStore>();
        for (const OutcomePtr& outcome : run->methods.front().outcomes) {
            Outcome changed = *outcome;
            changed.groupScores *= -1;
            reversed->keep(std::make_shared<const Outcome>(std::move(changed)));
        }
        QVERIFY(std::abs(explained(reversed)->performance + refitted->performance - 1) < 1e-9);
    }

    void shuffledLabelsExplainNothing() {
        // The planted regions vary as one, so about one shuffle in ten favours them all by chance, though weakly.
        constexpr int kShuffles = 5;
        int timesOnTop = 0;
        for (int seed = 1; seed <= kShuffles; ++seed) {
            auto cohort = std::make_shared<Cohort>(*demo_.cohort);
            const Roster shuffled = shuffleWithinSite(makeRoster(*cohort), Random(seed));
            for (int subject = 0; subject < cohort->size(); ++subject) {
                cohort->subjects[subject].group = shuffled.target.groups[subject];
            }
            const Explanation explanation = explained(cohort);
            timesOnTop += plantedOnTop(explanation.regions) > planted_.size() / 2 ? 1 : 0;
            QVERIFY(explanation.regions.front().influence < demo_.regions.front().influence / 2);
            QVERIFY(QString::fromStdString(explanation.summary()).contains("close to chance"));
            QVERIFY(!explanation.ranksRegions() && explanation.connectionReplication < demo_.connectionReplication / 2);
        }
        QVERIFY(timesOnTop <= 1);
    }

    void twoPeopleAreAlikeOrDifferentInThePlantedRegions() {
        const Refit fit = refit(*demo_.cohort, makeRoster(*demo_.cohort), plan_, demo_.splits.front(), 0, {}, {});
        const Matrix scores = fit.model->score(makeSample(*demo_.cohort, fit.split.test), {}).groups;
        std::vector<std::pair<float, int>> ranked;
        ranked.reserve(fit.split.test.size());
        for (const int subject : fit.split.test) {
            ranked.emplace_back(scores(std::ssize(ranked), demo_.cohort->positiveGroup), subject);
        }
        std::ranges::sort(ranked);

        const PairComparison alike = comparePeople(*demo_.cohort, fit, {ranked[0].second, ranked[1].second}, {});
        QCOMPARE(alike.seenInTraining, 0);
        QVERIFY(alike.percentile > 0.9);
        QVERIFY(plantedOnTop(alike.regions) >= 4);

        PairComparison unlike = comparePeople(*demo_.cohort, fit, {ranked.front().second, ranked.back().second}, {});
        QVERIFY(unlike.percentile < 0.1);
        QVERIFY(unlike.regions.front().contribution < 0);
        QVERIFY(plantedOnTop(unlike.regions) >= 4);
    }

    void theWordsAndTheRegionsAgreeForEveryPair() {
        const Cohort cohort = demoCohort({.subjects = 40, .regions = 12});
        const Roster roster = makeRoster(cohort);
        // The last compares by distance, which hiding any region shortens.
        for (const char* method : {"hs-gcn", "linear", "pca"}) {
            const StudyPlan plan{.methods = {method}, .repeats = 1};
            const Refit fit = refit(cohort, roster, plan, makeSplits(roster, plan).front(), 0, {}, {});
            for (int other = 1; other < 12; ++other) {
                const PairComparison pair = comparePeople(cohort, fit, {0, other}, {});
                double sum = 0;
                for (const RegionContribution& one : pair.regions) {
                    sum += one.contribution;
                }
                QVERIFY(pair.alike() ? sum > -1e-6 : sum < 1e-6);
                QCOMPARE(pair.likeness(pair.regions.front()), pair.alike() ? Likeness::Alike : Likeness::Different);
                QVERIFY(pair.summary(cohort).find(pair.alike() ? "more alike" : "less alike") != std::string::npos);
            }
        }
    }

    void aScoreIsExplainedAndAdjustedLikeItsRun() {
        const auto cohort = std::make_shared<const Cohort>(
            applyChoices(demoCohort({.regions = 16}), {.target = {.labelColumn = "memory", .kind = LabelKind::Score}}));
        const StudyPlan plan{.methods = {"linear"}, .overrides = {{"harmonise", "combat"}}, .repeats = 3};
        const Explanation explanation = *analystOf(cohort).explanation(AnalysisRequest::of(plan), {});
        QCOMPARE(explanation.adjusted, Texts{"site"});
        QVERIFY(explanation.isTrustworthy());
        QVERIFY(QString::fromStdString(explanation.summary()).contains("predict a higher 'memory'"));
    }
};

COHORTEX_TEST(ExplanationTest)

}  // namespace cohortex

#include "explanation_test.moc"
