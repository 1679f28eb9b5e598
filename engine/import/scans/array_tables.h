#pragma once

#include "engine/io/array_file.h"
#include "engine/io/text/column_table.h"

// The subject table that lies among a file's variables.
namespace cohortex {

/// A column for each variable that has a value for each scan; nothing if there is none.
std::optional<ColumnTable> tableOfArrays(const std::vector<NamedArray>& arrays, const std::filesystem::path& file,
                                         std::size_t scans);

/// Of a table that fits one of several stacks by its length, the columns that are that stack's: "age_controls" is the
/// column "age" of "fc_controls", and none of "fc_patients".
std::optional<ColumnTable> tableOfStack(std::optional<ColumnTable> table, const NamedArray& stack,
                                        const std::vector<const NamedArray*>& stacks);

}  // namespace cohortex
