#pragma once

namespace cohortex {

struct Cohort;

/// What a cohort's matrices hold. Weights are counts, FA, coherence and all else that is no correlation.
enum class ValueKind { Correlations, Weights, Changes };

ValueKind valueKind(const Cohort& cohort);

}  // namespace cohortex
