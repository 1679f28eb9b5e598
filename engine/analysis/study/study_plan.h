#pragma once

#include "engine/model/parameters.h"

#include <cstdint>

namespace cohortex {

constexpr int kMaxRepeats = 1000;
constexpr int kMaxPermutations = 10000;
constexpr int kMaxCells = 10000;
constexpr int kMaxFits = 1000000;

enum class SplitScheme { Holdout, KFold, Site };

/// As typed after --split.
std::string splitName(SplitScheme scheme);

/// Throws UsageError with the choices.
SplitScheme parseSplit(const std::string& name);

struct SweepAxis {
    std::string parameter;
    std::vector<std::string> values;

    bool operator==(const SweepAxis&) const = default;

    void fields(auto& field) {
        field("parameter", parameter);
        field("values", values);
    }
};

/// From NAME=1,2,4 or NAME=FIRST:LAST[:STEP], ends included. Throws UsageError.
SweepAxis parseAxis(const std::string& text);

/// One value for each axis.
using Cell = std::vector<std::string>;

/// Every combination, the last axis changing fastest. No axes give one empty cell.
std::vector<Cell> gridCells(const std::vector<SweepAxis>& axes);

/// `settings` with the cell's values.
Settings withCell(Settings settings, const std::vector<SweepAxis>& axes, const Cell& cell);

/// Such as "order=3, layers=2".
std::string cellText(const std::vector<SweepAxis>& axes, const Cell& cell);

/// What to compute on a cohort: an evaluation, or with axes a sweep.
struct StudyPlan {
    std::vector<std::string> methods{"hs-gcn", "linear"};
    Settings overrides;
    SplitScheme split = SplitScheme::Holdout;
    int repeats = 20;  ///< Hold-out splits, or rounds of all the folds. Leaving out sites has no use for it.
    double testFraction = 0.4;
    int folds = 5;
    std::uint64_t seed = 1;
    bool tune = false;     ///< Search the walk length, window, K and dimension inside each training set.
    int permutations = 0;  ///< Retrainings with the labels shuffled within site.
    std::vector<SweepAxis> axes;
    std::vector<SweepAxis> search;  ///< What `tune` tries, if not the usual grid.
    bool rivals = true;             ///< Also fit the linear model and the covariates, for an evaluation's verdict.

    bool isSweep() const { return !axes.empty(); }
    bool isLearningCurve() const { return axes.size() == 1 && axes.front().parameter == kTrainingShare; }
    bool operator==(const StudyPlan&) const = default;

    void fields(auto& field) {
        field("methods", methods);
        field("overrides", overrides);
        field("split", split, SplitScheme::Site);
        field("repeats", repeats);
        field("testFraction", testFraction);
        field("folds", folds);
        field("seed", seed);
        field("tune", tune);
        field("permutations", permutations);
        field("axes", axes);
        field("search", search);
        field("rivals", rivals);
    }
};

/// The sweep that shows what more people would buy.
StudyPlan learningCurveOf(StudyPlan plan);

/// Throws UsageError if the plan suits no cohort.
void checkPlan(const StudyPlan& plan);

/// The options that give this plan again.
std::vector<std::string> planArguments(const StudyPlan& plan);

}  // namespace cohortex
