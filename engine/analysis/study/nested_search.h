#pragma once

#include "engine/analysis/study/splits.h"
#include "engine/model/inner_folds.h"
#include "engine/model/method.h"

namespace cohortex {

/// What the plan searches for a method: those parameters of the grid that it heeds and the user has not fixed.
std::vector<SweepAxis> searchGrid(const StudyPlan& plan, const Method& method);

/// A split's training subjects, with the roster's groups, which may be shuffled ones. It reads no other subject.
class TrainingSide {
public:
    /// The cohort and the roster must outlive it.
    TrainingSide(const Cohort& cohort, const Roster& roster, std::vector<int> subjects);

    struct TunedFit {
        Fit fit;
        Settings tuned;
    };

    /// Chooses a cell of `grid` by cross-validation, then fits on all the subjects. With `validate`, a method that
    /// holds nobody out gets its validation AUC from one more fit, on an inner fold.
    TunedFit fit(const Method& method, Settings settings, const std::vector<SweepAxis>& grid, bool validate,
                 const FitContext& context) const;

private:
    struct InnerFold {
        TrainingSet training;
        std::vector<int> subjects;
        Sample sample;
    };

    /// Whole units, stratified. A larger share holds every smaller one.
    std::vector<int> someSubjects(double share, Random random) const;
    /// Stratified by what the training subjects alone show: a score's halves are their own.
    std::vector<Split> innerSplits(Random random) const;
    TrainingSet trainingSet(const std::vector<int>& subjects) const;
    InnerFold innerFold(const Split& split) const;
    double innerMetric(const InnerFold& fold, const Method& method, const Settings& settings,
                       const FitContext& context) const;

    const Cohort& cohort_;
    const Roster& roster_;
    std::vector<int> subjects_;
    TrainingSet training_;
    mutable Memo shared_;
};

}  // namespace cohortex
