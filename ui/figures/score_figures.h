#pragma once

#include "engine/analysis/prediction/validation.h"
#include "engine/cohort/variables.h"
#include "ui/figures/figure.h"

namespace cohortex {

// What a model said of each person, against what is known of them.

/// For a score: predicted against observed.
Figure predictionFigure(const StudyResult& result, const MethodResult& method);

/// The held-out score against a variable of the same cohort, by group.
Figure scoreAgainstFigure(const StudyResult& result, const MethodResult& method, const Variable& variable);

Figure calibrationFigure(const Validation& validation);

/// People in a few classes, for colouring: a variable's own, or a measure's quarters.
struct Colouring {
    QStringList names;
    std::vector<int> classes;  ///< For each subject.

    static Colouring byTarget(const Target& target);
    static Colouring by(const Variable& variable);
};

}  // namespace cohortex
