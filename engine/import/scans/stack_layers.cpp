#include "engine/import/scans/stack_layers.h"

#include "engine/core/limits.h"
#include "engine/import/decision.h"
#include "engine/import/scans/edge_layout.h"

#include <cmath>

namespace cohortex {
namespace {

using Lengths = std::vector<std::size_t>;
/// A scan's rows and columns. They are the same axis for a row of edges.
using ScanAxes = std::array<int, 2>;

/// A scan, with its place along each of the axes that count scans.
struct PlacedSlice {
    Lengths place;
    decltype(StackLayer::Slice::read) read;
};

Lengths longAxes(Lengths shape) {
    std::erase(shape, 1);
    return shape;
}

std::size_t productOf(const Lengths& lengths) {
    return std::reduce(lengths.begin(), lengths.end(), std::size_t{1}, std::multiplies());
}

Lengths placeOfIndex(std::size_t index, Lengths lengths) {
    std::for_each(lengths.rbegin(), lengths.rend(),
                  [&](auto& length) { index /= std::exchange(length, index % length); });
    return lengths;
}

std::vector<int> countingAxes(const Lengths& axes, const ScanAxes& scan) {
    return indicesWhere(std::ssize(axes), [&](int axis) { return !contains(scan, axis); });
}

Eigen::MatrixXd sliceAt(const NamedArray& array, const ScanAxes& scan, const Lengths& place) {
    using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
    const Lengths axes = axesOf(array);
    const auto step = [&](int axis) { return productOf({axes.begin() + axis + 1, axes.end()}); };
    const Lengths steps = convertAll(countingAxes(axes, scan), step);
    const double* first = &array.values[std::inner_product(place.begin(), place.end(), steps.begin(), std::size_t{0})];
    return Eigen::Map<const Eigen::MatrixXd, 0, Strides>(first, scan[0] == scan[1] ? 1 : axes[scan[0]], axes[scan[1]],
                                                         Strides(step(scan[1]), step(scan[0])));
}

/// The first of the axes that count scans, or the last, as an answer to the question.
Ambiguity::Choice choiceOfAxis(bool first, const Lengths& counts) {
    return {first ? "first" : "last", fmt::format("{} subjects", first ? counts.front() : counts.back())};
}

std::string openAxisFinding(const NamedArray& stack, const std::string& file) {
    return fmt::format("{} holds an array of {}, and no subject table tells which axis counts the subjects.", file,
                       shapeText(stack));
}

ScanAxes scanAxesOf(const NamedArray& array, const AxisEvidence& evidence, const std::string& file,
                    bool inCell = false) {
    const Lengths axes = axesOf(array);
    const int last = static_cast<int>(axes.size()) - 1;
    if (evidence.rowsOfEdges) {
        const auto longest = static_cast<int>(std::ranges::max_element(axes) - axes.begin());
        return {longest, longest};
    }
    const auto countsOf = [&](const ScanAxes& scan) { return itemsAt(axes, countingAxes(axes, scan)); };
    std::vector<Decision<ScanAxes>::Option> options;
    for (int rows = last - 1; rows >= 0; --rows) {
        for (int columns = last; columns > rows; --columns) {
            options.push_back({{rows, columns}, choiceOfAxis(rows > 0, countsOf({rows, columns}))});
        }
    }
    Decision<ScanAxes> decision("stack-axis", options);
    const auto isSquare = [&](const ScanAxes& scan) { return axes[scan[0]] == axes[scan[1]]; };
    const auto isAtEnd = [&](const ScanAxes& scan, std::optional<StackAxis> people) {
        return (people != StackAxis::Last && scan[0] == last - 1) || (people != StackAxis::First && scan[1] == 1);
    };
    const auto isSymmetric = [&](const ScanAxes& scan) {
        // Away from the diagonal, should the other axes be the regions.
        Lengths place = convertAll(countsOf(scan), [](std::size_t count) { return count / 2; });
        place.back() -= place.size() > 1 ? 1 : 0;
        const Eigen::MatrixXd slice = isSquare(scan) ? sliceAt(array, scan, place) : Eigen::MatrixXd();
        return (slice.array().abs() > 0).any() && isFlatMatrix(std::span(slice.data(), slice.size()));
    };
    // With further axes, the option is first of all about which of those counts the people.
    if (last > 2 || inCell || !evidence.asked) {
        decision.keepIf(isSymmetric, "their symmetry");
    }
    decision.keepIf([&](const ScanAxes& scan) { return evidence.asked && isAtEnd(scan, evidence.asked); },
                    "the options");
    decision.keepIf(
        [&](const ScanAxes& scan) {
            return std::ranges::any_of(countsOf(scan),
                                       [&](std::size_t count) { return evidence.people.contains(count); });
        },
        "the number of people");
    decision.keepIf([&](const ScanAxes& scan) { return isAtEnd(scan, std::nullopt); }, "the usual orders");
    decision.keepIf(isSquare, "their being square");
    return decision.take(openAxisFinding(array, file));
}

std::vector<PlacedSlice> slicesOfNumbers(const NamedArray& array, const ScanAxes& scan, const std::string& file) {
    const Lengths counts = itemsAt(axesOf(array), countingAxes(axesOf(array), scan));
    requireSubjectLimit(productOf(counts), file);
    return convertAll(indicesBelow(static_cast<std::ptrdiff_t>(productOf(counts))), [&](int index) {
        const Lengths place = placeOfIndex(index, counts);
        return PlacedSlice{place, [&array, scan, place](const std::string&) { return sliceAt(array, scan, place); }};
    });
}

/// An empty cell is a scan that is all missing, so that the others keep their places.
std::vector<PlacedSlice> slicesOfCells(const NamedArray& stack, const AxisEvidence& evidence, const std::string& file) {
    const NamedArray& model =
        *std::ranges::max_element(stack.cells, {}, [](const NamedArray& cell) { return axesOf(cell).size(); });
    const auto inner = axesOf(model).size() > 2 ? std::optional(scanAxesOf(model, evidence, file, true)) : std::nullopt;
    std::vector<PlacedSlice> slices;
    for (std::size_t index = 0; index < stack.cells.size(); ++index) {
        const bool empty = stack.cells[index].values.empty() && stack.cells[index].cells.empty();
        const NamedArray& cell = empty ? model : stack.cells[index];
        const auto whole = [&cell](const std::string& origin) { return matrixOf(cell, origin); };
        if (inner && axesOf(cell).size() != axesOf(model).size()) {
            throw Error("{} has cells of {} and of {}, which are not of one kind.", file, shapeText(model),
                        shapeText(cell));
        }
        for (const PlacedSlice& slice :
             inner ? slicesOfNumbers(cell, *inner, file) : std::vector{PlacedSlice{{}, whole}}) {
            PlacedSlice& placed = slices.emplace_back(placeOfIndex(index, longAxes(stack.shape)), slice.read);
            append(placed.place, slice.place);
            if (empty) {
                placed.read = [read = slice.read](const std::string& origin) { return (read(origin) * NAN).eval(); };
            }
        }
        requireSubjectLimit(slices.size(), file);
    }
    return slices;
}

int axisOfPeople(const Lengths& counts, const AxisEvidence& evidence, const std::string& finding) {
    const int last = static_cast<int>(counts.size()) - 1;
    Decision<int> people("stack-axis", convertAll(indicesBelow(last + 1), [&](int axis) {
                             return Decision<int>::Option{axis, choiceOfAxis(axis == 0, counts)};
                         }));
    people.keepIf([&](int axis) { return evidence.asked && axis == (evidence.asked == StackAxis::First ? 0 : last); },
                  "the options");
    people.keepIf([&](int axis) { return evidence.people.contains(counts[axis]); }, "the number of people");
    people.keepIf([&](int axis) { return axis == 0 || axis == last; }, "the usual orders");
    return people.take(finding);
}

}  // namespace

std::vector<std::size_t> axesOf(const NamedArray& array) {
    return array.values.empty() ? Lengths() : longAxes(array.shape);
}

std::string shapeText(const NamedArray& array) {
    return array.cells.empty() ? fmt::format("{}", fmt::join(array.shape, " x "))
                               : fmt::format("{} cells of {}", array.cells.size(), shapeText(array.cells.front()));
}

Eigen::MatrixXd matrixOf(const NamedArray& array, const std::string& origin) {
    const int count = static_cast<int>(axesOf(array).size());
    if (count == 0 || count > 2) {
        throw Error("{} holds {} where one scan's matrix or time series should be.", origin,
                    count == 0 && array.cells.empty() ? "no numbers" : "an array of " + shapeText(array));
    }
    return sliceAt(array, {0, count - 1}, {});
}

std::vector<StackLayer> layersOf(const NamedArray& stack, const AxisEvidence& evidence, const std::string& file) {
    const std::vector<PlacedSlice> slices = stack.cells.empty()
                                                ? slicesOfNumbers(stack, scanAxesOf(stack, evidence, file), file)
                                                : slicesOfCells(stack, evidence, file);
    const Lengths counts = convertAll(slices.back().place, [](std::size_t place) { return place + 1; });
    const int people = evidence.listed ? 0 : axisOfPeople(counts, evidence, openAxisFinding(stack, file));
    const auto nameOfLayer = [&](int slice) {
        Texts parts;
        for (const int axis : countingAxes(counts, {people, people})) {
            const std::size_t place = slices[slice].place[axis];
            const auto names = evidence.names.find(counts[axis]);
            parts.push_back(names != evidence.names.end() && place < counts[axis] ? names->second[place]
                                                                                  : std::to_string(place + 1));
        }
        return evidence.listed ? "" : fmt::to_string(fmt::join(parts, "/"));
    };
    return convertAll(groupedBy(indicesBelow(std::ssize(slices)), nameOfLayer), [&](const std::vector<int>& own) {
        if (!evidence.listed && slices[own.back()].place[people] + 1 != own.size()) {
            throw Error("The subjects' cells in {} hold different numbers of scans. A scan list can say whose each is.",
                        file);
        }
        return StackLayer{nameOfLayer(own.front()),
                          convertAll(own, [&](int slice) { return StackLayer::Slice{slice + 1, slices[slice].read}; })};
    });
}

}  // namespace cohortex
