#pragma once

#include "engine/analysis/explanation/explanation.h"
#include "engine/analysis/findings/findings.h"
#include "engine/core/bibliography.h"

// The findings and the explanation in the words of a paper's methods section.
namespace cohortex {

/// Paragraphs on the model, the corrections and, if there are any, the graph measures.
Texts describeFindings(const Findings& findings, Bibliography& sources);

std::string describeExplanation(const Explanation& explanation, Bibliography& sources);

}  // namespace cohortex
