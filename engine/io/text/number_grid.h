#pragma once

#include "engine/io/text/delimited_text.h"

#include <Eigen/Core>
#include <string>
#include <vector>

namespace cohortex {

/// A block of numbers, apart from the names above and beside it.
struct NumberGrid {
    Eigen::MatrixXd values;                ///< NaN where a cell is blank or "n/a".
    std::vector<std::string> columnNames;  ///< Empty if there are none. A numeric label keeps its '#'.
    std::vector<std::string> rowNames;
    std::vector<std::string> notes;  ///< What was not taken for data, as phrases such as "a column of text is ignored".
};

/// Titles, a header (also of numbers) and an index column are never taken for data.
/// Throws Error naming the file, line and column of a ragged row or of text in a number's place, or the limit
/// that the grid is over.
NumberGrid readNumberGrid(const DelimitedText& text);

}  // namespace cohortex
