#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// The end of the colour scale of a deviation: near where correction begins to flag.
constexpr float kDeviationScale = 4;

/// The person's score among those of the training subjects, by group.
Figure standingFigure(const Assessor& assessor, const Assessment& person);

/// Empty if there is no reference group, or the regions have no networks.
Figure networkDeviationsFigure(const Assessor& assessor, const Assessment& person);

}  // namespace cohortex
