#include "engine/import/scans/scan_source.h"
#include "engine/cohort/columns.h"
#include "engine/core/limits.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/preprocess/image_scans.h"
#include "engine/import/scans/array_scans.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/scans/edge_lists.h"
#include "engine/import/scans/edge_table.h"
#include "engine/import/scans/matrix_repair.h"
#include "engine/io/files.h"
#include "engine/io/volume_file.h"

#include <algorithm>

namespace cohortex {
namespace {

/// A few files may each be a stack, such as one per group.
constexpr std::size_t kMostStacks = 6;

/// The sheet that was asked for, or the only one that holds numbers.
NumberGrid readWorkbookGrid(const std::filesystem::path& file, const std::string& wanted) {
    const std::vector<Sheet> sheets = readSpreadsheet(file);
    std::vector<Ambiguity::Choice> choices;
    for (const Sheet& sheet : sheets) {
        if (sheet.name == wanted || sheets.size() == 1) {
            return readNumberGrid(DelimitedText(file, sheet));
        }
        const auto hasNumbers = [](const Texts& row) {
            return std::ranges::count_if(row, [](const auto& cell) { return parseNumber(cell).has_value(); }) > 3;
        };
        if (std::ranges::count_if(sheet.rows, hasNumbers) > 1) {
            choices.push_back({sheet.name, fmt::format("a sheet of {} rows", sheet.rows.size())});
        }
    }
    if (choices.size() > 1) {
        throw Ambiguity(fmt::format("{} has several sheets that could be the scan.", utf8(file)), "variable", choices);
    }
    return choices.empty()
               ? readNumberGrid(DelimitedText(file, readFile(file)))
               : readNumberGrid(DelimitedText(file, *std::ranges::find(sheets, choices.front().value, &Sheet::name)));
}

RawScan readGridFile(const std::filesystem::path& file, const Recipe& recipe) {
    const bool binary = isArrayFile(file);
    RawScan scan = binary ? scanOfArrays(readArrays(file), file, recipe) : RawScan();
    std::string bytes = readFile(file);
    scan.inputs = {{utf8(file), sha256(bytes)}};
    if (!binary) {
        static_cast<NumberGrid&>(scan) = fileEnding(file) == ".xlsx"
                                             ? readWorkbookGrid(file, recipe.source.variable)
                                             : readNumberGrid(DelimitedText(file, std::move(bytes)));
    }
    return scan;
}

RawScan readScanFile(const std::filesystem::path& file, const Recipe& recipe) {
    if (fileEnding(file) == ".node") {
        throw Error("{} lists regions, not a scan. Give it as --atlas, with the .edge files as the cohort.",
                    utf8(file));
    }
    RawScan scan = readGridFile(file, recipe);
    if (std::ranges::count(scan.columnNames, "trans_x") > 0 && std::ranges::count(scan.columnNames, "rot_x") > 0) {
        throw Error("{} holds confounds such as head motion, not the signals of regions.", utf8(file));
    }
    if (std::min(scan.values.rows(), scan.values.cols()) == 1 && isEdgeCount(scan.values.size())) {
        const std::span<const double> edges(scan.values.data(), scan.values.size());
        const auto named = layoutFromHeaders(scan.values.rows() == 1 ? scan.columnNames : scan.rowNames);
        RawScan unfolded = (named ? *named : layoutFromLength(edges, 0, recipe)).unfold(edges);
        unfolded.inputs = std::move(scan.inputs);
        return unfolded;
    }
    return scan;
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
    const Eigen::VectorXd first = rows.values.row(0);
    const bool asked = recipe.source.contents == Contents::Rows;
    if (asked && !isEdgeCount(first.size())) {
        throw Error("{} has rows of {} values, which is neither m x m nor m (m - 1) / 2 for any m.", utf8(file),
                    first.size());
    }
    // Correlations and their z values are small, which time series seldom are.
    const bool likely = expected && isEdgeCount(first.size()) && rows.form == ScanForm::Unknown &&
                        !looksSymmetric(rows.values) && (first.array().abs() > 4).count() == 0;
    if (rows.values.rows() < 2 || (!asked && !likely && !holdsFlatMatrices(rows.values))) {
        return std::nullopt;
    }
    ScanSource source = scansOfRows(std::move(rows), utf8(file), recipe);
    if (isArrayFile(file)) {
        source.table = tableOfArrays(readArrays(file), file, source.entries.size());
    }
    return source;
}

std::optional<ScanSource> readStack(const std::filesystem::path& file, bool expected, const Recipe& recipe) {
    if (isVolumeFile(file)) {
        return std::nullopt;
    }
    std::optional<ScanSource> source;
    const bool mayHoldRows = !recipe.source.contents || recipe.source.contents == Contents::Rows;
    if (isArrayFile(file)) {
        source = stackOfArrays(readArrays(file), file, recipe);
    } else if (mayHoldRows) {
        source = readEdgeTable(DelimitedText(file, readFile(file), recipe.target.labelColumn), expected, recipe);
    }
    if (!source && mayHoldRows) {
        source = rowsOfEdges(file, expected, recipe);
    }
    if (source) {
        source->inputs.push_back({utf8(file), sha256(readFile(file))});
    }
    return source;
}

/// The IDs in a file such as HCP's subjectIDs.txt, if there is one with a line per scan.
std::vector<std::string> listedIds(const Discovery& discovery, ScanSource& source) {
    for (const auto* files : {&discovery.sideFiles, &discovery.nearby}) {
        for (const auto& file : *files) {
            if (mentions(fileStem(file), "^(subjects|ids|(sub|subj|subject|id)s?_?(ids|list|order))$") &&
                isTextFile(file)) {
                const std::string bytes = readFile(file);
                const DelimitedText text(file, bytes);
                ColumnTable list = readColumnTable(text, "1");
                if (usualColumn(list.rows.front(), ColumnRole::Id)) {
                    list.rows.erase(list.rows.begin());
                }
                if (list.columns.size() == 1 && list.rows.size() != source.entries.size()) {
                    throw Error("{} lists {} subjects, but there are {} scans.", utf8(file), list.rows.size(),
                                source.entries.size());
                }
                if (list.columns.size() == 1) {
                    source.inputs.push_back({utf8(file), sha256(bytes)});
                    source.notes.push_back({"The scans follow a list of IDs", {.files = {fileName(file)}}});
                    return list.column(0);
                }
            }
        }
    }
    return {};
}

/// Names a stack's scans by their IDs if it has any, else by their places.
void nameStackedScans(ScanSource& source, const Discovery& discovery, const Recipe& recipe) {
    std::vector<std::string> ids;
    if (source.table) {
        const auto& columns = source.table->columns;
        const auto given = findColumn(columns, recipe.source.idColumn);
        if (const auto column = given ? given : usualColumn(columns, ColumnRole::Id)) {
            ids = source.table->column(*column);
        }
    }
    if (ids.empty() && source.entries.front().names.front().empty()) {
        ids = listedIds(discovery, source);
        source.numbered = ids.empty();
    }
    for (std::size_t scan = 0; scan < source.entries.size() && (source.numbered || !ids.empty()); ++scan) {
        source.entries[scan].names.front() = source.numbered ? fmt::format("Subject{:03}", scan + 1) : ids[scan];
    }
}

/// Each stack counts as a folder, and so as a group where there is no table.
ScanSource joinStacks(const std::vector<std::filesystem::path>& files, const Discovery& discovery,
                      const Recipe& recipe) {
    ScanSource joined;
    std::vector<Ambiguity::Choice> choices;
    bool needsOne = !recipe.source.table.empty();
    for (const auto& file : files) {
        auto stack = readStack(file, false, recipe);
        choices.push_back({fileName(file), fmt::format("{} scans", stack ? stack->entries.size() : 1)});
        needsOne = needsOne || !stack || stack->table;
        if (stack) {
            nameStackedScans(*stack, discovery, recipe);
            needsOne = needsOne || !stack->numbered;
            for (ScanEntry& entry : stack->entries) {
                entry.names.push_back(fileStem(file));
                joined.entries.push_back(std::move(entry));
            }
            joined.inputs.push_back(stack->inputs.front());
            joined.notes.insert(joined.notes.end(), stack->notes.begin(), stack->notes.end());
        }
    }
    if (needsOne) {
        throw Ambiguity(fmt::format("{} holds several files that could be the cohort.", utf8(discovery.root)), "glob",
                        choices);
    }
    return joined;
}

}  // namespace

ScanSource openScans(const std::vector<std::filesystem::path>& files, const Discovery& discovery, const Recipe& recipe,
                     LoneFile lone, const Job& job, const std::shared_ptr<const LabelVolume>& labels) {
    requireSubjectLimit(files.size(), utf8(recipe.source.path));
    job.report("Opening the scans", 0, 1);
    const auto readList =
        recipe.source.contents == Contents::Series ? nullptr : edgeListReader(files, recipe.source.variable, job);
    if (!readList && (files.size() == 1 || (files.size() <= kMostStacks && lone == LoneFile::Cohort))) {
        auto stack = readStack(files.front(), files.size() == 1 && lone == LoneFile::Cohort, recipe);
        if (stack && files.size() == 1) {
            nameStackedScans(*stack, discovery, recipe);
            return std::move(*stack);
        }
        if (stack && stack->entries.size() > 1) {
            return joinStacks(files, discovery, recipe);
        }
    }
    ScanSource source{.numbered = utf8(files.front().filename()).starts_with("resultsROI_Subject")};
    for (const auto& file : files) {
        const auto read = [file, &recipe, labels, readList, job = job.quiet()] {
            RawScan scan = readList              ? readList(file)
                           : !isVolumeFile(file) ? readScanFile(file, recipe)
                           : labels              ? readImageScan(file, *labels, job)
                                                 : readImageScan(file, recipe.source.atlas, job);
            scan.file = file;
            describeByPipeline(scan);
            return scan;
        };
        ScanEntry entry{utf8(file), {fileStem(file)}, read};
        for (const auto& folder : file.parent_path().lexically_relative(discovery.root)) {
            if (folder != ".") {
                entry.names.insert(entry.names.begin() + 1, utf8(folder));
            }
        }
        source.entries.push_back(std::move(entry));
    }
    return source;
}

}  // namespace cohortex
