#include "engine/import/scans/array_scans.h"
#include "engine/core/limits.h"

#include "engine/cohort/columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/import/subjects/subject_table.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace cohortex {
namespace {

using Arrays = std::vector<NamedArray>;

/// So many matrices in one file are subjects, not measures of one subject.
constexpr std::size_t kFewestSubjectVariables = 6;

/// Without axes of length 1.
std::vector<std::size_t> axesOf(const NamedArray& array) {
    std::vector<std::size_t> axes = array.values.empty() ? std::vector<std::size_t>() : array.shape;
    std::erase(axes, 1);
    return axes;
}

const NamedArray* variableNamed(const Arrays& arrays, const std::string& name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? nullptr : &*found;
}

bool isStack(const NamedArray& array) {
    return axesOf(array).size() == 3 ||
           (array.cells.size() > 1 &&
            std::ranges::any_of(array.cells, [](const auto& cell) { return axesOf(cell).size() >= 2; }));
}

bool holdsPositions(const NamedArray& array) {
    return axesOf(array).size() == 2 && axesOf(array)[1] == 3 && mentions(array.name, "xyz|coord|cog|centr|mni");
}

std::string describe(const NamedArray& array) {
    return array.cells.empty() ? fmt::format("{}", fmt::join(array.shape, " x "))
                               : fmt::format("{} cells", array.cells.size());
}

/// The variables that may be meant: the one that was asked for, CONN's, or else those with the most axes.
std::vector<const NamedArray*> candidateVariables(const Arrays& arrays, const std::filesystem::path& file,
                                                  const Recipe& recipe) {
    if (const NamedArray* asked = variableNamed(arrays, recipe.source.variable);
        asked && !recipe.source.variable.empty()) {
        return {asked};
    }
    if (recipe.source.variable.empty() && variableNamed(arrays, "Z") && variableNamed(arrays, "names")) {
        return {variableNamed(arrays, "Z")};
    }
    const auto rank = [](const NamedArray& array) {
        const auto axes = axesOf(array);
        if (isStack(array)) {
            return 4;
        }
        if (axes.size() == 2 && !holdsPositions(array)) {
            return std::ranges::min(axes) > 4 ? 3 : 2;
        }
        return axes.size() == 1 && axes[0] > 2 ? 1 : 0;
    };
    std::vector<const NamedArray*> candidates;
    std::vector<std::string> listed;
    const int best = arrays.empty() ? 0 : rank(*std::ranges::max_element(arrays, {}, rank));
    for (const NamedArray& array : arrays) {
        listed.push_back(fmt::format("{} ({})", array.name.empty() ? "an array" : array.name, describe(array)));
        if (best > 0 && rank(array) == best) {
            candidates.push_back(&array);
        }
    }
    if (candidates.empty() || !recipe.source.variable.empty()) {
        throw Error("{} has no {}. It holds: {}.", utf8(file),
                    recipe.source.variable.empty() ? "matrix or time series"
                                                   : "variable '" + recipe.source.variable + "'",
                    listed.empty() ? "nothing" : shortList(listed, 12));
    }
    return candidates;
}

const NamedArray& onlyVariable(const std::vector<const NamedArray*>& candidates, const std::filesystem::path& file) {
    if (candidates.size() > 1) {
        std::vector<Ambiguity::Choice> choices;
        choices.reserve(candidates.size());
        for (const NamedArray* array : candidates) {
            choices.push_back({array->name, describe(*array)});
        }
        throw Ambiguity(fmt::format("{} has several variables that could be the scans.", utf8(file)), "variable",
                        choices);
    }
    return *candidates.front();
}

/// One matrix of an array; `step` values lie between its neighbouring cells.
Eigen::MatrixXd sliceOf(const double* first, Eigen::Index rows, Eigen::Index columns, Eigen::Index step = 1) {
    using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
    return Eigen::Map<const Eigen::MatrixXd, 0, Strides>(first, rows, columns, Strides(step, step * columns));
}

Eigen::MatrixXd wholeOf(const NamedArray& array, const std::string& origin) {
    const auto axes = axesOf(array);
    if (axes.empty() || axes.size() > 2) {
        throw Error("{} holds {} where one scan's matrix or time series should be.", origin,
                    axes.empty() && array.cells.empty() ? "no numbers" : "an array of " + describe(array));
    }
    return sliceOf(array.values.data(), axes.size() == 1 ? 1 : axes.front(), axes.back());
}

Eigen::MatrixXd stackSlice(const NamedArray& stack, bool subjectsFirst, std::size_t index) {
    const auto axes = axesOf(stack);
    return subjectsFirst ? sliceOf(&stack.values[index * axes[1] * axes[2]], axes[1], axes[2])
                         : sliceOf(&stack.values[index], axes[0], axes[1], axes[2]);
}

std::vector<Position> positionsOf(const NamedArray& array) {
    std::vector<double> values = array.values;
    for (const NamedArray& cell : array.cells) {
        values.insert(values.end(), cell.values.begin(), cell.values.end());
        values.resize(values.size() + (cell.values.empty() ? 3 : 0), NAN);
    }
    std::vector<Position> positions(values.size() / 3);
    for (std::size_t index = 0; index < 3 * positions.size(); ++index) {
        positions[index / 3][index % 3] = static_cast<float>(values[index]);
    }
    return positions;
}

/// CONN's Z is sources x targets, and its targets may be more than its sources and in another order.
void keepSourceColumns(RawScan& scan, const Arrays& arrays, const std::string& origin) {
    const std::vector<std::string>& sources = variableNamed(arrays, "names")->texts;
    const NamedArray* named = variableNamed(arrays, "names2");
    const std::vector<std::string>& targets = named ? named->texts : sources;
    if (std::ssize(sources) != scan.values.rows() || std::ssize(targets) != scan.values.cols()) {
        throw Error("{}: Z is {} x {}, but {} sources and {} targets are named.", origin, scan.values.rows(),
                    scan.values.cols(), sources.size(), targets.size());
    }
    const NamedArray* xyz = variableNamed(arrays, "xyz");
    const std::vector<Position> positions = xyz ? positionsOf(*xyz) : std::vector<Position>();
    std::vector<int> columns;
    for (const std::string& source : sources) {
        columns.push_back(sources == targets ? columns.size() : std::ranges::find(targets, source) - targets.begin());
        if (columns.back() == std::ssize(targets)) {
            throw Error("{}: the source '{}' is not among the targets, so the matrix is incomplete.", origin, source);
        }
        if (positions.size() == targets.size()) {
            scan.positions.push_back(positions[columns.back()]);
        }
    }
    if (targets.size() > sources.size()) {
        scan.notes.emplace_back("targets that are not sources are left out");
    }
    scan.values = scan.values(Eigen::all, columns).eval();
    scan.columnNames = sources;
    scan.form = ScanForm::Matrix;
    scan.scale = Scale::FisherZ;
}

bool namesSubjects(const NamedArray& array) {
    return mentions(array.name, "subj|participant|(^|[_.])(sub|id)s?$|group|diagnos|site|sex");
}

/// DSI Studio stores its regions' names as the bytes of one text, a line each.
Texts namesInBytes(const NamedArray& array) {
    const auto isByte = [](double value) { return value >= 0 && value < 256; };
    if (array.name != "name" || !std::ranges::all_of(array.values, isByte)) {
        return {};
    }
    std::string text;
    std::ranges::transform(array.values, std::back_inserter(text),
                           [](double value) { return static_cast<char>(static_cast<int>(value)); });
    Texts names = splitText(text.substr(0, text.find('\0')), '\n');
    std::erase(names, "");
    return names;
}

/// The values with the regions' names and positions that the other variables give.
RawScan describedScan(Eigen::MatrixXd values, const std::string& variable, const Arrays& arrays,
                      const std::string& origin) {
    RawScan scan{{std::move(values)}};
    if (variable == "Z" && variableNamed(arrays, "names")) {
        keepSourceColumns(scan, arrays, origin);
        return scan;
    }
    for (const NamedArray& array : arrays) {
        const auto count = std::ssize(array.texts);
        const bool fits = count == scan.values.cols() || count == scan.values.rows();
        if (fits && !namesSubjects(array) && unifiedSpellings(array.texts) == array.texts &&
            std::ranges::count(array.texts, array.texts.front()) <= 1 + count / 8) {
            (count == scan.values.cols() ? scan.columnNames : scan.rowNames) = array.texts;
        } else if (Texts names = namesInBytes(array); std::ssize(names) == scan.values.cols()) {
            scan.columnNames = std::move(names);
        } else if (array.name != variable && holdsPositions(array)) {
            scan.positions = positionsOf(array);
        }
    }
    if (variable == "ROISignals" || origin.ends_with(".ptseries.nii")) {
        scan.form = ScanForm::Series;
    }
    return scan;
}

bool hasSubjectsFirst(const NamedArray& stack, const Arrays& arrays, const std::filesystem::path& file,
                      const Recipe& recipe) {
    if (recipe.source.stackAxis || (stack.name == "Z" && variableNamed(arrays, "names"))) {
        return recipe.source.stackAxis == StackAxis::First;
    }
    const auto axes = axesOf(stack);
    const auto evidence = [&](bool first) {
        const std::size_t count = first ? axes[0] : axes[2];
        const bool square = axes[1] == (first ? axes[2] : axes[0]);
        const bool listed =
            recipe.source.table.empty()
                ? std::ranges::any_of(arrays,
                                      [&](const auto& one) {
                                          return namesSubjects(one) && one.texts.size() + one.values.size() == count;
                                      })
                : readSubjectTable(recipe.source.table, recipe).rows.size() == count;
        return std::tuple(square && looksSymmetric(stackSlice(stack, first, count / 2)), listed, square);
    };
    if (evidence(true) == evidence(false)) {
        throw Ambiguity(
            fmt::format("{} holds an array of {}, and nothing tells which axis counts the subjects.", utf8(file),
                        describe(stack)),
            "stack-axis",
            {{"first", fmt::format("{} subjects", axes[0])}, {"last", fmt::format("{} subjects", axes[2])}});
    }
    return evidence(true) > evidence(false);
}

}  // namespace

