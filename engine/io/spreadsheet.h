#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cohortex {

struct Sheet {
    std::string name;

    /// rows[r][c] is the cell in the spreadsheet's row r + 1 and column c + 1; a row ends at its last filled cell.
    /// Numbers have a decimal point, a formula gives its stored result, and an error such as #N/A is empty.
    /// A date is written as 2020-12-31.
    std::vector<std::vector<std::string>> rows;
};

/// The visible sheets of an .xlsx workbook that hold anything, in the order of their tabs.
/// Throws Error naming the file and the cause, also if there is no such sheet.
std::vector<Sheet> readSpreadsheet(const std::filesystem::path& path);

}  // namespace cohortex
