#pragma once

#include "engine/core/table.h"

#include <string>
#include <string_view>
#include <vector>

namespace cohortex {

/// Writes a table as UTF-8 CSV row by row, for those too long to be held as cells. Users' text stays text when a
/// spreadsheet opens it, and a number that is not finite leaves its cell empty. An estimate takes three columns: KEY,
/// KEY_low and KEY_high. A simulated table ends with a column "data" that says so.
class CsvStream {
public:
    /// Starts with the rows that the table has.
    explicit CsvStream(const Table& table);

    void add(const std::vector<TableCell>& row);
    std::string finish() &&;

private:
    void writeHeader(const std::vector<TableCell>& firstRow);
    void endLine(std::string_view mark);

    std::vector<TableColumn> columns_;
    bool simulated_;
    std::string text_;
};

std::string csvText(const Table& table);

}  // namespace cohortex
