#pragma once

#include "engine/analysis/findings/people_behind.h"
#include "engine/analysis/visits/retest.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// Each person's values joined in the order of the visits, and each group's means. Empty unless a change is analysed.
Figure visitsFigure(const Findings& findings, const PeopleBehind& people, FindingId id, bool identify);

/// How the connections' intraclass correlations are distributed.
Figure retestHistogram(const Retest& retest);

/// Those of the pairs of networks; empty if the regions have none.
Figure retestNetworksFigure(const Retest& retest);

}  // namespace cohortex
