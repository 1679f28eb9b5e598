#pragma once

#include "engine/analysis/study/study_result.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// The loss and the validation AUC by epoch, for each method on its first few splits.
class LearningCurves {
public:
    static constexpr int kMostSplits = 10;

    LearningCurves() = default;
    LearningCurves(std::vector<std::string> methods, bool simulated, const TargetKind& target);
    explicit LearningCurves(const StudyResult& result);

    void add(const std::string& method, int split, const EpochReport& report);

    Figure lossFigure() const;
    Figure validationFigure() const;

private:
    Figure figureOf(double EpochReport::* value) const;

    std::vector<std::string> methods_;
    bool simulated_ = false;
    const TargetKind* target_ = &TargetKind::of(false);
    std::map<std::string, std::map<int, std::vector<EpochReport>>> histories_;  ///< By method, then by split.
};

}  // namespace cohortex
