#pragma once

#include "engine/analysis/visits/retest.h"
#include "engine/analysis/visits/usual_change.h"
#include "engine/store/output.h"

namespace cohortex {

/// flow.csv, retest.csv, reliability.csv, changes.csv and communities.csv.
NamedFiles visitTables(const Retest& retest, const UsualChange& usual);

}  // namespace cohortex
