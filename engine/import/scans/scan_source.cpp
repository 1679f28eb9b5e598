#include "engine/import/scans/scan_source.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/ambiguity.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/preprocess/image_scans.h"
#include "engine/import/scans/edge_lists.h"
#include "engine/import/scans/scan_files.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/thresholds.h"
#include "engine/io/files.h"
#include "engine/io/volume_file.h"

#include <QRegularExpression>
#include <algorithm>

namespace cohortex {
namespace {

/// The IDs in a file such as HCP's subjectIDs.txt, if there is one with a line per scan.
std::vector<std::string> listedIds(const Discovery& discovery, ScanSource& source) {
    static const QRegularExpression name("^(?:|(.+?)_)(?:subjects|ids|(?:sub|subj|subject|id)s?_?(?:ids|list|order))$",
                                         QRegularExpression::CaseInsensitiveOption);
    const std::filesystem::path& stack = source.entries.front().file;
    std::vector<std::filesystem::path> files = discovery.sideFiles;
    append(files, discovery.nearby);
    // Each group or site may have its own beside its stack, or one that begins with its stack's name.
    std::ranges::stable_partition(files, [&](const auto& file) { return file.parent_path() == stack.parent_path(); });
    for (const auto& file : files) {
        const auto match = name.match(QString::fromStdString(fileStem(file)));
        if (!match.hasMatch() ||
            !(fileStem(stack) + '_').starts_with(match.hasCaptured(1) ? match.captured(1).toStdString() + '_' : "")) {
            continue;
        }
        const std::string bytes = readFile(file);
        ColumnTable list =
            isArrayFile(file) ? readSubjectTable(file, {}) : readColumnTable(DelimitedText(file, bytes), "1");
        if (usualColumn(list.rows.front(), ColumnRole::Id)) {
            list.rows.erase(list.rows.begin());
        }
        if (list.columns.size() > 1 || formFewSets(list.column(0))) {
            continue;  // A table, or a list of labels.
        }
        if (list.rows.size() != source.entries.size()) {
            throw Error("{} lists {} subjects, but there are {} scans.", utf8(file), list.rows.size(),
                        source.entries.size());
        }
        source.inputs.push_back({utf8(file), sha256(bytes)});
        source.notes.push_back({"The scans follow a list of IDs", {.files = {fileName(file)}}});
        return list.column(0);
    }
    return {};
}

/// The column of IDs among a stack's own. In an array of structures, each one's "name" is its ID.
std::optional<int> ownIdColumn(const ColumnTable& table, const Recipe& recipe) {
    auto column = findColumn(table.columns, recipe.source.idColumn);
    column = column ? column : usualColumn(table.columns, ColumnRole::Id);
    for (int other = 0; other < std::ssize(table.columns) && !column; ++other) {
        column = mentions(table.columns[other], R"(^[^.]+\.name$)") ? std::optional(other) : std::nullopt;
    }
    return column;
}

/// Names a stack's scans by their IDs if it has any, else by their places.
void nameStackedScans(ScanSource& source, const Discovery& discovery, const Recipe& recipe) {
    const auto column = source.table ? ownIdColumn(*source.table, recipe) : std::nullopt;
    Texts ids = column ? source.table->column(*column) : Texts();
    if (ids.empty() && source.entries.front().name.empty()) {
        ids = listedIds(discovery, source);
        source.numbered = ids.empty();
    }
    for (std::size_t scan = 0; scan < source.entries.size() && (source.numbered || !ids.empty()); ++scan) {
        source.entries[scan].name = source.numbered ? nameOfPlace(static_cast<int>(scan) + 1) : ids[scan];
    }
}

/// The cells of the columns that tell most people's rows apart, and have no role that says why, as "/alpha". They
/// count as parts of the paths, and so must be explained.
Texts unexplainedCells(const ScanSource& stack, const Recipe& recipe) {
    const Texts ids = convertAll(stack.entries, &ScanEntry::name);
    Texts parts(ids.size());
    const auto repeats = std::ssize(ids) - distinctCount(ids);
    if (!stack.table || repeats < distinctCount(ids) / 2) {
        return parts;
    }
    const ColumnTable& table = *stack.table;
    std::vector<int> explained = usualColumns(table.columns, ColumnRole::Session);
    append(explained, usualColumns(table.columns, ColumnRole::Run));
    explained.push_back(labelColumnOf(table, recipe).value_or(-1));
    Texts keys = ids;
    const auto withColumn = [&](const Texts& texts, int column) {
        return convertAll(indicesBelow(std::ssize(ids)),
                          [&](int row) { return texts[row] + '/' + table.rows[row][column]; });
    };
    std::ranges::for_each(explained, [&](int column) { keys = column < 0 ? keys : withColumn(keys, column); });
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        if (const Texts finer = withColumn(keys, column);
            formFewSets(table.column(column)) && 2 * distinctCount(finer) >= 3 * distinctCount(keys)) {
            keys = finer;
            parts = withColumn(parts, column);
        }
    }
    return parts;
}

/// Each stack counts as a folder of its scans. A file's several variables, and an array's layers, are folders within
/// it.
ScanSource joinStacks(std::vector<ScanSource> stacks, const Discovery& discovery, const Recipe& recipe) {
    ScanSource joined{.stacked = true, .manyFiles = stacks.size() > 1, .shape = stacks.front().shape};
    std::map<std::filesystem::path, std::set<std::string>> variables;
    for (const ScanSource& stack : stacks) {
        variables[stack.entries.front().file].insert(stack.entries.front().variable);
    }
    ColumnTable table{stacks.front().table ? stacks.front().table->name : ""};
    for (ScanSource& stack : stacks) {
        nameStackedScans(stack, discovery, recipe);
        joined.numbered = joined.numbered || stack.numbered;
        const std::size_t count = stack.entries.size();
        const bool several = variables[stack.entries.front().file].size() > 1;
        const std::string folder = fmt::format("{}{}{}", pathBelow(discovery.root, stack.entries.front().file),
                                               several ? '/' + stack.entries.front().variable : "",
                                               stack.layer.empty() ? "" : '/' + stack.layer);
        // Beside other stacks a place may be a band or a visit, and must not be found among a table's IDs.
        const bool unnamed = stack.numbered && (several || variables.size() > 1);
        const Texts cells = unexplainedCells(stack, recipe);
        for (std::size_t place = 0; place < count; ++place) {
            ScanEntry& entry = joined.entries.emplace_back(std::move(stack.entries[place]));
            entry.path = fmt::format("{}{}/{}", folder, cells[place], unnamed ? std::to_string(place + 1) : entry.name);
            entry.name = unnamed ? "" : entry.name;
        }
        if (joined.manyFiles) {
            appendRows(table, stack.table.value_or(
                                  ColumnTable{.rows = std::vector<Texts>(count), .lines = std::vector<int>(count)}));
        }
        append(joined.inputs, stack.inputs);
    }
    joined.notes =
        joined.manyFiles
            ? std::vector<Note>{{fmt::format("{} stacks hold {} scans", stacks.size(), joined.entries.size())}}
            : stacks.front().notes;
    joined.table = table.columns.empty() ? stacks.front().table : table;
    requireSubjectLimit(joined.entries.size(), utf8(recipe.source.path));
    return joined;
}

bool hasColumnOfIds(const std::filesystem::path& file) {
    const DelimitedText text(file, readFile(file));
    return usualColumn(text.cells(text.rows()[findHeaderRow(text, {})]), ColumnRole::Id).has_value();
}

/// Of several files, if the largest is a stack and most of those that hold matrices are.
std::vector<ScanSource> stacksOfFiles(const std::vector<std::filesystem::path>& files, const Recipe& recipe,
                                      const Job& job) {
    const FileCount count = files.size() <= kMostTextStacks ? FileCount::Few : FileCount::Many;
    const bool textsMayStack = count == FileCount::Few || recipe.source.contents == Contents::Rows;
    if (!textsMayStack && std::ranges::none_of(files, isArrayFile)) {
        return {};
    }
    const auto sizes = convertAll(files, [](const auto& file) {
        std::error_code missing;
        const auto size = std::filesystem::file_size(file, missing);
        return missing ? 0 : size;
    });
    const std::filesystem::path& largest = files[std::ranges::max_element(sizes) - sizes.begin()];
    try {
        const bool stacked =
            textsMayStack
                ? !readStacks(largest, false, fileEnding(largest) == ".xlsx" ? FileCount::One : count, recipe).empty()
                : isArrayFile(largest) && !stacksOfArrays(readVariables(largest), largest, recipe, count).empty();
        if (!stacked) {
            return {};
        }
    } catch (const Ambiguity&) {
        throw;
    } catch (const Error&) {
        return {};  // If it is enrolled, reading it names the cause.
    }
    std::vector<ScanSource> stacks;
    std::size_t singles = 0;
    for (const auto& file : files) {
        job.throwIfCancelled();
        const std::vector<ScanSource> own = readStacks(file, false, count, recipe);
        append(stacks, own);
        if (own.empty()) {
            singles += (isArrayFile(file) ? holdsMatrices(readVariables(file), recipe)
                                          : !isTextFile(file) || !hasColumnOfIds(file))
                           ? 1
                           : 0;
        }
        if (2 * singles > files.size()) {
            return {};
        }
    }
    return stacks;
}

}  // namespace

