#pragma once

#include "engine/analysis/findings/measures.h"
#include "engine/analysis/findings/permutation_test.h"

namespace cohortex {

/// What differs, where, and how sure that is.
struct Findings {
    /// With nothing tested yet. Throws as makeLinearDesign() does.
    Findings(CohortPtr cohort, FindingsRequest request);

    CohortPtr cohort;
    FindingsRequest request;
    LinearDesign design;
    BrainMeasures measures;
    std::map<FindingLevel, TestFamily> families;  ///< The graph levels only if they were asked for.
    NetworkTests network;
    std::vector<NetworkComponent> components;  ///< At the request's threshold.
    std::vector<int> componentOf;              ///< For each connection; -1 if it is in none.

    bool hasGraphMeasures() const { return families.contains(FindingLevel::WholeGraph); }
    const EffectTest& test(FindingId id) const { return families.at(id.level).tests[id.index]; }
    double correctedP(FindingId id, Correction correction) const;
    bool survives(FindingId id, Correction correction) const {
        return correctedP(id, correction) <= kSignificanceLevel;
    }
    /// Those that could be tested, the strongest in the tested tail first.
    std::vector<int> ranked(FindingLevel level) const;
    int testedCount(FindingLevel level) const;
    int survivorCount(FindingLevel level, Correction correction) const;
    /// By the request's correction.
    int survivorCount(FindingLevel level) const { return survivorCount(level, request.correction); }
    /// Whether the mean connectivity goes with the effect. False if it is the effect, or is adjusted for.
    bool meanDiffers() const { return survives({FindingLevel::MeanConnectivity}, Correction::FamilyWise); }
    /// Whether the connections are tested by the normal scores of their ranks, as counts and weights are by default.
    bool testsRanks() const;

    /// Finds the components at a ready threshold, which takes no permutations.
    void setThreshold(double threshold);
};

using FindingsPtr = std::shared_ptr<const Findings>;

/// The design's rows x the level's measures, as they are tested.
Matrix rowValues(const Findings& findings, FindingLevel level);

// Each stage is computed as a record, which a store can keep, and taken up from it. Taking up throws Error unless the
// record fits.

/// Mean connectivity, connections, the network-based statistic, pairs of networks and regions.
Record testConnectivity(const Findings& findings, const Job& job);
void takeConnectivityTests(Findings& findings, const Record& record);

Record graphValuesRecord(const Cohort& cohort, const Job& job);
void takeGraphValues(Findings& findings, const Record& record);

/// It needs the graph values.
Record testGraphMeasures(const Findings& findings, const Job& job);
void takeGraphTests(Findings& findings, const Record& record);

}  // namespace cohortex
