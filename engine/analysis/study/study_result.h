#pragma once

#include "engine/analysis/statistics/verdict_point.h"
#include "engine/analysis/study/outcome.h"
#include "engine/analysis/study/splits.h"

namespace cohortex {

/// Empty if no split has a curve. The band is one deviation between splits to either side.
struct RocBand {
    std::vector<double> falsePositiveRate;
    std::vector<double> mean;
    std::vector<double> low;
    std::vector<double> high;
};

struct SiteResult {
    std::string site;
    int subjects = 0;  ///< Tested at least once.
    PerMetric<Estimate> metrics;
};

/// The main metric of one measure by itself, on the same people and splits.
struct MeasureResult {
    std::string measure;
    Estimate alone;
    Estimate gain;            ///< Of all measures together over this one.
    double share = kUnknown;  ///< Of the weight, as a mean over the splits.
};

struct MethodSummary {
    int finishedSplits = 0;
    PerMetric<Estimate> metrics;  ///< The target's main metric has the permutation test's p-value.
    double validationMetric = kUnknown;
    double addedEdges = 0;  ///< By the walks; the mean over splits.
    double graphEdges = 0;
    RocBand pairRoc;
    RocBand subjectRoc;
    PairHistogram pairHistogram;              ///< Summed over splits.
    std::vector<std::vector<int>> confusion;  ///< [true group][predicted group], summed over splits.
    std::vector<SiteResult> sites;            ///< Empty for one site, and in a sweep.
    std::vector<MeasureResult> measures;      ///< Empty unless several are combined, and in a sweep.

    /// The one that did best alone, or null.
    const MeasureResult* bestMeasure() const;
};

/// One method in one cell, on every split.
struct MethodResult {
    std::string method;
    Cell cell;
    bool rival = false;                   ///< Not asked for, but fitted for the verdict.
    Settings settings;                    ///< Every parameter that the method heeds.
    std::vector<OutcomePtr> outcomes;     ///< One for each split, with its learning curves; null until it has finished.
    std::vector<double> permutedMetrics;  ///< The mean main metric of each finished permutation.
    MethodSummary summary;

    /// Null in a sweep, and until the first split has finished.
    const SimilarityView* view() const;
};

/// The first method less the second, on the same people.
struct MethodDifference {
    std::string first;
    std::string second;
    PerMetric<Estimate> difference;
};

/// Whether the judged method is better than chance within site, tells anything given the covariates, and is better
/// than the linear model.
struct Answers {
    Answer chance = Answer::Unknown;
    Answer covariates = Answer::Unknown;
    Answer linear = Answer::Unknown;
    Answer measures = Answer::Unknown;  ///< Whether they tell more together than the best alone.
};

/// An evaluation or a sweep, ready to be drawn. It needs nothing of the cohort's files.
struct StudyResult {
    std::string version;      ///< Of the program that computed it.
    std::string numerics;     ///< See currentNumerics().
    bool tiedFilters = true;  ///< Whether its linear networks shared one matrix between their filters.
    RosterPtr roster;
    StudyPlan plan;
    std::vector<Split> splits;
    std::vector<MethodResult> methods;  ///< Cell by cell, in the plan's order; rivals come last.

    // What summarise() adds.
    std::vector<MethodDifference> comparisons;  ///< Of an evaluation: each method asked for against each later one.
    Answers answers;                            ///< Of an evaluation.
    Estimate
        doublingGain;  ///< Of a learning curve: what its last doubling of the training set added to the main metric.
    int best = -1;     ///< Of a sweep: the entry with the highest validation AUC, or -1.
    bool withinNoise = false;        ///< Of a sweep: no entry differs from the mean of all by more than chance allows.
    std::string verdict;             ///< One plain sentence, to stand above the results.
    std::string measuresVerdict;     ///< Another, if several measures are combined.
    std::vector<std::string> notes;  ///< Cautions, to stand below the verdict.

    /// Null if there is none.
    const MethodResult* find(const std::string& method, const Cell& cell = {}) const;
    bool finished() const;

    /// The words after `cohortex` that repeat it, all but --out.
    std::vector<std::string> arguments(Naming naming = Naming::Identified) const;
};

using StudyResultPtr = std::shared_ptr<const StudyResult>;

/// Each subject's mean score over the splits that tested them, for the positive group; NaN if none did.
std::vector<double> heldOutScores(const StudyResult& study, const MethodResult& entry);

/// Fills in every summary from the outcomes that are there.
StudyResultPtr summarise(StudyResult result);

Record toRecord(const StudyResult& result);

/// Throws Error if the record is damaged.
StudyResultPtr restoreStudy(const Record& record);

}  // namespace cohortex
