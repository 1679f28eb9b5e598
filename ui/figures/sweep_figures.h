#pragma once

#include "engine/analysis/communities/replication_sweep.h"
#include "engine/analysis/study/study_result.h"
#include "ui/figures/figure.h"

namespace cohortex {

enum class SweepStyle { Curves, Bars, HeatMap };

struct SweepFigure {
    Figure figure;

    /// What a click means: [series][point], or a heat map's [row][column], as indices into StudyResult::methods.
    std::vector<std::vector<int>> entries;
};

struct SweepView {
    SweepStyle style = SweepStyle::Curves;
    std::optional<Metric> metric;  ///< Empty for the main one in validation.
    std::string method;            ///< With two or more axes, the one method that is drawn.

    /// If not null, its `measure` is drawn in place of the metric. It is the same for every method.
    const ReplicationSweep* replication = nullptr;
    int measure = kReliability;
};

/// The first axis runs along x. With one axis there is a series for each method; with more, one for each combination
/// of the others. Unfinished cells are gaps, and the best cell by validation is marked.
SweepFigure sweepFigure(const StudyResult& sweep, const SweepView& view);

/// The name of the score by which the best cell is chosen.
QString validationTitle(const Target& target);

/// The style that suits the sweep's axes.
SweepStyle usualSweepStyle(const StudyPlan& plan);

/// All methods in the usual style: one figure for one axis, else one for each method.
std::vector<Figure> sweepFigures(const StudyResult& sweep, Metric metric);

}  // namespace cohortex
