#pragma once

#include "engine/core/table.h"

#include <string>
#include <string_view>
#include <vector>

namespace cohortex {

/// Builds UTF-8 CSV in which users' text stays text when a spreadsheet opens it.
class CsvWriter {
public:
    /// With `simulated`, every row ends with a column "data" that says so.
    explicit CsvWriter(const std::vector<std::string>& header, bool simulated = false);

    CsvWriter& text(std::string_view value);

    /// A number that is not finite leaves the cell empty.
    CsvWriter& number(double value);
    void endRow();

    const std::string& contents() const { return contents_; }

private:
    void startCell();

    std::string contents_;
    bool rowStarted_ = false;
    bool headerEnded_ = false;
    bool simulated_;
};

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