RawScan scanOfArrays(const Arrays& arrays, const std::filesystem::path& file, const Recipe& recipe) {
    const NamedArray& array = onlyVariable(candidateVariables(arrays, file, recipe), file);
    RawScan scan = describedScan(wholeOf(array, utf8(file)), array.name, arrays, utf8(file));
    if (arrays.size() > 1) {
        scan.variable = array.name;
    }
    return scan;
}

std::optional<ScanSource> stackOfArrays(Arrays read, const std::filesystem::path& file, const Recipe& recipe) {
    const auto arrays = std::make_shared<const Arrays>(std::move(read));
    const std::vector<const NamedArray*> candidates = candidateVariables(*arrays, file, recipe);
    ScanSource source;
    const auto add = [&](const std::string& name, const std::string& variable,
                         const std::function<Eigen::MatrixXd(const std::string&)>& values) {
        const std::string origin =
            fmt::format("{}, {}", utf8(file), name.empty() ? fmt::format("scan {}", source.entries.size() + 1) : name);
        source.entries.push_back(
            {origin, {name}, [=] { return describedScan(values(origin), variable, *arrays, origin); }});
    };
    if (candidates.size() >= kFewestSubjectVariables && std::ranges::all_of(candidates, [&](const NamedArray* one) {
            return axesOf(*one).size() == 2 && one->shape.back() == candidates[0]->shape.back();
        })) {
        for (const NamedArray* array : candidates) {
            // NumPy calls arrays that were saved without names arr_0, arr_1 and so on, which are no IDs.
            add(array->name.starts_with("arr_") ? "" : array->name, {},
                [array](const std::string& origin) { return wholeOf(*array, origin); });
        }
        source.notes.push_back({"Each variable of the file is a scan", {.files = {fileName(file)}}});
        return source;
    }
    if (!isStack(*candidates.front())) {
        return std::nullopt;
    }
    const NamedArray* stack = &onlyVariable(candidates, file);
    const bool first = stack->cells.empty() && hasSubjectsFirst(*stack, *arrays, file, recipe);
    const std::size_t count = stack->cells.empty() ? axesOf(*stack)[first ? 0 : 2] : stack->cells.size();
    requireSubjectLimit(count, utf8(file));
    for (std::size_t index = 0; index < count; ++index) {
        add({}, stack->name, [=](const std::string& origin) {
            return stack->cells.empty() ? stackSlice(*stack, first, index) : wholeOf(stack->cells[index], origin);
        });
    }
    source.table = tableOfArrays(*arrays, file, count);
    source.notes.push_back({fmt::format("One file holds {} scans ({})", count, describe(*stack)),
                            {.files = {fileName(file)},
                             .cells = Texts(stack->name.empty() ? 0 : 1, "the variable '" + stack->name + "'")}});
    return source;
}

std::optional<ColumnTable> tableOfArrays(const Arrays& arrays, const std::filesystem::path& file, std::size_t scans) {
    ColumnTable table{utf8(file), {}, std::vector<std::vector<std::string>>(scans), std::vector<int>(scans)};
    for (const NamedArray& array : arrays) {
        // A field of an array of structures has a cell for each scan.
        const bool scalars =
            array.cells.size() == scans && std::ranges::all_of(array.cells, [](const NamedArray& cell) {
                return cell.values.size() < 2 && cell.cells.empty();
            });
        if (scalars || (array.texts.size() + array.values.size() == scans && axesOf(array).size() < 2)) {
            table.columns.push_back(array.name);
            for (std::size_t scan = 0; scan < scans; ++scan) {
                const std::string text = array.texts.empty() ? "" : array.texts[scan];
                table.rows[scan].push_back(scalars && !array.cells[scan].values.empty()
                                               ? fmt::format("{}", array.cells[scan].values[0])
                                           : array.values.empty() ? text
                                                                  : fmt::format("{}", array.values[scan]));
            }
        }
    }
    return table.columns.empty() ? std::nullopt : std::optional(table);
}

}  // namespace cohortex
