#include "engine/cohort/value_kind.h"

#include "engine/cohort/visits.h"

#include <ranges>

namespace cohortex {

ValueKind valueKind(const Cohort& cohort, std::span<const Observation> scans) {
    constexpr int kScansLookedAt = 16;
    // Harmonising the sites can push a few weights below 0.
    constexpr double kMostNegative = 0.05;
    if (cohort.correlations) {
        return ValueKind::Correlations;
    }
    double negative = 0;
    double positive = 0;
    for (const Observation& one : scans | std::views::take(kScansLookedAt)) {
        negative += static_cast<double>((one.scan->connectivity.array() < 0).count());
        positive += static_cast<double>((one.scan->connectivity.array() > 0).count());
    }
    return negative < kMostNegative * positive && !analysesChange(cohort) ? ValueKind::Weights : ValueKind::Signed;
}

ValueKind valueKind(const Cohort& cohort) {
    return cohort.correlations ? ValueKind::Correlations
                               : valueKind(cohort, convertAll(cohort.subjects, &Subject::observation));
}

}  // namespace cohortex
