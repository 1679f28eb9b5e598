#include "engine/analysis/prediction/predictor.h"

#include "engine/analysis/communities/communities.h"
#include "engine/analysis/numerics.h"
#include "engine/analysis/statistics/metrics.h"
#include "engine/core/parallel.h"
#include "engine/model/method.h"
#include "engine/model/typed_settings.h"

#include <algorithm>
#include <atomic>
#include <fmt/ranges.h>
#include <numeric>
#include <set>

namespace cohortex {
namespace {

constexpr int kCalibrationFolds = 5;

/// Subjects x groups, each row from the model of the fold that held that subject out.
Matrix outOfFoldScores(const Cohort& cohort, std::span<const Refit> folds, const Job& job) {
    Matrix scores(cohort.size(), cohort.groupCount());
    for (const Refit& fold : folds) {
        const Matrix foldScores = fold.model->score(makeSample(cohort, fold.split.test), job).groups;
        for (int row = 0; row < fold.split.test.size(); ++row) {
            scores.row(fold.split.test[row]) = foldScores.row(row);
        }
    }
    return scores;
}

void judgeScores(Predictor& predictor, const Roster& roster, const std::vector<int>& everybody, const Matrix& scores) {
    // As for an AUC, cross-validation widens the spread under chance.
    constexpr double kDeviations = 2.5;
    predictor.scoreName = roster.target.column;
    predictor.knownScores = roster.target.scores;
    predictor.heldOutMetric = measureMain(roster, everybody, scores).value;
    predictor.nearChance =
        predictor.heldOutMetric < kDeviations / std::sqrt(std::set(roster.units.begin(), roster.units.end()).size());
    auto misses = convertAll(everybody, [&](int subject) {
        return std::abs(scores(subject, predictor.positiveGroup) - predictor.knownScores[subject]);
    });
    std::ranges::sort(misses);
    predictor.reach = misses[std::min(misses.size() * 95 / 100, misses.size() - 1)];
}

}  // namespace

std::string Predictor::knownLabel(int known) const {
    return predictsScore() ? fmt::format("{}", knownScores[known]) : groups[knownGroups[known]];
}

std::string Predictor::summary() const {
    const char* simulation = simulated ? " The data are simulated." : "";
    if (predictsScore()) {
        return fmt::format("{} trained on {} to predict '{}': {} subjects, with {} regions.{} On held-out people r is "
                           "{:.2f}{}, and 95% of its predictions miss by at most {:.3g}.",
                           method, cohortName, scoreName, knownIds.size(), atlas->size(), simulation, heldOutMetric,
                           nearChance ? ", which is close to chance" : "", reach);
    }
    std::vector<std::string> counts;
    counts.reserve(groups.size());
    for (int group = 0; group < groups.size(); ++group) {
        counts.push_back(fmt::format("{} \"{}\"", std::ranges::count(knownGroups, group), groups[group]));
    }
    return fmt::format("{} trained on {}: {}, with {} regions.{} Its subject AUC on held-out people is {:.2f}{}.",
                       method, cohortName, fmt::join(counts, " and "), atlas->size(), simulation, heldOutMetric,
                       nearChance ? ", which is close to chance: its probabilities say little" : "");
}

Predictor trainPredictor(const Cohort& cohort, StudyPlan plan, const Job& job) {
    plan.overrides.unset(kTrainingShare);
    const Roster roster = makeRoster(cohort);
    std::vector<int> everybody(cohort.size());
    std::iota(everybody.begin(), everybody.end(), 0);
    std::vector<Split> splits =
        makeFolds(roster, everybody, kCalibrationFolds, Random(plan.seed).derive("calibration"));
    if (splits.size() < kCalibrationFolds) {
        throw Error("A model is calibrated on {0} folds, so each group needs {0} people. The groups have {1} scans.",
                    kCalibrationFolds, fmt::join(cohort.groupSizes(), " and "));
    }
    splits.push_back({.train = everybody});
    std::vector<Refit> fits(splits.size());
    std::atomic<int> done = 0;
    job.report("Training", 0, 1);
    parallelFor(std::ssize(splits), [&](int index) {
        fits[index] = refit(cohort, roster, plan, splits[index], index, Settings(), job);
        job.report("Training", ++done, std::ssize(splits));
    });
    const Matrix scores = outOfFoldScores(cohort, std::span(fits).first(kCalibrationFolds), job.quiet());

    Predictor predictor{.cohortName = cohort.name,
                        .simulated = cohort.simulated,
                        .atlas = cohort.atlas,
                        .groups = cohort.groups,
                        .positiveGroup = cohort.positiveGroup,
                        .method = plan.methods.front(),
                        .settings = findMethod(plan.methods.front()).resolve(plan.overrides),
                        .numerics = currentNumerics(),
                        .seed = plan.seed,
                        .model = fits.back().model,
                        .knownIds = roster.ids,
                        .knownGroups = roster.target.groups,
                        .calibration = fitCalibration(scores, roster.target.groups),
                        .heldOutMetric = positiveGroupAuc(cohort, everybody, scores),
                        .norms = measureNorms(makeSample(cohort, everybody).observations),
                        .communityCount = communityCountOf(plan.overrides, cohort.regionCount())};
    predictor.nearChance = isNearChance(predictor.heldOutMetric, cohort);
    if (roster.target.isScore()) {
        judgeScores(predictor, roster, everybody, scores);
    }
    const int count = predictor.communityCount;
    predictor.consensus =
        consensusOf(partitionSubjects(cohort, *predictor.model, count, plan.seed, job), count, plan.seed);
    return predictor;
}

Predictor withoutIds(Predictor predictor) {
    for (int known = 0; known < predictor.knownIds.size(); ++known) {
        predictor.knownIds[known] = fmt::format("known-{}", known + 1);
    }
    return predictor;
}

}  // namespace cohortex
