#pragma once

#include "engine/analysis/explanation/explanation.h"

#include <array>

namespace cohortex {

struct RegionContribution {
    int region = 0;
    double contribution = 0;  ///< To the similarity: positive where the two are alike, negative where they differ.
};

struct PairComparison {
    std::array<int, 2> subjects{};
    double similarity = 0;
    double percentile = 0;                    ///< The share of pairs of held-out people that are less alike.
    int seenInTraining = 0;                   ///< How many of the two the model was trained on.
    std::vector<RegionContribution> regions;  ///< All, from most alike to most different.

    std::string summary(const Cohort& cohort) const;
};

/// Hides each region of both people in turn, which makes the model take the training mean for it, and sees how far
/// their similarity falls.
PairComparison comparePeople(const Cohort& cohort, const Refit& fit, std::array<int, 2> subjects, const Job& job);

/// How many of the two a split trains on.
int timesInTraining(const Split& split, std::array<int, 2> subjects);

Record comparisonRecord(const PairComparison& comparison);
/// Throws Error unless the record fits the cohort.
PairComparison restoreComparison(const Record& record, const Cohort& cohort);

}  // namespace cohortex
