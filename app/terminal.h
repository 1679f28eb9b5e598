#pragma once

#include "engine/core/job.h"

#include <string>
#include <string_view>
#include <vector>

// Any thread may call these. Each clears the progress bar before it writes.
namespace cohortex {

/// A line of results, on standard output.
void printLine(std::string_view text = {});

/// Rows in aligned columns, on standard output. A column whose cells below the first row start with a number is
/// aligned right.
void printTable(const std::vector<std::vector<std::string>>& rows);

/// A number for a table, or a dash for NaN.
std::string decimalText(double value, int decimals);

/// "Note: text", on standard error.
void printNote(std::string_view text);

/// "cohortex: text", on standard error.
void printFailure(std::string_view text);

/// Draws the bar on standard error, if that is a terminal.
void showProgress(const Progress& progress);

void clearProgress();

}  // namespace cohortex
