#include "engine/analysis/study/nested_search.h"

#include "engine/analysis/statistics/metrics.h"

#include <algorithm>
#include <cmath>

namespace cohortex {

std::vector<SweepAxis> searchGrid(const StudyPlan& plan, const Method& method) {
    if (!plan.tune) {
        return {};
    }
    std::vector<SweepAxis> grid = plan.search;
    if (grid.empty()) {
        grid = {parseAxis("walk-length=30,60,100"), parseAxis("window=2,4,8"), parseAxis("order=2:4"),
                parseAxis("dimension=5:60:5")};
        std::erase_if(grid, [&](const SweepAxis& axis) { return plan.overrides.contains(axis.parameter); });
    }
    std::erase_if(grid, [&](const SweepAxis& axis) {
        return !method.heeds(axis.parameter) ||
               std::ranges::count(plan.axes, axis.parameter, &SweepAxis::parameter) > 0;
    });
    return grid;
}

TrainingSide::TrainingSide(const Cohort& cohort, const Roster& roster, std::vector<int> subjects)
    : cohort_(cohort), roster_(roster), subjects_(std::move(subjects)), training_(trainingSet(subjects_)) {}

TrainingSide::TunedFit TrainingSide::fit(const Method& method, Settings settings, const std::vector<SweepAxis>& grid,
                                         bool validate, const FitContext& context) const {
    const auto folds = [&] { return makeFolds(roster_, subjects_, kInnerFolds, context.random.derive("inner folds")); };
    if (grid.empty()) {
        Fit fit = method.fit(training_, settings, {context.random, context.job, context.onEpoch, validate});
        if (validate && std::isnan(fit.summary.validationAuc)) {
            const auto fold = shared_.get("first fold", [&] { return innerFold(folds().at(0)); });
            fit.summary.validationAuc = innerAuc(*fold, method, settings, context);
        }
        return {std::move(fit), {}};
    }

    const std::vector<Cell> cells = gridCells(grid);
    const std::vector<Split> splits = folds();
    std::vector<double> aucs(cells.size());
    for (const Split& split : splits) {
        const InnerFold fold = innerFold(split);
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const double auc = innerAuc(fold, method, withCell(settings, grid, cells[cell]), context);
            aucs[cell] += (std::isnan(auc) ? 0 : auc) / static_cast<double>(splits.size());
        }
    }
    const auto best = std::ranges::max_element(aucs);
    const Cell& chosen = cells[best - aucs.begin()];
    Fit fit = method.fit(training_, withCell(std::move(settings), grid, chosen), context);
    fit.summary.validationAuc = *best;
    return {std::move(fit), withCell({}, grid, chosen)};
}

TrainingSet TrainingSide::trainingSet(const std::vector<int>& subjects) const {
    TrainingSet training = makeTrainingSet(cohort_, subjects);
    std::ranges::transform(subjects, training.groups.begin(),
                           [&](int subject) { return roster_.target.groups[subject]; });
    return training;
}

TrainingSide::InnerFold TrainingSide::innerFold(const Split& split) const {
    return {trainingSet(split.train), split.test, makeSample(cohort_, split.test)};
}

double TrainingSide::innerAuc(const InnerFold& fold, const Method& method, const Settings& settings,
                              const FitContext& context) const {
    context.job.throwIfCancelled();
    try {
        const Fit fit = method.fit(fold.training, settings, {context.random, context.job, {}});
        return measureSubjectAuc(roster_, fold.subjects, fit.model->score(fold.sample, context.job).groups).value;
    } catch (const Diverged&) {
        return kUnknown;
    }
}

}  // namespace cohortex
