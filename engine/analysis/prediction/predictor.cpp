#include "engine/analysis/prediction/predictor.h"

#include "engine/analysis/communities/community_names.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/prediction/reference_model.h"
#include "engine/analysis/statistics/metrics.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "engine/core/numerics.h"
#include "engine/core/parallel.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

#include <algorithm>
#include <atomic>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

/// The evident controls, or else the largest group that is not the positive one.
int referenceGroupOf(const Cohort& cohort) {
    if (cohort.predictsScore()) {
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
    Cohort group = cohort;
    group.subjects.clear();
    std::vector<int> members;
    std::set<std::string> units;
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        if ((predictor.referenceGroup == Predictor::kEverybody || subject.group == predictor.referenceGroup) &&
            units.insert(subject.unit).second) {
            members.push_back(index);
            group.subjects.push_back(subject);
        }
    }
    if (group.size() >= ReferenceModel::kFewestPeople) {
        predictor.reference = std::make_shared<const ReferenceModel>(members, profilesOf(group));
    }
    const CommunitySpace space = graphSpace(cohort, predictor.norms.mean, predictor.communitySettings);
    const int count = predictor.communityCount = communityCountOf(predictor.communitySettings, cohort.regionCount());
    predictor.consensus =
        inCanonicalOrder(regionNetworks(*cohort.atlas), templatePartition(space, count, predictor.seed), count);
    std::vector<Partition> partitions(group.size());
    std::atomic<int> done = 0;
    parallelFor(group.size(), [&](int member) {
        partitions[member] = kMeansFrom(space.embed(group.subjects[member].observation), predictor.consensus, count);
        job.report("Describing the reference group", ++done, group.size());
    });
    predictor.referenceCommunities = majorityOf(membershipShares(partitions, count));
}

/// A column of whole numbers that are all different counts or names its rows.
bool holdsScores(const Texts& cells) {
    const auto whole = [](const std::string& cell) { return cell.find('.') == std::string::npos; };
    return looksContinuous(cells) &&
           (!std::ranges::all_of(cells, whole) || std::set(cells.begin(), cells.end()).size() < cells.size());
}

KeptPeople keptPeople(const Cohort& cohort, std::span<const Refit> folds) {
    KeptPeople kept{
        convertAll(cohort.subjects, [](const Subject& one) { return Subject{.observation = one.observation}; })};
    const Source& source = cohort.recipe.source;
    const Texts others{source.idColumn, source.familyColumn, source.ageColumn, cohort.siteColumn, cohort.labelColumn};
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const Texts cells = convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[column]; });
        if (std::ranges::count(others, cohort.columns[column]) == 0 && holdsScores(cells)) {
            kept.columns.push_back(cohort.columns[column]);
            for (int subject = 0; subject < cohort.size(); ++subject) {
                kept.subjects[subject].attributes.push_back(cells[subject]);
            }
        }
    }
    std::ranges::transform(folds, std::back_inserter(kept.withoutFold), &Refit::model);
    return kept;
}

void judgeScores(Predictor& predictor, const Roster& roster, const std::vector<int>& everybody, const Matrix& scores) {
    // As for an AUC, cross-validation widens the spread under chance.
    constexpr double kDeviations = 2.5;
    predictor.scoreName = roster.target.column;
    predictor.knownScores = roster.target.scores;
    predictor.heldOutMetric = measureMain(roster, everybody, scores).value;
    predictor.nearChance =
        predictor.heldOutMetric < kDeviations / std::sqrt(std::set(roster.units.begin(), roster.units.end()).size());
    predictor.reach = predictionReach(scores.col(predictor.positiveGroup), predictor.knownScores);
}

}  // namespace

std::string Predictor::knownLabel(int known) const {
    return predictsScore() ? fmt::format("{}", knownScores[known]) : groups[knownGroups[known]];
}

std::string Predictor::sexTitle(const std::string& sex) const {
    const auto found = std::ranges::find(sexes, sex);
    return found == sexes.end() ? sex : sexTitles[found - sexes.begin()];
}

Texts Predictor::siteNames() const {
    const auto sites = heldOut ? std::set(heldOut->sites.begin(), heldOut->sites.end()) : std::set<std::string>();
    return {sites.upper_bound(""), sites.end()};
}

Cohort Predictor::members() const {
    Cohort cohort = averageBrain();
    cohort.subjects = kept ? kept->subjects : std::vector<Subject>();
    cohort.columns = kept ? kept->columns : Texts();
    for (int known = 0; Subject & subject : cohort.subjects) {
        subject.id = subject.identity.person.name = knownIds[known];
        subject.unit = std::to_string(heldOut->units[known]);
        subject.group = knownGroups[known++];
    }
    return cohort;
}

