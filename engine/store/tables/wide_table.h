#pragma once

#include "engine/analysis/findings/measures.h"
#include "engine/core/table.h"

namespace cohortex {

/// For a statistics package: a row for each person and visit, with the subject table's columns, mean connectivity, the
/// pairs of networks, the whole brain's graph measures if `graphs` is not null, and each connection of the focus.
/// Nothing is adjusted, and runs are averaged. Throws as BrainMeasures does.
Table wideTable(const CohortPtr& cohort, TestedValues values, const ConnectionFocus& focus,
                const std::shared_ptr<const GraphValues>& graphs);

}  // namespace cohortex
