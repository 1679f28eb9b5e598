#pragma once

#include "engine/store/project/database.h"
#include "engine/store/project/work.h"

#include <map>
#include <set>

// How a piece of work is laid out in a project's tables; docs/file-formats.md describes it.
namespace cohortex {

/// The key of each stored object's row, by the object's address. Holding the objects keeps their addresses unique.
using RowKeys = std::map<std::shared_ptr<const void>, std::string>;

struct WorkSummary {
    std::string name;  ///< Of the cohort; empty if there is neither a cohort nor a run.
    int runs = 0;
    int fits = 0;
};

void createTables(Database& database);

/// Writes the objects that `stored` lacks and removes the rows that are left over. Call it in a transaction.
RowKeys writeWork(Database& database, const Work& work, const RowKeys& stored);

/// Fills `keys`. Throws DamagedFile.
Work readWork(Database& database, RowKeys& keys, const Job& job);

WorkSummary readSummary(Database& database);

void writeOutcome(Database& database, const Outcome& outcome);

/// Null if there is none, or a damaged one.
OutcomePtr readOutcome(Database& database, const std::string& key);

void removeOutcome(Database& database, const std::string& key);

using FitKeys = std::set<std::string>;

/// The fits that unfinished studies have taken from the project, and need in order to go on.
void writeReusedFits(Database& database, const FitKeys& keys);
FitKeys readReusedFits(Database& database);

/// Removes the oldest analyses if together they have grown too large.
void writeAnalysis(Database& database, const StoredAnalysis& analysis);
/// Null if there is none, or a damaged one.
StoredAnalysisPtr readAnalysis(Database& database, const std::string& key);
Texts analysisKeys(Database& database);

}  // namespace cohortex
