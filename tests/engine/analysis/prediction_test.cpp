#include "engine/analysis/prediction/assessment_text.h"
#include "engine/analysis/prediction/privacy.h"
#include "engine/analysis/prediction/training.h"
#include "engine/cohort/demo.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {

class PredictionTest : public QObject {
    Q_OBJECT

    Cohort training_;
    Cohort newcomers_;
    Predictor predictor_;
    std::optional<Assessor> assessor_;

    static Cohort only(Cohort cohort, int subject) {
        cohort.subjects = {cohort.subjects[subject]};
        return cohort;
    }

    static std::vector<Assessment> assessed(const Assessor& assessor, const Cohort& scans, bool sameScanner = true) {
        return assessor.assess(scans, [=](const Subject&) { return sameScanner; }, {});
    }

    static Assessment atSite(const Assessor& assessor, Cohort one, const std::string& site, bool sameScanner = false) {
        one.subjects[0].observation.covariates.set(kSite, site);
        return assessed(assessor, one, sameScanner)[0];
    }

    static Target twoGroups(std::vector<int> labels) {
        return {.groupNames = {"control", "patient"}, .positiveGroup = 1, .groups = std::move(labels)};
    }

    static Calibration calibrationOf(int people, Random& random) {
        Matrix scores(people, 2);
        std::vector<int> groups(people);
        for (int subject = 0; subject < people; ++subject) {
            const double logit = 1.5 * random.normal() - 1;
            groups[subject] = random.uniform() < 1 / (1 + std::exp(-logit)) ? 1 : 0;
            scores.row(subject) << -(100 * logit + 7), 100 * logit + 7;
        }
        return fitCalibration(scores, twoGroups(groups), indicesBelow(people));
    }

    QString cautionsAfter(const std::function<void(Scan&)>& change) const {
        Cohort one = newcomers_;
        one.subjects.resize(1);
        auto scan = std::make_shared<Scan>(*one.subjects[0].observation.scan);
        change(*scan);
        one.subjects[0].observation.scan = scan;
        return QString::fromStdString(cautionsText(assessed(*assessor_, one)[0]));
    }

private slots:
    void initTestCase() {
        newcomers_ = training_ = demoCohort({.subjects = 500, .regions = 30});
        training_.subjects.resize(120);
        newcomers_.subjects.erase(newcomers_.subjects.begin(), newcomers_.subjects.begin() + training_.size());
        predictor_ = trainPredictor(training_, {}, {});
        assessor_.emplace(predictor_, Job());
    }

    void calibrationRecoversTheTrueCurve() {
        Random random(1);
        const Calibration calibration = calibrationOf(4000, random);
        QVERIFY(std::abs(calibration.probabilities(RowVector{{-7, 7}})[1] - 0.5) < 0.03);
        QVERIFY(std::abs(calibration.probabilities(RowVector{{193, -193}})[1] - 1 / (1 + std::exp(2))) < 0.03);
    }

