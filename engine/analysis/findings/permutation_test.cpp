#include "engine/analysis/findings/permutation_test.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace cohortex {
namespace {

/// Enough permutations at a time that a product outweighs reading the data, unless their statistics outgrow this.
constexpr int kFewestBatchRows = 48;
constexpr int kMostBatchRows = 192;
constexpr int kBatchBytes = 32 << 20;

constexpr int kFirstReadyStep = kLeastReadyThreshold * Enhancer::kStepsPerUnit;
constexpr int kReadySteps = kMostReadyThreshold * Enhancer::kStepsPerUnit - kFirstReadyStep + 1;

/// What lies in the other tail becomes 0.
void keepTail(MutableMatrixView statistics, Tail tail) {
    if (tail == Tail::Greater) {
        statistics = statistics.cwiseMax(0);
    } else if (tail == Tail::Less) {
        statistics = statistics.cwiseMin(0);
    }
}

RowVector observedStatistics(const TestFamily& family, Tail tail) {
    RowVector statistics(std::ssize(family.tests));
    std::ranges::transform(family.tests, statistics.begin(),
                           [](const EffectTest& test) { return std::isnan(test.t) ? 0 : test.t; });
    keepTail(statistics, tail);
    return statistics;
}

std::span<const float> rowSpan(const auto& matrix, Eigen::Index row = 0) {
    return {matrix.row(row).data(), static_cast<std::size_t>(matrix.cols())};
}

/// Handed the index of the first of some permutations, and their statistics. Called from several threads.
using BatchVisitor = std::function<void(int first, const Matrix& statistics)>;

TestFamily permute(const LinearDesign& design, Matrix values, const FindingsRequest& request, const Job& job,
                   const BatchVisitor& visit) {
    const std::unique_ptr<Statistic> statistic = makeStatistic(design, std::move(values));
    TestFamily family{testEffects(design, statistic->observed(), request.tail)};
    if (family.tests.empty()) {
        return family;
    }
    const int rows =
        std::clamp<int>(kBatchBytes / sizeof(float) / family.tests.size(), kFewestBatchRows, kMostBatchRows);
    // A permutation takes a row of the product for each column of the effect.
    const int batch = design.resampling == Resampling::Permutation
                          ? std::max<int>(1, rows / std::max<int>(1, design.effects.cols()))
                          : rows;
    std::vector<float> largest(request.permutations);
    std::atomic<int> done = 0;
    parallelFor((request.permutations + batch - 1) / batch, [&](int index) {
        const int first = index * batch;
        const int count = std::min(batch, request.permutations - first);
        Matrix statistics = statistic->resampled(request.seed, first, count);
        keepTail(statistics, request.tail);
        for (int order = 0; order < count; ++order) {
            largest[first + order] = statistics.row(order).cwiseAbs().maxCoeff();
        }
        visit(first, statistics);
        job.report("Resampling", done += count, request.permutations);
    });
    std::ranges::sort(largest);
    const RowVector observed = observedStatistics(family, request.tail);
    for (int measure = 0; EffectTest & test : family.tests) {
        const double p = resamplingP(largest, std::abs(observed[measure++]), design.comparisons);
        // By chance, or with few measures, resampling can give less than the uncorrected p that is shown beside it.
        test.familyP = std::isnan(test.t) ? kUnknown : std::fmax(p, test.p);
    }
    return family;
}

}  // namespace

bool isReadyThreshold(double threshold) {
    const double steps = threshold * Enhancer::kStepsPerUnit;
    return threshold >= kLeastReadyThreshold && threshold <= kMostReadyThreshold &&
           std::abs(steps - std::round(steps)) < 1e-6;
}

TestFamily testFamily(const LinearDesign& design, Matrix values, const FindingsRequest& request, const Job& job) {
    return permute(design, std::move(values), request, job, [](int, const Matrix&) {});
}

std::pair<TestFamily, NetworkTests> testConnections(const LinearDesign& design, Matrix values,
                                                    std::span<const RegionPair> pairs, int regions,
                                                    const FindingsRequest& request, const Job& job,
                                                    NetworkExtent extent) {
    const int readySteps = extent == NetworkExtent::Everything ? kReadySteps : 0;
    NetworkTests network;
    for (int step = kFirstReadyStep; step < kFirstReadyStep + readySteps; ++step) {
        network.thresholds.push_back(static_cast<double>(step) / Enhancer::kStepsPerUnit);
    }
    if (readySteps == 0 || !isReadyThreshold(request.threshold)) {
        network.thresholds.push_back(request.threshold);
    }
    network.extents = network.intensities = Matrix::Zero(std::ssize(network.thresholds), request.permutations);
    std::vector<float> highest(request.permutations);
    TestFamily family = permute(design, std::move(values), request, job, [&](int first, const Matrix& statistics) {
        Enhancer enhancer(pairs, regions);
        std::vector<Enhancer::Largest> largest(network.thresholds.size());
        for (int order = 0; order < statistics.rows(); ++order) {
            job.throwIfCancelled();
            if (readySteps > 0) {
                highest[first + order] = enhancer.largestScore(rowSpan(statistics, order), kFirstReadyStep,
                                                               std::span(largest).first(readySteps));
            }
            if (std::ssize(largest) > readySteps) {
                largest.back() = enhancer.largestAt(rowSpan(statistics, order), request.threshold);
            }
            for (int threshold = 0; threshold < largest.size(); ++threshold) {
                network.extents(threshold, first + order) = largest[threshold].extent;
                network.intensities(threshold, first + order) = largest[threshold].intensity;
            }
        }
    });
    for (Matrix* null : {&network.extents, &network.intensities}) {
        for (auto row : null->rowwise()) {
            std::sort(row.data(), row.data() + row.size());
        }
    }
    if (readySteps == 0) {
        return {std::move(family), std::move(network)};
    }
    std::ranges::sort(highest);
    const RowVector observed = observedStatistics(family, request.tail);
    for (int connection = 0; const double score : Enhancer(pairs, regions).scores(rowSpan(observed))) {
        network.thresholdFreeP.push_back(
            std::isnan(family.tests[connection++].t) ? kUnknown : resamplingP(highest, score, design.comparisons));
    }
    return {std::move(family), std::move(network)};
}

std::vector<NetworkComponent> testComponents(const LinearDesign& design, const TestFamily& connections,
                                             const NetworkTests& network, std::span<const RegionPair> pairs,
                                             int regions, const FindingsRequest& request) {
    const auto nearest =
        std::ranges::min_element(network.thresholds, {}, [&](double one) { return std::abs(one - request.threshold); });
    const RowVector observed = observedStatistics(connections, request.tail);
    std::vector<NetworkComponent> components = Enhancer(pairs, regions).components(rowSpan(observed), *nearest);
    const auto row = nearest - network.thresholds.begin();
    for (NetworkComponent& component : components) {
        component.extentP =
            resamplingP(rowSpan(network.extents, row), std::ssize(component.connections), design.comparisons);
        component.intensityP = resamplingP(rowSpan(network.intensities, row), component.intensity, design.comparisons);
    }
    return components;
}

}  // namespace cohortex