std::string nameOfPlace(int place) {
    return fmt::format("Subject{:03}", place);
}

ScanSource findScans(const std::vector<std::filesystem::path>& files, const Discovery& discovery, const Recipe& recipe,
                     LoneFile lone, const Job& job) {
    requireSubjectLimit(files.size(), utf8(recipe.source.path));
    job.report("Opening the scans", 0, 1);
    std::vector<ScanSource> stacks = files.size() == 1
                                         ? readStacks(files.front(), lone == LoneFile::Cohort, FileCount::One, recipe)
                                         : stacksOfFiles(files, recipe, job);
    if (!stacks.empty()) {
        ScanSource joined = joinStacks(std::move(stacks), discovery, recipe);
        const Texts read = convertAll(joined.inputs, &InputFile::path);
        std::ranges::copy_if(files, std::back_inserter(joined.otherFiles),
                             [&](const auto& file) { return !contains(read, utf8(file)); });
        if (!joined.otherFiles.empty()) {
            joined.notes.push_back(
                {"Some files beside the stacks hold no scans", {.files = convertAll(joined.otherFiles, fileName)}});
        }
        return joined;
    }
    ScanSource source{.numbered = isNumberedByPipeline(files.front())};
    const Texts variables = variablesReadTogether(recipe);
    for (const auto& file : files) {
        for (const std::string& variable : variables) {
            // A pattern's stars stand for the person, whom the path names already.
            std::string part = variables.size() > 1 ? '/' + variable : "";
            std::erase(part, '*');
            source.entries.push_back({.origin = utf8(file),
                                      .name = fileStem(file),
                                      .file = file,
                                      .variable = variable,
                                      .path = pathBelow(discovery.root, file) + part});
        }
    }
    return source;
}

