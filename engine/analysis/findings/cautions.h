#pragma once

#include "engine/analysis/findings/findings.h"

namespace cohortex {

/// Something that may explain a result, or limits the test. It names nobody.
struct FindingsCaution {
    std::string text;
    Texts remedies;  ///< The names of variables to adjust for, if that would answer it.
};

std::vector<FindingsCaution> findingsCautions(const Findings& findings);

Texts remediesOf(const std::vector<FindingsCaution>& cautions);

/// The findings' request, adjusted for one more variable.
FindingsRequest alsoAdjustedFor(const Findings& findings, const std::string& name);

}  // namespace cohortex
