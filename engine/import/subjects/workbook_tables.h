#pragma once

#include "engine/cohort/recipe.h"
#include "engine/io/text/column_table.h"

// A subject table that is spread over the sheets of a workbook.
namespace cohortex {

/// The name of the table that the sheets for each visit make together.
constexpr const char* kSheetsOfVisits = "the sheets of the visits";

/// The sheet that was asked for; or all that have IDs, if each lists other people or another visit; or the only one
/// with a column of groups. Nothing if none has one, or if the file is no workbook.
std::optional<ColumnTable> tableOfWorkbook(const std::filesystem::path& file, const std::string& keyword,
                                           const Recipe& recipe);

/// The sheets that have a column of IDs, each named after itself, and those of visits as one. None if the file has only
/// one sheet.
std::vector<ColumnTable> sheetsOfPeople(const std::filesystem::path& file, const Recipe& recipe);

}  // namespace cohortex
