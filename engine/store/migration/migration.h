#pragma once

#include "engine/core/record.h"

#include <functional>

// The one place that knows older formats. Everything else reads every field that it writes, so any change of a stored
// type needs a step here, and a fixture in the tests.
namespace cohortex {

class Database;
class ResultStore;
struct Work;

constexpr int kStoredFormat = 3;

enum class Stored { Scan, Cohort, Study, Model, Work, Analyses };

/// Finds the record of a project's cohort by its key.
using CohortRows = std::function<Record(const std::string& key)>;

Record withFormat(Record record);

/// The record in today's format. Throws Error if it is from a newer release.
Record upgraded(Stored kind, Record record, const CohortRows& cohorts = {});

/// Brings a project's tables up to date, inside the caller's transaction. Each row keeps its own format.
void upgradeTables(Database& database);

/// Hands `to` the communities and explanations of the work that `from` holds under the keys of format 2, in today's
/// form and under today's keys. They are sought under the numerics of the work's runs, and under `numerics`.
void upgradeAnalyses(const Work& work, ResultStore& from, ResultStore& to, const Texts& numerics = {});

}  // namespace cohortex
