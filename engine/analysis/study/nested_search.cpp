#include "engine/analysis/study/nested_search.h"

#include "engine/analysis/statistics/metrics.h"
#include "engine/model/typed_settings.h"

#include <algorithm>
#include <cmath>
#include <set>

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
    if (const double share = trainingShareOf(settings); share < 1) {
        settings.set(kTrainingShare, "1");
        return TrainingSide(cohort_, roster_, someSubjects(share, context.random.derive("share")))
            .fit(method, settings, grid, validate, context);
    }
    const auto folds = [&] { return innerSplits(context.random.derive("inner folds")); };
    if (grid.empty()) {
        Fit fit = method.fit(training_, settings, {context.random, context.job, context.onEpoch, validate});
        if (validate && std::isnan(fit.summary.validationMetric)) {
            const auto fold = shared_.get("first fold", [&] { return innerFold(folds().at(0)); });
            fit.summary.validationMetric = innerMetric(*fold, method, settings, context);
        }
        return {std::move(fit), {}};
    }

    const std::vector<Cell> cells = gridCells(grid);
    const std::vector<Split> splits = folds();
    std::vector<double> aucs(cells.size());
    for (const Split& split : splits) {
        const InnerFold fold = innerFold(split);
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const double auc = innerMetric(fold, method, withCell(settings, grid, cells[cell]), context);
            aucs[cell] += (std::isnan(auc) ? -1 : auc) / static_cast<double>(splits.size());
        }
    }
    const auto best = std::ranges::max_element(aucs);
    const Cell& chosen = cells[best - aucs.begin()];
    Fit fit = method.fit(training_, withCell(std::move(settings), grid, chosen), context);
    fit.summary.validationMetric = *best;
    return {std::move(fit), withCell({}, grid, chosen)};
}

std::vector<int> TrainingSide::someSubjects(double share, Random random) const {
    constexpr std::size_t kFewestOfAGroup = 2;
    std::map<int, std::vector<int>> unitsByGroup;
    std::set<int> seen;
    for (int row = 0; row < training_.size(); ++row) {
        if (seen.insert(training_.units[row]).second) {
            unitsByGroup[training_.groups[row]].push_back(training_.units[row]);
        }
    }
    std::set<int> kept;
    for (auto& [group, units] : unitsByGroup) {
        random.shuffle(units);
        const auto count =
            std::max<std::size_t>(std::lround(share * static_cast<double>(units.size())), kFewestOfAGroup);
        std::copy_n(units.begin(), std::min(count, units.size()), std::inserter(kept, kept.end()));
    }
    std::vector<int> some;
    for (int row = 0; row < training_.size(); ++row) {
        if (kept.contains(training_.units[row])) {
            some.push_back(subjects_[row]);
        }
    }
    return some;
}

std::vector<Split> TrainingSide::innerSplits(Random random) const {
    Roster own{.target = roster_.target,
               .siteNames = roster_.siteNames,
               .ids = roster_.ids,
               .sites = roster_.sites,
               .units = roster_.units};
    for (int row = 0; row < training_.size(); ++row) {
        own.target.groups[subjects_[row]] = training_.groups[row];
    }
    return makeFolds(own, subjects_, kInnerFolds, random);
}

TrainingSet TrainingSide::trainingSet(const std::vector<int>& subjects) const {
    TrainingSet training = makeTrainingSet(cohort_, subjects);
    if (const Target own = roster_.target.takenFrom(subjects); own.isContinuous()) {
        training.setScores(own.scores);
    } else {
        training.groups = own.groups;
    }
    return training;
}

TrainingSide::InnerFold TrainingSide::innerFold(const Split& split) const {
    return {trainingSet(split.train), split.test, makeSample(cohort_, split.test)};
}

double TrainingSide::innerMetric(const InnerFold& fold, const Method& method, const Settings& settings,
                                 const FitContext& context) const {
    context.job.throwIfCancelled();
    try {
        const Fit fit = method.fit(fold.training, settings, {context.random, context.job, {}});
        return measureMain(roster_, fold.subjects, fit.model->score(fold.sample, context.job).groups).value;
    } catch (const Diverged&) {
        return kUnknown;
    }
}

}  // namespace cohortex
