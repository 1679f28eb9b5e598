#pragma once

#include "engine/io/text/delimited_text.h"

namespace cohortex {

struct ListedEdge {
    std::string from;
    std::string to;
    double weight = 1;
};

/// The edges, if each row is a different pair of regions and perhaps a weight; else nothing. Regions are whole numbers
/// or names. Throws Error naming the line if a list that is `expected` has another row.
std::optional<std::vector<ListedEdge>> readEdgeList(const DelimitedText& text, bool expected);

}  // namespace cohortex
