#pragma once

#include "engine/io/text/delimited_text.h"

namespace cohortex {

struct ListedEdge {
    std::string from;
    std::string to;
    std::vector<double> weights;  ///< None in a binary list.
};

struct EdgeList {
    std::vector<ListedEdge> edges;
    std::vector<std::string> weightNames;  ///< Only if there are several.
};

/// The edges, if each row is a different pair of regions and perhaps a weight, or several under a header; else
/// nothing. Regions are whole numbers or names. Throws Error naming the line if a list that is `expected`, or has a
/// header, has another row.
std::optional<EdgeList> readEdgeList(const DelimitedText& text, bool expected);

}  // namespace cohortex
