#pragma once

#include "engine/io/text/delimited_text.h"

#include <string>
#include <vector>

namespace cohortex {

/// Cells under named columns, such as a subject table.
struct ColumnTable {
    std::string name;
    std::vector<std::string> columns;            ///< "1", "2"... if the file has no header.
    std::vector<std::vector<std::string>> rows;  ///< One cell per column, as the file spells it.
    std::vector<int> lines;                      ///< Of each row in the file.
    bool hasHeader = true;

    std::vector<std::string> column(int index) const;
};

/// The index of the header among the text's rows, below any titles or summary: the first that has a column named
/// `keyword`, else the first that is about as full as the rows below it.
int findHeaderRow(const DelimitedText& text, const std::string& keyword);

/// Trims a row to the header's width. Returns false for a row that is no record, such as a footnote; throws Error
/// naming the line of a ragged one.
bool fitToHeader(std::vector<std::string>& cells, std::size_t width, const DelimitedText& text, int line);

/// A table whose first row is all numbers has no header; nor has one whose `keyword` is a column's number.
/// Rows below a further header go by its names. Throws Error naming the file and the line of a ragged row.
ColumnTable readColumnTable(const DelimitedText& text, const std::string& keyword = {});

}  // namespace cohortex
