#pragma once

#include "engine/analysis/findings/findings.h"
#include "engine/store/output.h"

// What `findings` writes, the page lists and the report prints. Components are numbered from 1.
namespace cohortex {

/// The results must all be connections, all pairs of networks, all regions, or all graph measures. People see the
/// p-value of the request's correction, and files hold every one.
Table findingsTable(const Findings& findings, const std::vector<FindingId>& results);

/// The first `most` of a level, the strongest first.
std::vector<FindingId> strongestResults(const Findings& findings, FindingLevel level, std::size_t most);

Table componentsTable(const Findings& findings);

/// Each file's name, and what makes its contents.
std::map<std::string, std::function<std::string()>> findingsFiles(const FindingsPtr& findings);

}  // namespace cohortex
