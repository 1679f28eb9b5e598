#pragma once

#include "engine/analysis/explanation/explanation.h"

#include <array>

namespace cohortex {

struct RegionContribution {
    int region = 0;
    /// Its share of the two's similarity less that of the median pair; the shares sum to that difference.
    double contribution = 0;

    void fields(auto& field) {
        field("region", region);
        field("contribution", contribution);
    }
};

enum class Likeness { Different, Usual, Alike };

/// Such as "more alike than usual".
std::string likenessWords(Likeness likeness);

struct PairComparison {
    std::array<int, 2> subjects{};
    double similarity = 0;
    double percentile = 0;   ///< The share of pairs of held-out people that are less alike.
    int seenInTraining = 0;  ///< How many of the two the model was trained on.
    /// All, beginning with those that do most to make the two alike, or different, as they are on the whole.
    std::vector<RegionContribution> regions;

    bool alike() const { return percentile > 0.5; }
    double largestContribution() const;
    Likeness likeness(const RegionContribution& region) const;
    std::string summary(const Cohort& cohort) const;

    void fields(auto& field) {
        field("subjects", subjects);
        field("similarity", similarity);
        field("percentile", percentile);
        field("seenInTraining", seenInTraining);
        field("regions", regions);
    }
};

/// Hides each region of both people in turn, which makes the model take the training mean for it, and sees how far
/// their similarity falls.
PairComparison comparePeople(const Cohort& cohort, const Refit& fit, std::array<int, 2> subjects, const Job& job);

/// How many of the two a split trains on.
int timesInTraining(const Split& split, std::array<int, 2> subjects);

}  // namespace cohortex
