#include "engine/import/scans/array_scans.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/array_tables.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/scans/stack_layers.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/thresholds.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <utility>

namespace cohortex {
namespace {

using Arrays = std::vector<NamedArray>;

/// The length of the vectors that all its cells hold; 0 if they hold anything else.
std::size_t lengthOfCells(const NamedArray& array) {
    std::set<std::vector<std::size_t>> shapes;
    for (const NamedArray& cell : array.cells) {
        shapes.insert(axesOf(cell));
    }
    return array.cells.size() > 1 && shapes.size() == 1 && shapes.begin()->size() == 1 ? shapes.begin()->front() : 0;
}

/// In an array of structures each cell is a person's, and a vector holds their edges. In a plain array of cells, each
/// vector is a region's time series.
bool holdsSeriesInCells(const NamedArray& array) {
    return lengthOfCells(array) > kMostNarrowColumns && array.name.find('.') == std::string::npos;
}

bool isStack(const NamedArray& array) {
    const std::size_t length = holdsSeriesInCells(array) ? 0 : lengthOfCells(array);
    return axesOf(array).size() > 2 || (length > kMostNarrowColumns && isEdgeCount(length)) ||
           (array.cells.size() > 1 &&
            std::ranges::any_of(array.cells, [](const auto& cell) { return axesOf(cell).size() >= 2; }));
}

bool holdsPositions(const NamedArray& array) {
    return axesOf(array).size() == 2 && axesOf(array)[1] == 3 && mentions(array.name, "xyz|coord|cog|centr|mni");
}

enum class Holding { Nothing, Vector, NarrowTable, Scan, Stack };

Holding holdingOf(const NamedArray& array) {
    const auto axes = axesOf(array);
    if (isStack(array)) {
        return Holding::Stack;
    }
    if (holdsSeriesInCells(array)) {
        return Holding::Scan;
    }
    if (axes.size() == 2 && !holdsPositions(array)) {
        return std::ranges::min(axes) > kMostNarrowColumns ? Holding::Scan : Holding::NarrowTable;
    }
    return axes.size() == 1 && axes[0] > 2 ? Holding::Vector : Holding::Nothing;
}

/// By its name, or by names and patterns with commas between them.
std::vector<const NamedArray*> askedVariables(const Arrays& arrays, const std::string& asked) {
    if (const NamedArray* named = variableNamed(arrays, asked)) {
        return {named};
    }
    std::vector<const NamedArray*> found;
    for (const std::string& name : splitText(asked, ',')) {
        const auto pattern = QRegularExpression::fromWildcard(QString::fromStdString(name), Qt::CaseSensitive);
        for (const NamedArray& array : arrays) {
            if ((name == "*" || QString::fromStdString(array.name).contains(pattern)) &&
                holdingOf(array) != Holding::Nothing) {
                found.push_back(&array);
            }
        }
    }
    return found;
}

/// A variable that is named after its file or its folder is offered as a pattern, which suits the other files too.
Ambiguity::Choice choiceOfVariable(const NamedArray& array, const std::filesystem::path& file) {
    std::string name = array.name;
    for (const std::string& own : {fileStem(file), fileName(file.parent_path())}) {
        if (const std::size_t at = name.find(own);
            at != std::string::npos && own.find_first_of("0123456789") != std::string::npos) {
            name.replace(at, own.size(), "*");
        }
    }
    return {name == "*" ? array.name : name, shapeText(array)};
}

using Variables = Decision<const NamedArray*>;

/// The variables that may be meant: those that were asked for, CONN's, or else those with the most axes. Among many
/// files a stack may hold one person's bands or windows, and is no likelier than a matrix beside it.
Variables candidateVariables(const Arrays& arrays, const std::filesystem::path& file, const Recipe& recipe,
                             FileCount files = FileCount::One) {
    const std::string& asked = recipe.source.variable;
    const auto options = convertAll(askedVariables(arrays, asked.empty() ? "*" : asked), [&](const NamedArray* array) {
        return Variables::Option{array, choiceOfVariable(*array, file)};
    });
    if (!asked.empty()) {
        return {"variable", options, {"the options"}};
    }
    Variables variables("variable", options);
    variables.keepIf([&](const NamedArray* array) { return array == connMatrix(arrays); }, "CONN's names");
    for (const Holding least :
         {files == FileCount::Many ? Holding::Scan : Holding::Stack, Holding::Scan, Holding::NarrowTable}) {
        variables.keepIf([&](const NamedArray* array) { return holdingOf(*array) >= least; }, "their shapes");
    }
    if (variableNamed(arrays, "CC")) {
        variables.strike(variableNamed(arrays, "FZ"), "AFNI's FZ being a copy of its CC");
    }
    return variables;
}

/// Variables of one shape may also be read together, as groups, visits or measures, unless options list the scans.
const NamedArray& onlyVariable(const Variables& variables, const std::filesystem::path& file, const Recipe& recipe) {
    const std::vector<const NamedArray*> left = variables.left();
    const auto alike = [&](const NamedArray* array) {
        return isStack(*left.front()) ? isStack(*array)
                                      : array->shape == left.front()->shape && left.size() < kFewestSubjectVariables;
    };
    std::vector<Ambiguity::Choice> together;
    const bool listed =
        !recipe.source.scanList.empty() || !recipe.source.patterns.empty() || !recipe.selection.measures.empty();
    if (!listed && std::ranges::all_of(left, alike)) {
        const Texts names =
            convertAll(left, [&](const NamedArray* array) { return choiceOfVariable(*array, file).value; });
        together = {{fmt::format("{}", fmt::join(names, ",")), "all together"}};
    }
    return *variables.take(fmt::format("{} has several variables that could be the scans.", utf8(file)), together);
}

Eigen::MatrixXd wholeOf(const NamedArray& array, const std::string& origin) {
    if (!holdsSeriesInCells(array)) {
        return matrixOf(array, origin);
    }
    Eigen::MatrixXd series(lengthOfCells(array), array.cells.size());
    for (int region = 0; region < series.cols(); ++region) {
        series.col(region) = matrixOf(array.cells[region], origin).transpose();
    }
    return series;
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
    if (const NamedArray* matrix = connMatrix(arrays); matrix && matrix->name == variable) {
        describeConnScan(scan, arrays, origin);
        return scan;
    }
    // Of several lists of names, the last that is taken begins most like the variable, as in QSIPrep's files.
    std::vector<const NamedArray*> others = convertAll(arrays, [](const NamedArray& array) { return &array; });
    std::ranges::stable_sort(others, {},
                             [&](const NamedArray* array) { return sharedPrefixLength({array->name, variable}); });
    for (const NamedArray* other : others) {
        const NamedArray& array = *other;
        const auto count = std::ssize(array.texts);
        const bool fits = count == scan.values.cols() || count == scan.values.rows();
        if (fits && !namesSubjects(array) && unifiedSpellings(array.texts) == array.texts &&
            std::ranges::count(array.texts, array.texts.front()) <= 1 + count / 8) {
            (count == scan.values.cols() ? scan.columnNames : scan.rowNames) = array.texts;
        } else if (Texts names = namesInBytes(array); std::ssize(names) == scan.values.cols()) {
            scan.columnNames = std::move(names);
        } else if (array.name != variable && holdsPositions(array)) {
            scan.positions = positionsOf(array);
        } else if (array.name == kRepetitionTimeArray && array.values.size() == 1) {
            scan.repetitionTime = array.values.front();
        }
    }
    if (origin.ends_with(".ptseries.nii")) {
        scan.form = ScanForm::Series;
    }
    return scan;
}

AxisEvidence evidenceOfAxes(const NamedArray& stack, const Arrays& arrays, const Recipe& recipe) {
    const Source& source = recipe.source;
    AxisEvidence evidence{source.stackAxis, source.contents == Contents::Rows, !source.scanList.empty()};
    evidence.asked = &stack == connMatrix(arrays) ? source.stackAxis.value_or(StackAxis::Last) : evidence.asked;
    if (!source.table.empty()) {
        evidence.people.insert(readSubjectTable(source.table, recipe).rows.size());
    }
    for (const NamedArray& array : arrays) {
        const std::size_t count = array.texts.size() + array.values.size();
        const auto rivals = std::ranges::count(arrays, count, [](const NamedArray& one) { return one.texts.size(); });
        if (namesSubjects(array) || (array.texts.empty() && usualColumn({array.name}, ColumnRole::Label))) {
            evidence.people.insert(count);
        } else if (rivals == 1 && std::cmp_equal(distinctCount(array.texts), count)) {
            evidence.names[count] = array.texts;
        }
    }
    return evidence;
}

}  // namespace

Arrays readVariables(const std::filesystem::path& file) {
    return withOnlyConnRegions(readArrays(file));
}

const NamedArray* variableNamed(const Arrays& arrays, const std::string& name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? nullptr : &*found;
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

bool holdsMatrices(const Arrays& arrays, const Recipe& recipe) {
    const auto candidates = candidateVariables(arrays, {}, recipe).left();
    return !candidates.empty() && holdingOf(*candidates.front()) >= Holding::Scan;
}

RawScan scanOfArrays(const Arrays& arrays, const std::filesystem::path& file, const Recipe& recipe) {
    const Variables variables = candidateVariables(arrays, file, recipe);
    if (variables.left().empty()) {
        const Texts listed = convertAll(arrays, [](const NamedArray& array) {
            return fmt::format("{} ({})", array.name.empty() ? "an array" : array.name, shapeText(array));
        });
        throw Error("{} has no {}. It holds: {}.", utf8(file),
                    recipe.source.variable.empty() ? "matrix or time series"
                                                   : "variable '" + recipe.source.variable + "'",
                    listed.empty() ? "nothing" : shortList(listed, 12));
    }
    const NamedArray& array = onlyVariable(variables, file, recipe);
    RawScan scan = describedScan(wholeOf(array, utf8(file)), array.name, arrays, utf8(file));
    scan.form = holdsSeriesInCells(array) ? ScanForm::Series : scan.form;
    if (arrays.size() > 1 || array.name == "ROISignals") {
        scan.variable = {"The variable is chosen " + variables.grounds(), {.cells = {array.name}}};
    }
    return scan;
}

std::vector<ScanSource> stacksOfArrays(Arrays read, const std::filesystem::path& file, const Recipe& recipe,
                                       FileCount files) {
    const auto arrays = std::make_shared<const Arrays>(std::move(read));
    const Variables variables = candidateVariables(*arrays, file, recipe, files);
    const std::vector<const NamedArray*> candidates = variables.left();
    std::vector<ScanSource> sources;
    const auto add = [&](const std::string& name, const std::string& variable, const StackLayer::Slice& slice) {
        const std::string origin =
            fmt::format("{}, {}{}", utf8(file), slice.index > 0 && candidates.size() > 1 ? variable + ", " : "",
                        slice.index > 0 ? fmt::format("scan {}", slice.index) : variable);
        sources.back().entries.push_back({origin, name,
                                          [=] { return describedScan(slice.read(origin), variable, *arrays, origin); },
                                          file, variable, slice.index});
    };
    if (files == FileCount::One && candidates.size() >= kFewestSubjectVariables &&
        std::ranges::all_of(candidates, [&](const NamedArray* one) {
            return axesOf(*one).size() == 2 && one->shape.back() == candidates[0]->shape.back();
        })) {
        sources.push_back({.notes = {{"Each variable of the file is a scan", {.files = {fileName(file)}}}}});
        for (const NamedArray* array : candidates) {
            // NumPy calls arrays that were saved without names arr_0, arr_1 and so on, which are no IDs.
            add(array->name.starts_with("arr_") ? "" : array->name, array->name,
                {0, [array](const std::string& origin) { return wholeOf(*array, origin); }});
        }
        return sources;
    }
    const auto stacks = std::ranges::count_if(candidates, [](const NamedArray* one) { return isStack(*one); });
    if (stacks > 0 && recipe.source.variable.empty() &&
        !areGroupNames(convertAll(candidates, [](const NamedArray* one) { return one->name; }))) {
        onlyVariable(variables, file, recipe);
    }
    if (stacks < std::ssize(candidates)) {
        return {};
    }
    for (const NamedArray* stack : candidates) {
        for (const StackLayer& layer : layersOf(*stack, evidenceOfAxes(*stack, *arrays, recipe), utf8(file))) {
            sources.push_back(
                {.table = tableOfStack(tableOfArrays(*arrays, file, layer.slices.size()), *stack, candidates),
                 .shape = shapeText(*stack),
                 .layer = layer.name});
            std::ranges::for_each(layer.slices, [&](const StackLayer::Slice& slice) { add({}, stack->name, slice); });
            sources.back().notes.push_back(
                {fmt::format("One file holds {} scans ({}){}", layer.slices.size(), shapeText(*stack),
                             arrays->size() > 1 ? ", in a variable that is chosen " + variables.grounds() : ""),
                 {.files = {fileName(file)},
                  .cells = stack->name.empty() ? Texts() : Texts{"the variable '" + stack->name + "'"}}});
        }
    }
    return sources;
}

}  // namespace cohortex
