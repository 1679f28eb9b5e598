#include "engine/analysis/explanation/pair_comparison.h"

#include "engine/cohort/region_titles.h"
#include "engine/cohort/variables.h"
#include "engine/core/descriptives.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <algorithm>
#include <atomic>
#include <cmath>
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

std::vector<double> heldOutSimilarities(const Cohort& cohort, const Refit& fit, const Job& job) {
    std::vector<int> people = fit.split.test;
    Random(1).derive("reference pairs").shuffle(people);
    people.resize(std::min<std::size_t>(people.size(), kMaxReferencePeople));
    const Matrix pairs = fit.model->score(makeSample(cohort, people), job).pairs();
    std::vector<double> similarities;
    for (int first = 0; first < people.size(); ++first) {
        for (int second = 0; second < first; ++second) {
            if (cohort.subjects[people[first]].unit != cohort.subjects[people[second]].unit) {
                similarities.push_back(pairs(first, second));
            }
        }
    }
    return similarities;
}

/// Hiding a region takes all of its connections, and each of those has two ends. What the falls then leave unexplained,
/// as when every region brings a distance down, belongs to no region in particular.
void shareOut(std::vector<RegionContribution>& falls, double total) {
    for (RegionContribution& one : falls) {
        total -= one.contribution /= 2;
    }
    for (RegionContribution& one : falls) {
        one.contribution += total / falls.size();
    }
}

}  // namespace

std::string likenessWords(Likeness likeness) {
    return std::array{"less alike than usual", "about as usual", "more alike than usual"}.at(
        static_cast<int>(likeness));
}

double PairComparison::largestContribution() const {
    return std::max(std::abs(regions.front().contribution), std::abs(regions.back().contribution));
}

Likeness PairComparison::likeness(const RegionContribution& region) const {
    constexpr double kSlightShare = 0.2;
    if (std::abs(region.contribution) <= kSlightShare * largestContribution()) {
        return Likeness::Usual;
    }
    return region.contribution > 0 ? Likeness::Alike : Likeness::Different;
}

std::string PairComparison::summary(const Cohort& cohort) const {
    constexpr std::size_t kNamedRegions = 3;
    const auto named = [&](int side) {
        const Subject& subject = cohort.subjects[subjects[side]];
        return fmt::format("{} ({})", subject.id, cohort.groups[subject.group]);
    };
    Texts leading;
    for (const RegionContribution& one : regions) {
        if (leading.size() < kNamedRegions && likeness(one) == (alike() ? Likeness::Alike : Likeness::Different)) {
            leading.push_back(regionTitle(cohort.atlas->regions[one.region]));
        }
    }
    const std::array seen{"The model was trained on neither.",
                          "The model was trained on one of them, so it may partly recall that person's group.",
                          "The model was trained on both, so it may partly recall their groups."};
    return fmt::format("{} and {} are {} alike than {:.0f}% of pairs of held-out people{}{}. {}", named(0), named(1),
                       alike() ? "more" : "less", std::floor(100 * std::max(percentile, 1 - percentile)),
                       leading.empty() ? "" : ", above all in ", spokenList(leading), seen.at(seenInTraining));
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
    std::vector<double> others = heldOutSimilarities(cohort, fit, job.quiet());
    if (others.empty()) {
        others.push_back(result.similarity);
    }
    const auto lower = std::ranges::count_if(others, [&](double other) { return other < result.similarity; });
    result.percentile = (lower + 0.5) / (others.size() + 1.0);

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
    shareOut(result.regions, result.similarity - median(others));
    std::ranges::stable_sort(result.regions, {}, [&](const RegionContribution& one) {
        return result.alike() ? -one.contribution : one.contribution;
    });
    return result;
}

}  // namespace cohortex
