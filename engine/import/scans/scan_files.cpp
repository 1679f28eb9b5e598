#include "engine/import/scans/scan_files.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/files/file_names.h"
#include "engine/import/scans/array_tables.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/scans/edge_lists.h"
#include "engine/import/scans/edge_table.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/import/scans/tall_table.h"
#include "engine/import/thresholds.h"
#include "engine/io/files.h"
#include "engine/io/volume_file.h"

#include <algorithm>

namespace cohortex {
namespace {

bool holdsRowsOfNumbers(const Sheet& sheet) {
    const auto hasNumbers = [](const Texts& row) {
        return std::ranges::count_if(row, [](const auto& cell) { return parseNumber(cell).has_value(); }) > 3;
    };
    return std::ranges::count_if(sheet.rows, hasNumbers) > 1;
}

/// The sheet that was asked for, or the only one that holds numbers.
NumberGrid readWorkbookGrid(const std::filesystem::path& file, const std::string& wanted) {
    const std::vector<Sheet> sheets = readSpreadsheet(file);
    using Sheets = Decision<const Sheet*>;
    Sheets sheet("variable", convertAll(sheets, [](const Sheet& one) {
                     return Sheets::Option{&one, {one.name, fmt::format("a sheet of {} rows", one.rows.size())}};
                 }));
    sheet.keepIf([&](const Sheet* one) { return one->name == wanted; }, "the options");
    sheet.keepIf([&](const Sheet* one) { return holdsRowsOfNumbers(*one); }, "its numbers");
    return readNumberGrid(
        DelimitedText(file, *sheet.take(fmt::format("{} has several sheets that could be the scan.", utf8(file)))));
}

/// Nothing unless the workbook has so many sheets of numbers that each is a scan. Beside others, it may be a small
/// group's.
std::optional<ScanSource> scansOfSheets(const std::filesystem::path& file, FileCount files) {
    ScanSource source{.notes = {{"Each sheet of the workbook is a scan", {.files = {fileName(file)}}}}};
    for (const Sheet& sheet : readSpreadsheet(file)) {
        if (holdsRowsOfNumbers(sheet)) {
            source.entries.push_back({fmt::format("{}, {}", utf8(file), sheet.name), sheet.name,
                                      [=] { return RawScan{readNumberGrid(DelimitedText(file, sheet))}; }, file,
                                      sheet.name});
        }
    }
    return source.entries.size() < (files == FileCount::One ? kFewestSubjectVariables : 2) ? std::nullopt
                                                                                           : std::optional(source);
}

RawScan readGridFile(const std::filesystem::path& file, const Recipe& recipe) {
    const bool binary = isArrayFile(file);
    RawScan scan = binary ? scanOfArrays(readVariables(file), file, recipe) : RawScan();
    std::string bytes = readFile(file);
    scan.inputs = {{utf8(file), sha256(bytes)}};
    if (!binary) {
        static_cast<NumberGrid&>(scan) = fileEnding(file) == ".xlsx"
                                             ? readWorkbookGrid(file, recipe.source.variable)
                                             : readNumberGrid(DelimitedText(file, std::move(bytes)));
    }
    return scan;
}

/// A vector of edges becomes its matrix.
RawScan unfoldedScan(RawScan scan, const Recipe& recipe) {
    if (std::min(scan.values.rows(), scan.values.cols()) != 1 || !isEdgeCount(scan.values.size())) {
        return scan;
    }
    const std::span<const double> edges(scan.values.data(), scan.values.size());
    const auto named = layoutFromHeaders(scan.values.rows() == 1 ? scan.columnNames : scan.rowNames);
    RawScan unfolded = (named ? *named : layoutFromLength(edges, 0, recipe)).unfold(edges);
    unfolded.inputs = std::move(scan.inputs);
    return unfolded;
}

/// A single row can pass for a symmetric matrix by being nearly empty, as the first of a triangle is.
bool holdsFlatMatrices(const Eigen::MatrixXd& rows) {
    int filled = 0;
    int flat = 0;
    for (const auto& row : rows.rowwise()) {
        if (const Eigen::VectorXd values = row; (values.array().abs() > 0).any()) {
            ++filled;
            flat += isFlatMatrix(std::span(values.data(), values.size())) ? 1 : 0;
        }
    }
    return 2 * flat > filled && !looksSymmetric(rows);
}

std::optional<ScanSource> rowsOfEdges(const std::filesystem::path& file, bool expected, const Recipe& recipe) {
    RawScan rows = readGridFile(file, recipe);
    const bool asked = recipe.source.contents == Contents::Rows;
    // MATLAB's users often give each scan a column.
    if ((expected || asked) && rows.values.rows() > rows.values.cols() && isEdgeCount(rows.values.rows()) &&
        !isEdgeCount(rows.values.cols())) {
        rows.values.transposeInPlace();
        std::swap(rows.rowNames, rows.columnNames);
    }
    const Eigen::VectorXd first = rows.values.row(0);
    if (asked && !isEdgeCount(first.size())) {
        throw Error("{} has rows of {} values, which is neither m x m nor m (m - 1) / 2 for any m.", utf8(file),
                    first.size());
    }

    const bool likely = expected && isEdgeCount(first.size()) && rows.form == ScanForm::Unknown &&
                        !looksSymmetric(rows.values) && (first.array().abs() > kLargestLikelyEdge).count() == 0;
    if (rows.values.rows() < 2 || (!asked && !likely && !holdsFlatMatrices(rows.values))) {
        return std::nullopt;
    }
    ScanSource source = scansOfRows(std::move(rows), utf8(file), recipe);
    if (isArrayFile(file)) {
        source.table = tableOfArrays(readVariables(file), file, source.entries.size());
    }
    return source;
}

}  // namespace

RawScan readScanFile(const std::filesystem::path& file, const Recipe& recipe) {
    if (fileEnding(file) == ".node") {
        throw Error("{} lists regions, not a scan. Give it as --atlas, with the .edge files as the cohort.",
                    utf8(file));
    }
    RawScan scan = readGridFile(file, recipe);
    if (std::ranges::count(scan.columnNames, "trans_x") > 0 && std::ranges::count(scan.columnNames, "rot_x") > 0) {
        throw Error("{} holds confounds such as head motion, not the signals of regions.", utf8(file));
    }
    return unfoldedScan(std::move(scan), recipe);
}

Texts variablesReadTogether(const Recipe& recipe) {
    return recipe.source.variable.empty() ? Texts(1) : splitText(recipe.source.variable, ',');
}

std::vector<ScanSource> readStacks(const std::filesystem::path& file, bool expected, FileCount files,
                                   const Recipe& recipe) {
    std::vector<ScanSource> stacks;
    std::optional<ScanSource> rows;
    bool mayHoldRows = !recipe.source.contents || recipe.source.contents == Contents::Rows;
    const bool mayHoldSheets =
        files != FileCount::Many && fileEnding(file) == ".xlsx" && recipe.source.variable.empty();
    if (isVolumeFile(file)) {
        return {};
    }
    if (isArrayFile(file)) {
        std::vector<NamedArray> arrays = readVariables(file);
        mayHoldRows = mayHoldRows && (files == FileCount::One || holdsMatrices(arrays, recipe)) &&
                      variablesReadTogether(recipe).size() == 1;
        stacks = stacksOfArrays(std::move(arrays), file, recipe, files);
    } else if (const auto sheets = mayHoldSheets ? scansOfSheets(file, files) : std::nullopt) {
        stacks = {*sheets};
    } else {
        const auto text = std::make_shared<const DelimitedText>(file, readFile(file), recipe.target.labelColumn);
        if (recipe.source.contents != Contents::Series) {
            rows = readLongTable(*text, recipe.source.variable);
            if (!rows && isEdgeList(file)) {
                return {};
            }
        }
        rows = rows ? rows : readTallTable(text, recipe);
        rows = rows || !mayHoldRows ? rows : readEdgeTable(*text, expected, recipe);
    }
    if (!rows && stacks.empty() && mayHoldRows) {
        rows = rowsOfEdges(file, expected, recipe);
    }
    if (rows) {
        for (int index = 1; ScanEntry & entry : rows->entries) {
            entry.file = file;
            entry.variable = recipe.source.variable;
            entry.index = index++;
        }
        stacks.push_back(std::move(*rows));
    }
    const auto shared = std::make_shared<const Recipe>(recipe);
    for (ScanSource& stack : stacks) {
        if (&stack == &stacks.front()) {
            stack.inputs.push_back({utf8(file), fileSha256(file)});
        }
        for (ScanEntry& entry : stack.entries) {
            entry.read = [read = entry.read, shared] { return unfoldedScan(read(), *shared); };
        }
    }
    return stacks;
}

}  // namespace cohortex
