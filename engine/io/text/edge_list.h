#pragma once

#include "engine/io/text/column_table.h"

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

struct EdgeListsOfScans {
    ColumnTable scans;  ///< The columns that have one value for each scan, and the line on which it begins.
    std::vector<EdgeList> lists;
};

/// A long table, whose header names two ends and a column of IDs that recur; else nothing. A scan's rows agree in the
/// ID, the visit, the run and every column of text. Throws Error naming the line of a row that is no edge or repeats
/// one.
std::optional<EdgeListsOfScans> readEdgeListsOfScans(const DelimitedText& text);

}  // namespace cohortex