std::vector<InputFile> attachReaders(const std::vector<ScanEntry*>& entries, const Recipe& recipe, const Job& job,
                                     const std::shared_ptr<const LabelVolume>& labels) {
    const auto unread = indicesWhere(std::ssize(entries), [&](int scan) { return !entries[scan]->read; });
    const auto kindOf = [&](int scan) {
        return std::pair(entries[scan]->variable, entries[scan]->index > 0 ? entries[scan]->file : "");
    };
    std::vector<InputFile> inputs;
    for (const std::vector<int>& scans : groupedBy(unread, kindOf)) {
        const std::vector<ScanEntry*> alike = itemsAt(entries, scans);
        const auto own = std::make_shared<Recipe>(recipe);
        const ScanEntry& first = *alike.front();
        own->source.variable = first.variable.empty() ? recipe.source.variable : first.variable;
        if (first.index > 0) {
            const std::vector<ScanSource> stacks = readStacks(first.file, true, FileCount::One, *own);
            const auto count = stacks.size() == 1 ? std::ssize(stacks.front().entries) : 0;
            for (ScanEntry* entry : alike) {
                if (entry->index > count) {
                    throw Error("{} has no scan {}: it holds {}.", utf8(first.file), entry->index,
                                count == 0 ? "no single stack" : std::to_string(count));
                }
                entry->read = stacks.front().entries[entry->index - 1].read;
            }
            append(inputs, stacks.front().inputs);
            continue;
        }
        const auto files = convertAll(alike, [](const ScanEntry* entry) { return entry->file; });
        const auto readList =
            recipe.source.contents == Contents::Series ? nullptr : edgeListReader(files, own->source.variable, job);
        for (ScanEntry* entry : alike) {
            entry->read = [file = entry->file, own, labels, readList, job = job.quiet()] {
                RawScan scan = readList              ? readList(file)
                               : !isVolumeFile(file) ? readScanFile(file, *own)
                               : labels              ? readImageScan(file, *labels, job)
                                                     : readImageScan(file, own->source.atlas, job);
                scan.file = file;
                describeByPipeline(scan);
                return scan;
            };
        }
    }
    return inputs;
}

}  // namespace cohortex
