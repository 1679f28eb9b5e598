#include "engine/io/binary/outline.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/io/binary/numbers.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// In the order in which the importer prefers variables.
enum class Likeness { None, Vector, FewColumns, Scans };

/// Coordinates, for one, have no more.
constexpr std::size_t kFewColumns = 4;

Outline::Shape longAxes(Outline::Shape shape) {
    std::erase(shape, 1);
    return elementCount(shape) == 0 ? Outline::Shape() : shape;
}

Likeness likenessOf(const Outline& variable) {
    const Outline::Shape axes = longAxes(variable.shape);
    if (variable.holdsCells) {
        if (std::ranges::none_of(variable.cells, [](const auto& cell) { return longAxes(cell).size() == 2; })) {
            return Likeness::None;
        }
        return axes.empty() ? Likeness::Vector : Likeness::Scans;
    }
    switch (axes.size()) {
    case 1:
        return Likeness::Vector;
    case 2:
        return std::ranges::min(axes) > kFewColumns ? Likeness::Scans : Likeness::FewColumns;
    case 3:
        return Likeness::Scans;
    default:
        return Likeness::None;
    }
}

std::string shapeObjection(const Outline::Shape& shape) {
    const Outline::Shape axes = longAxes(shape);
    std::string excess;
    if (axes.size() == 3) {
        excess = stackExcess(axes[0], axes[1], axes[2]);
    } else if (axes.size() == 1 || axes.size() == 2) {
        excess = gridExcess(axes.size() == 1 ? 1 : axes.front(), axes.back());
    }
    return excess.empty() ? excess : fmt::format("{} values. That is {}", fmt::join(shape, " x "), excess);
}

/// Empty if the variable is within the limits.
std::string objectionTo(const Outline& variable) {
    if (!variable.holdsCells) {
        return shapeObjection(variable.shape);
    }
    for (const Outline::Shape& cell : variable.cells) {
        if (const std::string objection = shapeObjection(cell); !objection.empty()) {
            return "a cell of " + objection;
        }
    }
    return scanCountExcess(variable.cells.size());
}

}  // namespace

void requireScansWithinLimits(const std::vector<Outline>& variables) {
    Likeness bestWithin = Likeness::None;
    Likeness bestOver = Likeness::None;
    std::string refusal;
    for (const Outline& variable : variables) {
        const Likeness likeness = likenessOf(variable);
        if (const std::string objection = objectionTo(variable); objection.empty()) {
            bestWithin = std::max(bestWithin, likeness);
        } else if (likeness > bestOver) {
            bestOver = likeness;
            refusal = fmt::format("{} holds {}.", variable.name.empty() ? "It" : "Its variable '" + variable.name + "'",
                                  objection);
        }
    }
    if (bestOver > bestWithin) {
        throw Error("{}", refusal);
    }
}

}  // namespace cohortex
