#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/value_kind.h"
#include "engine/core/memo.h"

#include <span>

namespace cohortex {

class ScanProducts;

/// People to be scored, without their labels. Copies share what models derive from the scans (tangent projections,
/// scaling), so hand the same sample to every method and cell of a split, and drop it when the split is done.
struct Sample {
    std::vector<Observation> observations;
    std::shared_ptr<Memo> derived = std::make_shared<Memo>();
    std::vector<Sample> otherMeasures;  ///< The same people, with their scans of each further measure.

    int size() const { return static_cast<int>(observations.size()); }
    void add(const Subject& subject);
    /// Counted from 0, which is this sample's own.
    const Sample& ofMeasure(int measure) const { return measure == 0 ? *this : otherMeasures[measure - 1]; }
};

/// From a standardised score back to its own units.
struct ScoreScale {
    double mean = 0;
    double deviation = 1;

    void fields(auto& field) {
        field("mean", mean);
        field("deviation", deviation);
    }
};

/// What a fit needs to know of a further measure, beside its scans.
struct MeasureTraits {
    ValueKind values = ValueKind::Correlations;
    std::shared_ptr<const Atlas> atlas;
    std::shared_ptr<const ScanProducts> products;
};

/// All that fitting is handed. What `sample` shares never depends on `groups`, so a copy may have them shuffled.
struct TrainingSet {
    Sample sample;
    std::vector<int> groups;
    std::vector<int> units;  ///< Subjects with one number are never parted by a validation split.
    int groupCount = 0;
    ValueKind values = ValueKind::Correlations;
    std::shared_ptr<const Atlas> atlas;
    std::shared_ptr<const ScanProducts> products;  ///< May be null.

    RowVector scores;  ///< Standardised; empty if the target is groups.
    ScoreScale scale;
    std::vector<MeasureTraits> otherMeasures;  ///< One for each of the sample's.

    int size() const { return sample.size(); }
    bool hasContinuousTarget() const { return scores.size() > 0; }
    /// Of a regression: the score, or a logit for each group.
    int outputCount() const { return hasContinuousTarget() ? 1 : groupCount; }
    /// The groups become the lower and upper half of these.
    void setScores(const std::vector<double>& values);

    /// The same people with one measure only, counted from 0.
    TrainingSet ofMeasure(int measure) const;
};

Sample makeSample(const Cohort& cohort, std::span<const int> subjects);

TrainingSet makeTrainingSet(const Cohort& cohort, std::span<const int> subjects);

}  // namespace cohortex
