#pragma once

#include "engine/analysis/study/refit.h"

namespace cohortex {

constexpr int kCalibrationFolds = 5;

/// What models made of training subjects whom they had not seen. Each list has an entry for each subject.
struct HeldOutScores {
    Matrix byFold;  ///< Subjects x groups.
    std::vector<int> folds;
    /// The same, from models that had seen nobody of the subject's site. NaN where the site is unknown, and no rows
    /// if the sites could not be left out.
    Matrix bySite;
    Texts sites;
    std::vector<int> units;
};

/// At most kCalibrationFolds folds of whole sites. There are none unless three or more sites are named, and every group
/// can be learned without each fold.
std::vector<Split> makeSiteFolds(const Roster& roster);

/// Subjects x groups, each row from the model that tests that subject; NaN if none does, and no rows if there is no
/// fit.
Matrix outOfFoldScores(const Cohort& cohort, std::span<const Refit> folds, const Job& job);

Record heldOutRecord(const HeldOutScores& scores);
/// Throws Error if it is damaged.
HeldOutScores restoreHeldOut(const Record& record, int subjects, int groups);

}  // namespace cohortex
