#include "engine/analysis/prediction/training.h"

#include "engine/analysis/communities/community_names.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/statistics/metrics.h"
#include "engine/analysis/study/refit.h"
#include "engine/analysis/study/study.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/core/kmeans.h"
#include "engine/core/numerics.h"
#include "engine/core/parallel.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

#include <atomic>

namespace cohortex {
namespace {

/// The evident controls, or else the largest group that is not the positive one.
int referenceGroupOf(const Cohort& cohort) {
    if (cohort.hasContinuousTarget()) {
        return Predictor::kEverybody;
    }
    std::vector<int> groups = indicesBelow(cohort.groupCount());
    const std::vector<int> sizes = cohort.groupSizes();
    return std::ranges::max(groups, {}, [&](int group) {
        return std::tuple(namesControls(cohort.groups[group]), group != cohort.positiveGroup, sizes[group]);
    });
}

/// One scan of each person or family stands for them, so that the group's people are independent.
void describeReference(Predictor& predictor, const Cohort& cohort, const Job& job) {
    std::set<std::string> units;
    Cohort group = cohort;
    group.subjects.clear();
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        if ((predictor.referenceGroup == Predictor::kEverybody || subject.group == predictor.referenceGroup) &&
            units.insert(subject.unit).second) {
            predictor.people->referenceMembers.push_back(index);
            group.subjects.push_back(subject);
        }
    }
    if (group.size() >= NormativeModel::kFewestPeople) {
        predictor.normative = std::make_shared<const NormativeModel>(profilesOf(group));
    }
    const CommunitySpace space = graphSpace(cohort, predictor.norms.mean, predictor.communitySettings);
    const int count = predictor.communityCount = communityCountOf(predictor.communitySettings, cohort.regionCount());
    predictor.consensus =
        inCanonicalOrder(regionNetworks(*cohort.atlas), templatePartition(space, count, predictor.seed, job), count);
    std::vector<Partition> partitions(group.size());
    std::atomic<int> done = 0;
    parallelFor(group.size(), [&](int member) {
        partitions[member] = kMeansFrom(space.embed(group.subjects[member].observation), predictor.consensus, count);
        job.report("Describing the reference group", ++done, group.size());
    });
    predictor.referenceCommunities = majorityOf(membershipShares(partitions, count));
}

/// Folds of whole sites. There are none unless three or more sites are named, and every group can be learned without
/// each fold.
std::vector<Split> siteFolds(const Roster& roster) {
    constexpr int kFewestSites = 3;
    const auto named =
        indicesWhere(roster.size(), [&](int subject) { return !roster.siteNames[roster.sites[subject]].empty(); });
    std::vector<UnitMembers> sites = groupedBy(named, [&](int subject) { return roster.sites[subject]; });
    if (sites.size() < kFewestSites) {
        return {};
    }
    std::ranges::stable_sort(sites, std::greater(), &UnitMembers::size);
    std::vector<Split> folds = dealIntoFolds({sites}, std::min<int>(sites.size(), kCalibrationFolds));
    for (Split& fold : folds) {
        // Somebody who was scanned at two sites is left out of training for both.
        const std::vector<int> units = itemsAt(roster.units, fold.test);
        const std::set tested(units.begin(), units.end());
        fold.train = indicesWhere(roster.size(), [&](int subject) { return !tested.contains(roster.units[subject]); });
        if (makeFolds(roster, fold.train, 2, Random(0)).empty()) {
            return {};
        }
    }
    return folds;
}

/// Dates and identifiers are never kept, nor is a year of birth.
bool mayBeKept(const ColumnMeaning& column) {
    static const QRegularExpression birth("birth|born|^[dy]ob|[dy]ob$");
    return column.open && !QString::fromStdString(nameKey(column.name)).contains(birth);
}

TrainingPeople trainingPeople(const Cohort& cohort, const Roster& roster) {
    const std::vector<ColumnMeaning> meanings = columnMeanings(cohort);
    const std::vector<int> columns =
        indicesWhere(std::ssize(cohort.columns), [&](int one) { return mayBeKept(meanings[one]); });
    TrainingPeople people{
        .columns = itemsAt(cohort.columns, columns), .target = roster.target, .folds = std::vector<int>(cohort.size())};
    for (int index = 0; const Subject& subject : cohort.subjects) {
        people.subjects.push_back({subject.id,
                                   {.person = subject.person()},
                                   std::to_string(roster.units[index++]),
                                   subject.group,
                                   subject.observation,
                                   itemsAt(subject.attributes, columns)});
    }
    return people;
}

/// A probability must not outrun the verdict of an evaluation. That takes longer than the training, so it is asked only
/// where five folds leave room for doubt.
bool mayBeChance(double heldOut, const Cohort& cohort, const StudyPlan& plan, const Job& job) {
    constexpr double kDeviationsBeyondDoubt = 5;
    if (isNearChance(heldOut, cohort)) {
        return true;
    }
    if (deviationsAboveChance(heldOut, cohort) >= kDeviationsBeyondDoubt) {
        return false;
    }
    const StudyPlan evaluation{.methods = {plan.methods.front()},
                               .overrides = plan.overrides,
                               .seed = plan.seed,
                               .tune = plan.tune,
                               .search = plan.search,
                               .rivals = false};
    MemoryStore fits;
    return runStudy(cohort, evaluation, fits, job)->answers.chance != Answer::Yes;
}

}  // namespace

Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job, const Settings& communities) {
    plan.overrides.unset(kTrainingShare);
    const Roster roster = makeRoster(cohort);
    const std::vector<int> everybody = indicesBelow(cohort.size());
    std::vector<Split> splits =
        makeFolds(roster, everybody, kCalibrationFolds, Random(plan.seed).derive("calibration"));
    if (splits.size() < kCalibrationFolds) {
        throw Error("A model is calibrated on {0} folds, so each group needs {0} people. The groups have {1} scans.",
                    kCalibrationFolds, fmt::join(cohort.groupSizes(), " and "));
    }
    splits.push_back({.train = everybody});
    append(splits, siteFolds(roster));

    TrainingPeople people = trainingPeople(cohort, roster);
    Matrix acrossSites = people.scores = Matrix::Constant(cohort.size(), cohort.groupCount(), NAN);
    std::vector<Refit> fits(kCalibrationFolds + 1);
    std::atomic<int> done = 0;
    job.report("Training", 0, 1);
    const auto fitSplit = [&](int index) {
        const Refit fit = refit(cohort, roster, plan, splits[index], index, std::nullopt, job);
        if (const std::vector<int>& test = fit.split.test; !test.empty()) {
            (index < kCalibrationFolds ? people.scores : acrossSites)(test, Eigen::all) =
                fit.model->score(makeSample(cohort, test), job.quiet()).groups;
        }
        if (index < std::ssize(fits)) {
            fits[index] = fit;
        }
        job.report("Training", ++done, std::ssize(splits));
    };
    parallelFor(std::ssize(splits), fitSplit, concurrentTasks(cohort));
    for (int fold = 0; fold < kCalibrationFolds; ++fold) {
        people.withoutFold.push_back(fits[fold].model);
        std::ranges::for_each(splits[fold].test, [&](int subject) { people.folds[subject] = fold; });
    }

    const Method& method = findMethod(plan.methods.front());
    Predictor predictor{.cohortName = cohort.name,
                        .simulated = cohort.simulated,
                        .correlations = cohort.correlations,
                        .atlas = cohort.atlas,
                        .measures = roster.measures,
                        .targetName = cohort.labelColumn,
                        .continuous = roster.target.isContinuous(),
                        .groups = cohort.groups,
                        .groupSizes = cohort.groupSizes(),
                        .positiveGroup = cohort.positiveGroup,
                        .method = method.name,
                        .settings = method.resolve(plan.overrides.changedBy(fits.back().tuned)),
                        .numerics = currentNumerics(),
                        .seed = plan.seed,
                        .model = fits.back().model,
                        .covariates = trainedCovariatesOf(cohort),
                        .heldOutMetric = measureMain(roster, everybody, people.scores).value,
                        .withinSites = fitCalibration(people.scores, roster.target, roster.units),
                        .norms = measureNorms(convertAll(cohort.subjects, &Subject::observation)),
                        .referenceGroup = referenceGroupOf(cohort),
                        .communitySettings = communitySettings(plan.overrides.changedBy(communities))};
    // A longer scan than any in training does no harm, unless the model extends a slope to it.
    if (predictor.settings.text("regress") == "none" && method.family->readsScans) {
        std::erase_if(predictor.covariates, [](const TrainedCovariate& one) { return one.key == kVolumes; });
    }
    if (splits.size() > fits.size()) {
        predictor.acrossSites = fitCalibration(acrossSites, roster.target, roster.sites);
    }
    // As in a study's verdict, what only tells the sites apart does not count.
    const auto heldOut = measureSubjects(roster, everybody, people.scores, roster.target.groups);
    predictor.nearChance = mayBeChance(heldOut[roster.target.kind().withinSite].value, cohort, plan, job);
    predictor.marks = {cohort, predictor.norms.mean, roster.fingerprint};
    predictor.people = std::move(people);
    describeReference(predictor, cohort, job);
    return predictor;
}

}  // namespace cohortex
