#pragma once

#include "engine/core/job.h"
#include "engine/core/table.h"

#include <string>
#include <string_view>
#include <vector>

// Any thread may call these. Each clears the progress bar before it writes.
namespace cohortex {

/// A line of results, on standard output.
void printLine(std::string_view text = {});

/// In aligned columns, on standard output. Methods and the like go by the names that are typed.
void printTable(Table table, Uncertainty uncertainty = Uncertainty::Interval);

/// After an empty line, unless the table is empty.
void printTitled(const std::string& title, const Table& table, Uncertainty uncertainty = Uncertainty::Interval);

/// "Note: text", on standard error.
void printNote(std::string_view text);

/// "cohortex: text", on standard error.
void printFailure(std::string_view text);

/// Draws the bar on standard error, if that is a terminal.
void showProgress(const Progress& progress);

void clearProgress();

}  // namespace cohortex