Cohort Predictor::averageBrain() const {
    return {.name = cohortName,
            .simulated = simulated,
            .correlations = correlations,
            .atlas = atlas,
            .groups = groups,
            .positiveGroup = positiveGroup,
            .subjects = {{.observation = {std::make_shared<const Scan>(Scan{norms.mean})}}}};
}

std::string Predictor::summary() const {
    const std::string& title = findMethod(method).title;
    const char* simulation = simulated ? " The data are simulated." : "";
    if (predictsScore()) {
        return fmt::format("{} trained on {} to predict '{}': {} subjects, with {} regions.{} On held-out people r is "
                           "{:.2f}{}, and 95% of its predictions miss by at most {:.3g}.",
                           title, cohortName, scoreName, knownIds.size(), atlas->size(), simulation, heldOutMetric,
                           nearChance ? ", which chance could give" : "", reach);
    }
    std::vector<std::string> counts;
    counts.reserve(groups.size());
    for (int group = 0; group < groups.size(); ++group) {
        counts.push_back(
            fmt::format("{} in “{}”", std::ranges::count(knownGroups, group), groupHeading(groups[group])));
    }
    return fmt::format("{} trained on {}: {}, with {} regions.{} Its subject AUC on held-out people is {:.2f}{}.",
                       title, cohortName, fmt::join(counts, " and "), atlas->size(), simulation, heldOutMetric,
                       nearChance ? ", which chance could give: its probabilities say little" : "");
}

Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job, const Settings& communities) {
    plan.overrides.unset(kTrainingShare);
    const Roster roster = makeRoster(cohort);
    std::vector<int> everybody = indicesBelow(cohort.size());
    std::vector<Split> splits =
        makeFolds(roster, everybody, kCalibrationFolds, Random(plan.seed).derive("calibration"));
    if (splits.size() < kCalibrationFolds) {
        throw Error("A model is calibrated on {0} folds, so each group needs {0} people. The groups have {1} scans.",
                    kCalibrationFolds, fmt::join(cohort.groupSizes(), " and "));
    }
    splits.push_back({.train = everybody});
    std::ranges::move(makeSiteFolds(roster), std::back_inserter(splits));
    std::vector<Refit> fits(splits.size());
    std::atomic<int> done = 0;
    job.report("Training", 0, 1);
    parallelFor(std::ssize(splits), [&](int index) {
        fits[index] = refit(cohort, roster, plan, splits[index], index, Settings(), job);
        job.report("Training", ++done, std::ssize(splits));
    });
    const auto folds = std::span(fits).first(kCalibrationFolds);
    const Matrix scores = outOfFoldScores(cohort, folds, job.quiet());
    HeldOutScores heldOut{scores, std::vector<int>(cohort.size()),
                          outOfFoldScores(cohort, std::span(fits).subspan(kCalibrationFolds + 1), job.quiet()),
                          convertAll(cohort.subjects, &Subject::site), roster.units};
    for (int fold = 0; fold < kCalibrationFolds; ++fold) {
        for (const int subject : splits[fold].test) {
            heldOut.folds[subject] = fold;
        }
    }
    Predictor predictor{.cohortName = cohort.name,
                        .simulated = cohort.simulated,
                        .correlations = cohort.correlations,
                        .atlas = cohort.atlas,
                        .groups = cohort.groups,
                        .positiveGroup = cohort.positiveGroup,
                        .method = plan.methods.front(),
                        .settings = findMethod(plan.methods.front()).resolve(plan.overrides),
                        .numerics = currentNumerics(),
                        .seed = plan.seed,
                        .model = fits[kCalibrationFolds].model,
                        .knownIds = roster.ids,
                        .knownPeople =
                            convertAll(cohort.subjects, [](const Subject& one) { return one.person().name; }),
                        .knownGroups = roster.target.groups,
                        .calibration = fitCalibration(scores, roster.target.groups, roster.units),
                        .heldOutMetric = positiveGroupAuc(cohort, everybody, scores),
                        .heldOut = std::move(heldOut),
                        .norms = measureNorms(makeSample(cohort, everybody).observations),
                        .referenceGroup = referenceGroupOf(cohort),
                        .communitySettings = communitySettings(plan.overrides.changedBy(communities)),
                        .kept = keptPeople(cohort, folds)};
    predictor.nearChance = isNearChance(predictor.heldOutMetric, cohort);
    if (roster.target.isScore()) {
        judgeScores(predictor, roster, everybody, scores);
    }
    for (const Subject& subject : cohort.subjects) {
        if (const std::string& sex = subject.observation.covariates.sex;
            !sex.empty() && std::ranges::count(predictor.sexes, sex) == 0) {
            predictor.sexes.push_back(sex);
            predictor.sexTitles.push_back(shortSexTitle(cohort, sex));
        }
    }
    describeReference(predictor, cohort, job);
    return predictor;
}

}  // namespace cohortex
