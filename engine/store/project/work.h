#pragma once

#include "engine/analysis/study_result.h"
#include "engine/cohort/selection.h"

#include <QDateTime>

namespace cohortex {

struct SavedModel;

/// A finished evaluation or sweep.
struct Run {
    int number = 0;  ///< From 1, in the order of finishing.
    QDateTime finished;
    CohortPtr cohort;  ///< As it was analysed; null if the result came without its scans.
    StudyResultPtr result;
};

using RunPtr = std::shared_ptr<const Run>;

/// All that a project keeps, but for the outcomes of single fits.
struct Work {
    CohortPtr imported;  ///< As it was opened; null if there are only results that came without their scans.
    CohortPtr grouped;   ///< The same pointer, until the user takes the groups from elsewhere.
    Selection selection;
    StudyPlan plan;  ///< Of the Train page; it has no axes.
    std::vector<RunPtr> runs;
    std::vector<std::shared_ptr<const SavedModel>> models;  ///< For new people; the latest comes last.

    /// Of the cohort; empty if there is no work.
    std::string name() const {
        if (!imported && runs.empty()) {
            return {};
        }
        const std::string& given = imported ? imported->name : runs.front()->result->roster->name;
        return given.empty() ? "Cohort" : given;
    }
};

}  // namespace cohortex
