#include "engine/analysis/statistics/metrics.h"
#include "engine/analysis/study/remedies.h"
#include "engine/analysis/study/study.h"
#include "engine/core/linear_algebra.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex {

using test::confoundedCohort;
using test::Differences;

/// Seeded simulations with the default method and splits.
class VerdictTest : public QObject {
    Q_OBJECT

    static constexpr int kCohorts = 40;

    static StudyResultPtr evaluated(const Cohort& cohort,
                                    const StudyPlan& plan = {.methods = {"hs-gcn"}, .rivals = false}) {
        MemoryStore store;
        return runStudy(cohort, plan, store, {});
    }

    struct Rates {
        double beyond = 0;
        double aboveChance = 0;
        double pooled = 0;
        double withinSite = 0;
    };

    static Rates simulate(Differences differences, const Choices& choices = {}) {
        Rates rates;
        for (int index = 0; index < kCohorts; ++index) {
            differences.seed = index + 1;
            const StudyResultPtr study = evaluated(applyChoices(confoundedCohort(differences), choices));
            const Target& target = study->roster->target;
            rates.beyond += study->answers.covariates == Answer::Yes ? 1.0 / kCohorts : 0;
            rates.aboveChance += study->answers.chance == Answer::Yes ? 1.0 / kCohorts : 0;
            rates.pooled += study->methods[0].summary.metrics[target.kind().main].mean / kCohorts;
            rates.withinSite += study->methods[0].summary.metrics[target.kind().withinSite].mean / kCohorts;
        }
        qInfo("beyond the covariates %.3f, above chance %.3f; pooled %.3f, within site %.3f", rates.beyond,
              rates.aboveChance, rates.pooled, rates.withinSite);
        return rates;
    }

private slots:
    void aScannerIsNoFinding() {
        const Rates rates = simulate({.siteBias = 0.3});
        QVERIFY(rates.pooled > 0.7);
        QVERIFY(rates.aboveChance <= 0.1 && rates.beyond <= 0.1);
    }

    void anAgeGapIsNoFinding() {
        const Rates rates = simulate({.ageGap = 1.5});
        QVERIFY(rates.aboveChance > 0.8 && rates.beyond <= 0.1);
    }

    void aScanLengthIsNoFinding() {
        const Rates rates = simulate({.patientVolumes = 40});
        QVERIFY(rates.aboveChance > 0.5 && rates.beyond <= 0.1);
    }

    void sixteenSitesAreNoFinding() {
        const Rates rates = simulate({.sites = 16});
        QVERIFY(rates.aboveChance <= 0.1 && rates.beyond <= 0.1);
    }

    void aRealEffectIsFoundBesideAnAgeGap() {
        // Normal traits this far apart have an AUC of 0.75, which no reading of the scans can pass.
        QVERIFY(simulate({.ageGap = 1, .effect = 0.954}).beyond >= 0.7);
    }

    void aScoreIsFoundUnlessACovariateHoldsIt() {
        const TargetChoice severity{.labelColumn = "severity", .kind = LabelKind::Score};
        const StudyResultPtr real = evaluated(applyChoices(confoundedCohort({.sites = 2}), {severity}), {});
        QCOMPARE(convertAll(real->methods, &MethodResult::method), Texts({"hs-gcn", "linear", "cpm", "covariates"}));
        QVERIFY(real->answers.chance == Answer::Yes && real->answers.covariates == Answer::Yes);
        for (const MethodResult& entry : std::span(real->methods).first(3)) {
            QVERIFY2(entry.summary.metrics[Metric::R].low > 0.7, entry.method.c_str());
            QVERIFY2(entry.summary.metrics[Metric::Mae].high < 0.65 * real->roster->target.chance(Metric::Mae),
                     entry.method.c_str());
        }
        Cohort proxy = confoundedCohort({});
        Random random(1);
        for (Subject& subject : proxy.subjects) {
            subject.attributes[3] = fmt::format("{}", subject.observation.number(kAge) + 6 * random.normal());
        }
        const StudyResultPtr explained = evaluated(applyChoices(proxy, {severity}));
        QVERIFY(explained->answers.chance == Answer::Yes && explained->answers.covariates == Answer::No);
        QCOMPARE(explained->roster->confounds.at(0).variable, "age");
        QVERIFY(explained->verdict.find("nothing clear beyond the covariates") < explained->verdict.find("chance"));
    }

    void aCurvedEffectOfAgeIsNoFindingInASmallCohort() {
        const auto countBeyond = [](double weightOfTrait) {
            int beyond = 0;
            for (int seed = 1; seed <= 20; ++seed) {
                Cohort cohort = confoundedCohort({.people = 70, .seed = static_cast<std::uint64_t>(seed)});
                Random random(seed);
                for (Subject& subject : cohort.subjects) {
                    // The brain and the score both follow a maturity that levels off with age.
                    const double maturity = (subject.observation.number(kAge) - 40) / 8;
                    const double trait = (std::stod(subject.attributes[3]) - 20) / 5;
                    subject.attributes[2] = fmt::format("{}", 5 + 6 * std::exp(0.8 * maturity));
                    subject.attributes[3] = fmt::format("{}", maturity + weightOfTrait * trait + 0.3 * random.normal());
                }
                const Cohort scored = applyChoices(cohort, {{.labelColumn = "severity", .kind = LabelKind::Score}});
                beyond += evaluated(scored, {.methods = {"linear"}, .rivals = false})->answers.covariates == Answer::Yes
                              ? 1
                              : 0;
            }
            qInfo("beyond the covariates in %d of 20", beyond);
            return beyond;
        };
        QCOMPARE_LE(countBeyond(0), 2);
        QCOMPARE_GE(countBeyond(0.5), 16);
    }

