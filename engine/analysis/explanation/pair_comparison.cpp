#include "engine/analysis/explanation/pair_comparison.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <limits>

namespace cohortex {
namespace {

/// Each hidden region needs a copy of both scans, so few are scored at a time.
constexpr int kRegionsPerSample = 8;

/// Enough people for a percentile of their pairs.
constexpr int kMaxReferencePeople = 200;

Observation withoutRegion(Observation observation, int region) {
    auto scan = std::make_shared<Scan>(*observation.scan);
    scan->connectivity.row(region).setConstant(std::numeric_limits<float>::quiet_NaN());
    scan->connectivity.col(region).setConstant(std::numeric_limits<float>::quiet_NaN());
    scan->connectivity(region, region) = 1;
    observation.scan = std::move(scan);
    return observation;
}

double percentileAmongHeldOut(const Cohort& cohort, const Refit& fit, double similarity, const Job& job) {
    std::vector<int> people = fit.split.test;
    Random(1).derive("reference pairs").shuffle(people);
    people.resize(std::min<std::size_t>(people.size(), kMaxReferencePeople));
    const Matrix pairs = fit.model->score(makeSample(cohort, people), job).pairs();
    double lower = 0;
    double all = 0;
    for (int first = 0; first < people.size(); ++first) {
        for (int second = 0; second < first; ++second) {
            if (cohort.subjects[people[first]].unit != cohort.subjects[people[second]].unit) {
                lower += pairs(first, second) < similarity ? 1 : 0;
                ++all;
            }
        }
    }
    return all > 0 ? lower / all : 0.5;
}

}  // namespace

std::string PairComparison::summary(const Cohort& cohort) const {
    const auto named = [&](int side) {
        const Subject& subject = cohort.subjects[subjects[side]];
        return fmt::format("{} ({})", subject.id, cohort.groups[subject.group]);
    };
    const std::array seen{"The model was trained on neither.",
                          "The model was trained on one of them, so it may partly recall that person's group.",
                          "The model was trained on both, so it may partly recall their groups."};
    return fmt::format("{} and {} are more alike than {:.0f}% of pairs of held-out people. {}", named(0), named(1),
                       100 * percentile, seen.at(seenInTraining));
}

int timesInTraining(const Split& split, std::array<int, 2> subjects) {
    return static_cast<int>(
        std::ranges::count_if(subjects, [&](int one) { return std::ranges::binary_search(split.train, one); }));
}

PairComparison comparePeople(const Cohort& cohort, const Refit& fit, std::array<int, 2> subjects, const Job& job) {
    const Sample both = makeSample(cohort, subjects);
    PairComparison result{.subjects = subjects,
                          .similarity = fit.model->score(both, job.quiet()).pairs()(0, 1),
                          .seenInTraining = timesInTraining(fit.split, subjects)};
    result.percentile = percentileAmongHeldOut(cohort, fit, result.similarity, job.quiet());

    const int regions = cohort.regionCount();
    result.regions.resize(regions);
    std::atomic<int> done = 0;
    parallelFor((regions + kRegionsPerSample - 1) / kRegionsPerSample, [&](int block) {
        const int first = block * kRegionsPerSample;
        const int count = std::min(kRegionsPerSample, regions - first);
        Sample hidden;
        for (int index = 0; index < 2 * count; ++index) {
            hidden.observations.push_back(withoutRegion(both.observations[index % 2], first + index / 2));
        }
        const Matrix pairs = fit.model->score(hidden, job.quiet()).pairs();
        for (int index = 0; index < count; ++index) {
            result.regions[first + index] = {first + index, result.similarity - pairs(2 * index, 2 * index + 1)};
        }
        job.report("Comparing two people", done += count, regions);
    });
    std::ranges::stable_sort(result.regions, std::greater(), &RegionContribution::contribution);
    return result;
}

}  // namespace cohortex
