#include "engine/core/parallel.h"
#include "engine/import/import_cohort.h"
#include "tests/support/recipes.h"

#include <chrono>
#include <fmt/format.h>

/// load_bench THREADS COHORT: prints the subjects and the seconds that importing them took.
int main(int count, char** words) try {
    using namespace cohortex;
    if (count < 3) {
        throw UsageError("Give the number of threads and a cohort.");
    }
    setThreadCount(std::stoi(words[1]));
    const auto start = std::chrono::steady_clock::now();
    const Cohort cohort = importCohort(test::recipeOf({words + 2, words + count}), {});
    fmt::print("{} {}\n", cohort.size(),
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