    void aPerfectScoreOnFewPeopleBeatsChance() {
        const StudyResultPtr study = evaluated(confoundedCohort({.people = 16, .effect = 12}));
        QCOMPARE(study->methods[0].summary.metrics[Metric::SubjectAuc].mean, 1.0);
        QVERIFY(study->answers.chance == Answer::Yes);
    }

    void nobodyCanTellWhereSiteAndGroupCoincide() {
        const StudyResultPtr study = evaluated(confoundedCohort({.people = 60, .siteBias = 0.5}));
        QVERIFY(study->methods[0].summary.metrics[Metric::SubjectAuc].mean > 0.9);
        QVERIFY(study->answers.chance == Answer::Unknown && study->answers.covariates == Answer::No);
        QVERIFY(QString::fromStdString(study->verdict).contains("Nobody can tell"));
    }

    void remediesRemoveAnAgeGap() {
        const Cohort cohort = confoundedCohort({.people = 240, .ageGap = 1.5});
        const StudyResultPtr plain = evaluated(cohort);
        const std::vector<Remedy> remedies = remediesFor(plain->roster->confounds.at(0), *plain);
        QCOMPARE(convertAll(remedies, &Remedy::option), Texts({"--set regress=covariates", "--balance age"}));
        const StudyResultPtr adjusted = evaluated(cohort, {.methods = {"hs-gcn"}, .overrides = remedies[0].settings});
        const StudyResultPtr matched =
            evaluated(applyChoices(cohort, {.selection = {.balance = {remedies[1].balance}}}));
        QVERIFY(plain->answers.chance == Answer::Yes && adjusted->answers.chance == Answer::No &&
                matched->answers.chance == Answer::No);
        QVERIFY(matched->roster->confounds.empty());
        QCOMPARE(remediesFor(adjusted->roster->confounds.at(0), *adjusted).size(), 1);
    }

    /// Fitted on everybody, an adjustment makes the held-out people the opposite of the others.
    void validationAgreesWithTheTestUnderComBat() {
        const Cohort cohort = confoundedCohort({.people = 120, .sites = 16, .seed = 3});
        const StudyResultPtr sweep =
            evaluated(cohort, {.methods = {"hs-gcn", "linear", "pca"},
                               .overrides = {{"harmonise", "combat"}, {"regress", "covariates"}},
                               .axes = {parseAxis("order=3")}});
        for (const MethodResult& entry : sweep->methods) {
            const double gap = entry.summary.validationMetric - entry.summary.metrics[Metric::SubjectAuc].mean;
            QVERIFY2(std::abs(gap) < 0.06, qPrintable(QString("%1: %2").arg(entry.method.c_str()).arg(gap)));
        }
    }

    void aLearningCurveRises() {
        const StudyResultPtr curve = evaluated(demoCohort({}), learningCurveOf({.methods = {"linear"}}));
        const auto auc = [&](const char* share) {
            return curve->find("linear", {share})->summary.metrics[Metric::SubjectAuc].mean;
        };
        QVERIFY(auc("1") > auc("0.25") + 0.02);
        QVERIFY(std::abs(curve->doublingGain.mean - (auc("1") - auc("0.5"))) < 1e-9);
    }

    void leavingSomeoneOutMovesEachMetricByItsShift() {
        for (const LabelKind kind : {LabelKind::Groups, LabelKind::Score}) {
            const Cohort cohort =
                applyChoices(confoundedCohort({.people = 24, .sites = 3}),
                             {{.labelColumn = kind == LabelKind::Score ? "severity" : "group", .kind = kind}});
            const Roster roster = makeRoster(cohort);
            Random random(2);
            const Matrix scores =
                Matrix::NullaryExpr(cohort.size(), 2, [&] { return static_cast<float>(random.below(9)); });
            const auto measured = [&](const std::vector<int>& subjects) {
                Outcome outcome{.groupScores = scores(subjects, Eigen::all)};
                auto all = measureSubjects(roster, subjects, outcome.groupScores, std::vector<int>(subjects.size()));
                addPartialCorrelation(roster, subjects, Nuisance(cohort, roster.sites, subjects), outcome);
                all[Metric::PartialR] = partialROf(outcome);
                return all;
            };
            std::vector<int> subjects(cohort.size());
            std::iota(subjects.begin(), subjects.end(), 0);
            const auto whole = measured(subjects);
            subjects.pop_back();
            const auto fewer = measured(subjects);
            for (const Metric metric : {roster.target.kind().withinSite, roster.target.kind().main, Metric::PartialR}) {
                QVERIFY2(std::abs(whole[metric].value + whole[metric].shifts.back() - fewer[metric].value) < 1e-5,
                         metricRow(metric).column);
            }
        }
    }
};

COHORTEX_TEST(VerdictTest)

}  // namespace cohortex

#include "verdict_test.moc"