    void theIntervalHoldsTheTrueProbability() {
        Random random(2);
        int held = 0;
        double width = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const Estimate estimate = calibrationOf(150, random).probability(RowVector{{-7, 7}}, 1);
            held += estimate.low < 0.5 && estimate.high > 0.5 ? 1 : 0;
            width += (estimate.high - estimate.low) / 200;
        }
        QCOMPARE_GE(held, 182);
        QCOMPARE_LT(width, 0.28);
    }

    void aScoreThatPointsTheWrongWayGivesTheGroupsShares() {
        const Matrix scores{{-1, 1}, {-2, 2}, {-1, 1}, {-3, 3}, {-2, 2}, {-1, 1}, {1, -1}, {2, -2}};
        const Calibration calibration = fitCalibration(scores, twoGroups({0, 0, 0, 0, 0, 0, 1, 1}), indicesBelow(8));
        QCOMPARE(convertAll(calibration.curves, &LogisticCurve::slope), std::vector({0.0, 0.0}));
        QVERIFY(std::abs(calibration.probabilities(RowVector{{-9, 9}})[1] - 0.25) < 0.05);
    }

    void probabilitiesComeTrueForNewPeople() {
        const std::vector<Assessment> assessments = assessed(*assessor_, newcomers_);
        std::set<int> nearest;
        double promised = 0;
        double right = 0;
        double nearestAlike = 0;
        double flagged = 0;
        for (int subject = 0; const Assessment& one : assessments) {
            const int group = newcomers_.subjects[subject++].group;
            const int likeliest = one.standing.likeliestGroup();
            promised += one.standing.probabilities[likeliest] / assessments.size();
            right += (likeliest == group ? 1.0 : 0) / assessments.size();
            nearestAlike += (training_.subjects[one.byScore[0].known].group == group ? 1.0 : 0) / assessments.size();
            flagged += (one.unusual.empty() ? 0 : 1.0) / assessments.size();
            nearest.insert(one.byScore[0].known);
            QCOMPARE(one.member(), -1);
        }
        QCOMPARE_GT(nearest.size(), 80);
        QVERIFY(right > 0.65);
        QVERIFY2(std::abs(promised - right) < 0.07, qPrintable(QString("%1, %2").arg(promised).arg(right)));
        QVERIFY(nearestAlike > 0.6);
        QVERIFY(flagged < 0.02);
    }

    void flagsScansUnlikeTheTrainingScans() {
        QCOMPARE(cautionsAfter([](Scan&) {}), "");
        QVERIFY(cautionsAfter([](Scan& scan) { scan.connectivity.reverseInPlace(); }).contains("order of its regions"));
        QVERIFY(cautionsAfter([](Scan& scan) {
                    scan.connectivity = 0.3F * scan.connectivity.array() + 0.7F;
                }).contains("as far from"));
        QVERIFY(cautionsAfter([](Scan& scan) { scan.timePoints = 30; }).contains("30 time points"));
        QVERIFY(cautionsAfter([](Scan& scan) {
                    scan.connectivity.topRightCorner(15, 15).setConstant(NAN);
                    scan.connectivity.bottomLeftCorner(15, 15).setConstant(NAN);
                }).contains("52% of its connections are missing"));
    }

    void aMemberIsJudgedByTheModelThatHeldThemOut() {
        const Cohort one = only(training_, 17);
        const Sample sample{{one.subjects[0].observation}};
        const int fold = predictor_.people->folds[17];
        const Matrix heldOut = predictor_.people->withoutFold[fold]->score(sample, {}).groups;
        QVERIFY(!heldOut.isApprox(predictor_.model->score(sample, {}).groups, 1e-2F));
        const Assessment member = assessed(*assessor_, one)[0];
        QCOMPARE(member.standing.basis, Basis::HeldOut);
        QVERIFY(member.standing.scores.isApprox(heldOut.row(0), 1e-4F));
        QCOMPARE(member.neighbours(assessor_->likeness())[0].known, 17);

        Predictor mislabelled = predictor_;
        mislabelled.people->target.groups[17] = 1 - training_.subjects[17].group;
        QCOMPARE(assessed(Assessor(mislabelled, {}), one)[0].standing.result.mean, member.standing.result.mean);
    }

    void aSharedModelKnowsItsMembersAndGivesThemNoProbability() {
        Cohort one = only(training_, 17);
        one.subjects[0].id = one.subjects[0].identity.person.name = "renamed";
        const Assessment member = assessed(Assessor(sharedForm(predictor_, {}), {}), one)[0];
        QCOMPARE(member.standing.basis, Basis::TrainedOn);
        QVERIFY(std::isnan(member.standing.result.mean) && member.byScore.empty());
    }

    void somebodyFarOutsideTheTrainingRangeGetsNoProbability() {
        Cohort one = only(newcomers_, 0);
        const double oldest = predictor_.covariate(kAge).range[1];
        one.subjects[0].observation.covariates.set(kAge, oldest + 2);
        const Assessment older = assessed(*assessor_, one)[0];
        QVERIFY(older.standing.isCalibrated() &&
                QString::fromStdString(cautionsText(older)).contains("Outside the training range"));
        one.subjects[0].observation.covariates.set(kSex, "other");
        QVERIFY(QString::fromStdString(cautionsText(assessed(*assessor_, one)[0])).contains("sex is other"));
        one.subjects[0].observation.covariates.set(kAge, 12 * oldest);
        const Assessment inMonths = assessed(*assessor_, one)[0];
        QCOMPARE(inMonths.standing.basis, Basis::OutOfRange);
        QVERIFY(std::isnan(inMonths.standing.result.mean) && inMonths.deviations.flagged().empty());
    }

    void aMemberIsRecognisedAtTwoDecimals() {
        Cohort rounded = training_;
        for (Subject& subject : rounded.subjects) {
            subject.observation.scan =
                std::make_shared<const Scan>(Scan{(100 * subject.connectivity().array()).round() / 100});
        }
        QCOMPARE(convertAll(assessed(*assessor_, rounded), &Assessment::member), indicesBelow(rounded.size()));
    }

    void anotherScanOfAMemberIsHeldOutToo() {
        Cohort one = only(training_, 17);
        Subject& subject = one.subjects[0];
        Scan scan = *subject.observation.scan;
        scan.connectivity = 0.9F * scan.connectivity + 0.1F * newcomers_.subjects[0].connectivity();
        subject.observation.scan = std::make_shared<const Scan>(scan);
        Cohort other = only(newcomers_, 0);
        other.subjects[0].id = subject.id + "_ses-3";
        const Assessment namesake = assessed(Assessor(sharedForm(predictor_, {}), {}), other)[0];
        QVERIFY(QString::fromStdString(cautionsText(namesake)).contains("has this ID"));

        subject.id = subject.identity.person.name = "follow-up";
        const Assessment later = assessed(*assessor_, one)[0];
        const Model& heldOut = *predictor_.people->withoutFold[predictor_.people->folds[17]];
        QVERIFY(later.member() == -1 && later.standing.basis == Basis::PossibleMember);
        QVERIFY(later.standing.scores == heldOut.score({{subject.observation}}, {}).groups.row(0));
    }

    void anUnseenSiteGetsNoProbabilityUnlessSitesWereLeftOut() {
        const Cohort one = only(newcomers_, 0);
        QCOMPARE(atSite(*assessor_, one, "site a").standing.basis, Basis::KnownSite);
        QCOMPARE(atSite(*assessor_, one, "", true).standing.basis, Basis::AssumedSite);
        const Assessment unknown = atSite(*assessor_, one, "");
        QCOMPARE(unknown.standing.basis, Basis::UnknownScanner);
        QVERIFY(std::isnan(unknown.standing.result.mean) && unknown.deviations.flagged().empty());
        const Assessment foreign = atSite(*assessor_, one, "Elsewhere");
        QVERIFY(std::isnan(foreign.standing.result.mean) && !foreign.deviations.isCorrected());

        // Three quarters of each site are of one group, and each has a scanner of its own.
        Cohort sites = demoCohort({.subjects = 120, .regions = 30, .seed = 3});
        Random random(3);
        std::vector<Matrix> scanners;
        for (int site = 0; site < 6; ++site) {
            const Matrix noise =
                Matrix::NullaryExpr(30, 30, [&] { return static_cast<float>(0.02 * random.normal()); });
            scanners.emplace_back(noise + noise.transpose());
            scanners.back().diagonal().setZero();
        }
        for (int index = 0; Subject & subject : sites.subjects) {
            const int site = random.below(6);
            subject.group = index++ % 8 == 0 ? 1 - site % 2 : site % 2;
            subject.observation.covariates.set(kSite, std::to_string(site));
            subject.observation.scan = std::make_shared<const Scan>(Scan{subject.connectivity() + scanners[site]});
        }
        const Assessor assessor(trainPredictor(sites, {.methods = {"linear"}}, {}), {});
        double sureAtHome = 0;
        double sureElsewhere = 0;
        for (int subject = 0; subject < 20; ++subject) {
            const Assessment elsewhere = atSite(assessor, only(newcomers_, subject), "Elsewhere");
            QCOMPARE(elsewhere.standing.basis, Basis::AcrossSites);
            QVERIFY(elsewhere.deviations.isCorrected());
            // This model tells only the sites apart, so nobody is given what its curves say.
            QVERIFY(!elsewhere.standing.modelWorks && std::isnan(elsewhere.standing.result.mean));
            const Predictor& predictor = assessor.predictor();
            const RowVector& scores = elsewhere.standing.scores;
            sureElsewhere += std::abs(calibratedResult(*predictor.acrossSites, predictor, scores).mean - 0.5);
            sureAtHome += std::abs(calibratedResult(predictor.withinSites, predictor, scores).mean - 0.5);
        }
        QCOMPARE_LT(sureElsewhere, sureAtHome / 2);
    }

    void aDamagedRegionIsFlaggedByName() {
        Cohort one = only(newcomers_, 0);
        Scan scan = *one.subjects[0].observation.scan;
        scan.connectivity.row(4).setConstant(-0.4F);
        scan.connectivity.col(4).setConstant(-0.4F);
        scan.connectivity(4, 4) = 1;
        one.subjects[0].observation.scan = std::make_shared<const Scan>(scan);
        const Deviations found = assessed(*assessor_, one)[0].deviations;
        QVERIFY(!found.flagged().empty());
        QVERIFY(assessor_->items()[found.flagged()[0]] == (FindingId{FindingLevel::Regions, 4}));
        QCOMPARE_LT(found.z[found.flagged()[0]], -4);
        QCOMPARE(QString::fromStdString(spokenList(found.adjustedFor)), "age, motion, sex and site");
    }

    void refusesOtherRegionsAndTooFewPeople() {
        VERIFY_REFUSED(assessed(*assessor_, demoCohort({.subjects = 2, .regions = 20})), "have 20 regions");
        VERIFY_REFUSED(trainPredictor(demoCohort({.subjects = 8, .regions = 20}), {}, {}), "needs 5 people");
    }

    void aModelIsNearChanceWheneverItsEvaluationIs() {
        int borderline = 0;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            Cohort cohort = demoCohort({.subjects = 60, .regions = 12, .seed = seed});
            // A weak effect: some people have the other group's name.
            for (int subject = 0; subject < cohort.size(); subject += 7) {
                cohort.subjects[subject].group = 1 - cohort.subjects[subject].group;
            }
            const StudyPlan plan{.methods = {"linear"}, .rivals = false};
            MemoryStore fits;
            if (runStudy(cohort, plan, fits, {})->answers.chance != Answer::Yes) {
                const Predictor predictor = trainPredictor(cohort, plan, {});
                QVERIFY2(predictor.nearChance, qPrintable(QString::number(seed)));
                borderline += isNearChance(predictor.heldOutMetric, cohort) ? 0 : 1;
            }
        }
        QVERIFY2(borderline > 0, "No cohort passed its own five folds, so nothing was tested.");
    }
};

COHORTEX_TEST(PredictionTest)

}  // namespace cohortex

#include "engine/analysis/study/refit.h"
#include "engine/analysis/study/study.h"
#include "prediction_test.moc"
