#pragma once

#include "engine/cohort/scan.h"

#include <span>

namespace cohortex {

struct Cohort;

/// What a cohort's matrices hold. Weights are counts, FA, coherence and the like. Statistics and changes are signed.
enum class ValueKind { Correlations, Weights, Signed };

/// Going by the first few of these scans of the cohort, or of its own.
ValueKind valueKind(const Cohort& cohort, std::span<const Observation> scans);
ValueKind valueKind(const Cohort& cohort);

}  // namespace cohortex
