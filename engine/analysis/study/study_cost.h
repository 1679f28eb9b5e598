#pragma once

#include "engine/analysis/study/study_plan.h"
#include "engine/cohort/cohort.h"

namespace cohortex {

/// A rough forecast, from the sizes and from this computer's speed at matrix products.
struct StudyCost {
    double fits = 0;
    double seconds = 0;
    double bytes = 0;

    /// Such as "400 fits: about 6 minutes and 210.0 MB of memory".
    std::string text() const;
};

/// Reads no matrix. The first call times a few products, for some milliseconds. Throws UsageError for a wrong plan.
StudyCost estimateStudy(const Cohort& cohort, const StudyPlan& plan);

/// How many tasks may run at once, so that memory does not grow with the threads. Spare threads work inside them.
int concurrentTasks(const Cohort& cohort);

}  // namespace cohortex
