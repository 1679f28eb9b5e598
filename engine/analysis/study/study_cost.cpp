#include "engine/analysis/study/study_cost.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/variables.h"
#include "engine/core/forecast.h"
#include "engine/core/limits.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"
#include "engine/model/input/own_edges.h"
#include "engine/model/typed_settings.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

constexpr double kProgramBytes = 60e6;
constexpr double kCohortCopies = 1.5;         // The scans and their logarithms.
constexpr double kCohortCopiesPerTask = 0.6;  // The prepared scans.
constexpr double kTaskBudgetBytes = 400e6;    // For those copies, over all tasks that run at once.
constexpr int kMostConcurrentTasks = 6;       // Each also holds its networks' working memory.

// Work is counted in operations of a matrix product that would take as long.

constexpr double kSetUpOperations = 8e8;     // Of each fit: the walks, the scoring and the metrics.
constexpr double kLogarithmOperations = 30;  // Times the cube of the regions.

/// The regions of each measure.
std::vector<int> regionCounts(const Cohort& cohort) {
    return cohort.measures.empty() ? std::vector{cohort.regionCount()}
                                   : convertAll(cohort.measures, &Cohort::regionCount);
}

double sumOverMeasures(const Cohort& cohort, const std::function<double(int regions)>& ofOne) {
    const std::vector<double> each = convertAll(regionCounts(cohort), ofOne);
    return std::reduce(each.begin(), each.end());
}

double matrixBytes(const Cohort& cohort) {
    return sumOverMeasures(cohort, [&](int regions) { return cohort.size() * std::pow(regions, 2) * sizeof(float); });
}

/// Of one thread.
double operationsPerSecond() {
    static const double rate = [] {
        constexpr int kSide = 128;
        const Matrix factor = Matrix::Ones(kSide, kSide);
        std::chrono::duration<double> fastest(1);
        for (int round = 0; round < 5; ++round) {
            const auto start = std::chrono::steady_clock::now();
            product(factor, factor);
            fastest = std::min<std::chrono::duration<double>>(fastest, std::chrono::steady_clock::now() - start);
        }
        return 2 * std::pow(kSide, 3) / fastest.count();
    }();
    return rate;
}

struct SplitShape {
    double count;
    double testShare;
};

SplitShape splitShape(const Cohort& cohort, const StudyPlan& plan) {
    if (plan.split == SplitScheme::Holdout) {
        return {static_cast<double>(plan.repeats), plan.testFraction};
    }
    if (plan.split == SplitScheme::KFold) {
        return {static_cast<double>(plan.repeats) * plan.folds, 1.0 / plan.folds};
    }
    std::set<std::string> sites;
    for (const Subject& subject : cohort.subjects) {
        sites.insert(subject.site());
    }
    const auto count = static_cast<double>(std::max<std::size_t>(sites.size(), 2));
    return {count, 1 / count};
}

}  // namespace

std::string StudyCost::text() const {
    return fmt::format("{:.0f} fit{}: about {} and {} of memory", fits, fits == 1 ? "" : "s", durationText(seconds),
                       byteText(bytes));
}

StudyCost estimateStudy(const Cohort& cohort, const StudyPlan& plan) {
    checkPlan(plan);
    const auto [splits, testShare] = splitShape(cohort, plan);

    const double tested = testShare * cohort.size();
    double fits = 0;
    double operations = 0;
    bool projectsEachSplit = false;
    for (const std::string& name : plan.methods) {
        const Method& method = findMethod(name);
        const auto grid = searchGrid(plan, method);
        const double fitsEach = 1 + (grid.empty() ? 0 : kInnerFolds * static_cast<double>(gridCells(grid).size()));
        std::vector<SweepAxis> axes = plan.axes;
        std::erase_if(axes, [&](const SweepAxis& axis) { return !method.heeds(axis.parameter); });
        const Settings resolved = method.resolve(plan.overrides);
        for (const Cell& cell : gridCells(axes)) {
            const Settings settings = withCell(resolved, axes, cell);
            fits += fitsEach;
            operations +=
                fitsEach * sumOverMeasures(cohort, [&](int regions) {
                    return kSetUpOperations + method.family->cost(settings, {cohort.size() - tested, regions});
                });
            if (method.family->readsScans) {
                projectsEachSplit |=
                    !dependsOnOneScan(InputSettings(settings).kinds(valueKind(cohort)).back().connectivity);
            }
        }
    }
    const double logarithms = cohort.size() * kLogarithmOperations *
                              sumOverMeasures(cohort, [](int regions) { return std::pow(regions, 3); });
    operations += projectsEachSplit ? logarithms : 0;
    const double rounds = splits * (plan.permutations + 1);
    const double taskBytes = kCohortCopiesPerTask * matrixBytes(cohort) + 20 * std::min(tested * tested, 1e6);
    return {fits * rounds +
                splits * static_cast<double>(
                             rivalMethods(plan, TargetKind::of(cohort), !covariateVariables(cohort).empty()).size()),
            (operations * rounds + logarithms) / operationsPerSecond() / threadCount(),
            kProgramBytes + kCohortCopies * matrixBytes(cohort) +
                std::min<double>(concurrentTasks(cohort), fits * rounds) * taskBytes};
}

int concurrentTasks(const Cohort& cohort) {
    const double affordable = kTaskBudgetBytes / (kCohortCopiesPerTask * matrixBytes(cohort) + 1);
    return static_cast<int>(std::clamp<double>(affordable, 1, std::min(threadCount(), kMostConcurrentTasks)));
}

}  // namespace cohortex
