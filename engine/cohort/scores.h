#pragma once

#include "engine/cohort/cohort.h"

#include <set>

namespace cohortex {

// A column of the subject table that holds a continuous score.

/// Numbers with fractions, or with so many values that some are held by hardly anyone. Blanks do not count.
bool looksContinuous(const Texts& cells);

/// One for each subject; NaN for a blank, and for a code such as 999 that lies far from the other values.
/// Throws Error if a cell holds text.
std::vector<double> readScoreColumn(const Cohort& cohort, int column, std::vector<Note>& notes);

/// Makes NaN of the codes for a missing value, such as 999, that lie far from the other values, and returns them.
std::set<std::string> blankCodes(std::vector<double>& values);
/// The same for the labels of groups, such as 999 beside 1 and 2, unless the user has named it as `positive`.
std::set<std::string> blankCodesOfGroups(Texts& labels, const std::string& positive);

/// Says that these cells, if there are any, count as missing.
void noteBlanked(const std::set<std::string>& cells, const std::string& column, std::vector<Note>& notes);

/// The least value of the upper half, which leaves somebody in the lower one unless all are equal.
double halfwayScore(std::vector<double> scores);

/// Sets the two groups: the subjects below the threshold, and the others, who are the positive group.
/// Throws Error if either is empty.
void partByScore(Cohort& cohort, const std::vector<double>& scores, double threshold);

/// Each subject's score, if the cohort predicts one; else empty.
std::vector<double> targetScores(const Cohort& cohort);

}  // namespace cohortex
