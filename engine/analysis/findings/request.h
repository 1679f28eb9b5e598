#pragma once

#include "engine/core/fields.h"
#include "engine/core/record.h"

#include <cstdint>
#include <optional>

namespace cohortex {

// Each enumeration is followed by its names on the command line.

enum class TestedValues { FisherZ, R };
inline const Texts kTestedValuesNames{"fisher-z", "r"};

enum class Tail { Both, Greater, Less };
inline const Texts kTailNames{"both", "greater", "less"};

/// How a connection can be said to survive. At the other levels the two network-based ways mean the first.
enum class Correction { FamilyWise, ThresholdFree, Components, DiscoveryRate };
inline const Texts kCorrectionNames{"fwe", "tfnbs", "nbs", "fdr"};

/// Some classes of the effect less some others. The classes of one side are merged.
struct Contrast {
    Texts positive;
    Texts reference;

    bool operator==(const Contrast&) const = default;

    void fields(auto& field) {
        field("positive", positive);
        field("reference", reference);
    }
};

/// The connections that were chosen beforehand, by the names of regions or networks. An empty end is any region.
struct ConnectionFocus {
    Texts from;
    Texts to;

    bool empty() const { return from.empty() && to.empty(); }
    bool operator==(const ConnectionFocus&) const = default;

    void fields(auto& field) {
        field("from", from);
        field("to", to);
    }
};

/// What is tested. A page, a command and a report that make the same request show one result.
struct FindingsRequest {
    static constexpr int kLeastPermutations = 19;
    static constexpr int kMostPermutations = 100000;
    static constexpr double kLeastThreshold = 0.1;
    static constexpr double kMostThreshold = 100;

    std::string effect;           ///< A variable's name; empty for the cohort's target.
    std::optional<Texts> adjust;  ///< Variables' names, in place of every known covariate.
    TestedValues values = TestedValues::FisherZ;
    Tail tail = Tail::Both;
    double threshold = 3.1;  ///< Of t, for the network-based statistic.
    int permutations = 5000;
    std::uint64_t seed = 1;
    bool classical = false;  ///< Least squares with straight-line covariates and pooled variance.
    Correction correction = Correction::FamilyWise;
    std::optional<Contrast> contrast;
    std::string moderator;  ///< A variable's name, if its interaction with the effect is tested.
    ConnectionFocus focus;

    /// The command-line words that ask for it.
    Texts arguments() const;

    /// Whether the two differ at most in how their results are corrected.
    bool asksSameAs(FindingsRequest other) const;

    bool operator==(const FindingsRequest&) const = default;

    void fields(auto& field) {
        field("effect", effect);
        field("adjust", adjust);
        field("values", values, TestedValues::R);
        field("tail", tail, Tail::Less);
        field("threshold", threshold);
        field("permutations", permutations);
        field("seed", seed);
        field("classical", classical);
        field("correction", correction, Correction::DiscoveryRate);
        field("contrast", contrast);
        field("moderator", moderator);
        field("focus", focus);
    }
    void checkStored() const;
};

}  // namespace cohortex
