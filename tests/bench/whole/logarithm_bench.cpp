// The seconds for the logarithm of one simulated scan, as a polynomial and by Eigen's decomposition.
//
//   logarithm_bench REGIONS
#include "engine/cohort/connectivity.h"
#include "engine/cohort/demo.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"
#include "engine/core/platform.h"

#include <chrono>
#include <cmath>

namespace {

double fastestOfFive(const std::function<void()>& work) {
    std::chrono::duration<double> fastest(1e9);
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        fastest = std::min<std::chrono::duration<double>>(fastest, std::chrono::steady_clock::now() - start);
    }
    return fastest.count();
}

}  // namespace

int main(int argc, char** argv) {
    using namespace cohortex;
    try {
        keepFreedMemory();
        setThreadCount(1);
        const Cohort cohort = demoCohort({.subjects = 8, .regions = argc > 1 ? std::stoi(argv[1]) : 0});
        const Scan& scan = *cohort.subjects.front().observation.scan;
        const Matrix shrunk = shrunkCorrelation(scan, 0.5F);
        fmt::print("{} {}\n", fastestOfFive([&] { logCorrelation(scan, 0.5F); }),
                   fastestOfFive([&] { mapEigenvalues(shrunk, [](float value) { return std::log(value); }); }));
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
