#pragma once

#include "engine/analysis/findings/enhancer.h"
#include "engine/analysis/findings/inference.h"
#include "engine/core/job.h"

// A design, a shuffler, a statistic and perhaps an enhancer, put together. Only each permutation's largest values are
// kept, so memory does not grow with permutations times measures.
namespace cohortex {

constexpr int kFindingsHalvings = 5;

/// Measures that are corrected together.
struct TestFamily {
    std::vector<EffectTest> tests;
    /// The correlation of the measures' t between disjoint halves of the people, as a mean over several halvings.
    double replication = kUnknown;
};

/// The network-based statistic is ready for every step of 0.1 between these, so that a slider needs no permutations.
constexpr double kLeastReadyThreshold = 2;
constexpr double kMostReadyThreshold = 6;
bool isReadyThreshold(double threshold);

struct NetworkTests {
    std::vector<double> thresholdFreeP;  ///< Family-wise, for each connection.
    std::vector<double> thresholds;
    Matrix extents;  ///< Thresholds x permutations: of the largest component, sorted.
    Matrix intensities;
};

/// `values` is the design's rows x measures.
TestFamily testFamily(const LinearDesign& design, Matrix values, const FindingsRequest& request, const Job& job);

/// For the measures of regionPairs().
std::pair<TestFamily, NetworkTests> testConnections(const LinearDesign& design, Matrix values, int regions,
                                                    const FindingsRequest& request, const Job& job);

/// At the request's threshold, which must be a ready one or the one that was tested.
std::vector<NetworkComponent> testComponents(const TestFamily& connections, const NetworkTests& network, int regions,
                                             const FindingsRequest& request);

}  // namespace cohortex
