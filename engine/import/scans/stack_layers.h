#pragma once

#include "engine/cohort/recipe.h"
#include "engine/import/scans/raw_scan.h"
#include "engine/io/array_file.h"

#include <set>

// Which axes of an array are one scan's, which counts the people, and which count bands or visits.
namespace cohortex {

/// Without axes of length 1, and empty unless it holds numbers.
std::vector<std::size_t> axesOf(const NamedArray& array);

/// Such as "90 x 90" or "24 cells".
std::string shapeText(const NamedArray& array);

/// A vector is one row. Throws Error, which begins with `origin`, for an array of more axes or of none.
Eigen::MatrixXd matrixOf(const NamedArray& array, const std::string& origin);

/// What the options and the other variables tell about the axes.
struct AxisEvidence {
    std::optional<StackAxis> asked;
    bool rowsOfEdges = false;            ///< A scan lies along one axis.
    bool listed = false;                 ///< A scan list says whose each scan is, so no axis need count the people.
    std::set<std::size_t> people;        ///< How many a table, or a variable of IDs or groups, has.
    std::map<std::size_t, Texts> names;  ///< For the places along an axis of this length.
};

/// A scan for each person: the whole of a plain stack, or one band or visit of an array with further axes.
struct StackLayer {
    struct Slice {
        int index = 0;  ///< Among all the array's scans, from 1, with the last axis running fastest.
        std::function<Eigen::MatrixXd(const std::string& origin)> read;  ///< Refers to the array.
    };

    std::string name;  ///< Its places along the further axes, with slashes between them.
    std::vector<Slice> slices;
};

/// The axes of an array of cells count along with those of the cells' contents. Throws Ambiguity if the evidence leaves
/// them open.
std::vector<StackLayer> layersOf(const NamedArray& stack, const AxisEvidence& evidence, const std::string& file);

}  // namespace cohortex
