// Prints, as JSON, the median time of one full-batch step of hs-gcn-paper, and the kernels' best rate on these threads.
#include "engine/cohort/demo.h"
#include "engine/core/products.h"
#include "engine/model/method.h"

#include <algorithm>
#include <chrono>
#include <numeric>

using namespace cohortex;

namespace {

double nowInMilliseconds() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double medianStep(int subjects, int regions) {
    const Cohort cohort = demoCohort({.subjects = subjects, .regions = regions});
    std::vector<int> everyone(subjects);
    std::iota(everyone.begin(), everyone.end(), 0);
    std::vector<double> times;
    const Method& method = findMethod("hs-gcn-paper");
    method.fit(makeTrainingSet(cohort, everyone), method.resolve({{"batch", "0"}, {"epochs", "36"}}),
               {.onEpoch = [&](const EpochReport&) { times.push_back(nowInMilliseconds()); }});
    std::adjacent_difference(times.begin(), times.end(), times.begin());
    std::sort(times.begin() + 1, times.end());
    return times[times.size() / 2];
}

/// On operands that stay in the cache.
double peakGigaflops() {
    constexpr int size = 192;
    constexpr int products = 200;
    double best = 0;
    for (int round = 0; round < 5; ++round) {
        const double start = nowInMilliseconds();
        parallelFor(threadCount(), [&](int) {
            const Matrix operand = Matrix::Ones(size, size);
            Matrix result(size, size);
            for (int repeat = 0; repeat < products; ++repeat) {
                multiply(factor(operand), factor(operand), result);
            }
        });
        best = std::max(best, 2e-6 * size * size * size * products * threadCount() / (nowInMilliseconds() - start));
    }
    return best;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        throw UsageError("Usage: step_bench SUBJECTS REGIONS THREADS");
    }
    setThreadCount(std::stoi(argv[3]));
    const double step = medianStep(std::stoi(argv[1]), std::stoi(argv[2]));
    fmt::print("{{\"step\": {}, \"peak\": {}}}\n", step, peakGigaflops());
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
