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

    /// The command-line words that ask for it.
    Texts arguments() const;

    bool operator==(const FindingsRequest&) const = default;

    void fields(auto& field) {
        field("effect", effect);
        field("adjust", adjust);
        field("values", values, TestedValues::R);
        field("tail", tail, Tail::Less);
        field("threshold", threshold);
        field("permutations", permutations);
        field("seed", seed);
    }
    void checkStored() const;
};

}  // namespace cohortex
