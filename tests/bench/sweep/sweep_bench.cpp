// Times the paper's grid of walk length by window, with 5 repeats, on 1 and on 2 threads.
// The arguments name a cohort as `cohortex sweep` does; with none it takes the demo.
#include "engine/analysis/study/study.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/core/parallel.h"
#include "engine/import/import_cohort.h"
#include "tests/support/recipes.h"

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace cohortex {
namespace {

struct SweepTimes {
    double firstCell = 0;
    double whole = 0;
};

SweepTimes timeStudy(const Cohort& cohort, const StudyPlan& plan, int threads) {
    setThreadCount(threads);
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    SweepTimes times;
    const auto noteFirstCell = [&](const StudyResultPtr& partial) {
        const auto begun = [](const MethodResult& entry) { return entry.summary.finishedSplits > 0; };
        if (times.firstCell == 0 && std::ranges::any_of(partial->methods, begun)) {
            times.firstCell = elapsed();
        }
    };
    MemoryStore store;
    runStudy(cohort, plan, store, {}, {.onPartial = noteFirstCell});
    times.whole = elapsed();
    return times;
}

void benchmarkSweep(const Cohort& cohort) {
    const StudyPlan single{.methods = {"hs-gcn"}, .repeats = 1, .rivals = false};
    const StudyPlan grid{
        .methods = {"hs-gcn"}, .repeats = 5, .axes = {parseAxis("walk-length=30:100:10"), parseAxis("window=1:10")}};
    const double oneRun = timeStudy(cohort, single, 1).whole;
    const SweepTimes one = timeStudy(cohort, grid, 1);
    const SweepTimes two = timeStudy(cohort, grid, 2);
    const StudyCost forecast = estimateStudy(cohort, grid);
    fmt::print("{} subjects x {} regions, {} fits\n", cohort.size(), cohort.regionCount(), forecast.fits);
    fmt::print("2 threads against 1: {:.2f} times as fast ({:.1f} s and {:.1f} s)\n", one.whole / two.whole, two.whole,
               one.whole);
    fmt::print("First cell on 2 threads: {:.2f} times one run alone on 1 ({:.2f} s and {:.2f} s)\n",
               two.firstCell / oneRun, two.firstCell, oneRun);
    fmt::print("Sharing within a split: {:.2f} times as fast as separate runs\n", forecast.fits * oneRun / one.whole);
    fmt::print("Forecast: {:.2f} times the measured time\n", forecast.seconds / two.whole);
}

}  // namespace
}  // namespace cohortex

int main(int count, char** words) {
    using namespace cohortex;
    try {
        const auto options = count > 1 ? test::recipeOf({words + 1, words + count}) : Recipe{.source = {.demo = true}};
        benchmarkSweep(importCohort(options, {}));
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
