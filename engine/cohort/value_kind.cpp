#include "engine/cohort/value_kind.h"

#include "engine/cohort/visits.h"

namespace cohortex {

ValueKind valueKind(const Cohort& cohort) {
    if (analysesChange(cohort)) {
        return ValueKind::Changes;
    }
    return cohort.correlations ? ValueKind::Correlations : ValueKind::Weights;
}

}  // namespace cohortex
