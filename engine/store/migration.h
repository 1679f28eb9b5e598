#pragma once

#include "engine/core/record.h"

#include <functional>

namespace cohortex {

// The one place that knows older formats. A record that only gains a field needs no new format: read the field with
// Record::getOr. Anything else raises kStoredFormat, and adds a step here and a fixture to the tests.

class Database;

constexpr int kStoredFormat = 2;

enum class Stored { Cohort, Study, Model, Work, Analyses };

/// Finds the record of a project's cohort by its key.
using CohortRows = std::function<Record(const std::string& key)>;

Record withFormat(Record record);

/// The record in today's format. Throws Error if it is from a newer release.
Record upgraded(Stored kind, Record record, const CohortRows& cohorts = {});

/// Brings a project's tables up to date, inside the caller's transaction. Each row keeps its own format.
void upgradeTables(Database& database);

}  // namespace cohortex
