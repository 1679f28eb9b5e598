#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cohortex {

/// What a file's headers tell of a variable of numbers, or of cells of numbers.
struct Outline {
    using Shape = std::vector<std::size_t>;

    std::string name;
    Shape shape;
    bool holdsCells = false;
    std::vector<Shape> cells;
};

/// Throws Error with the shape and the limit if the variable that would be the scans is over a limit.
/// One that is over a limit passes if another could be the scans, since the importer may be told to take that one.
void requireScansWithinLimits(const std::vector<Outline>& variables);

}  // namespace cohortex
