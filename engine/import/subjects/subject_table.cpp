#include "engine/import/subjects/subject_table.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/ambiguity.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/units.h"
#include "engine/io/files.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

/// In a design matrix with a column of 0 and 1 for each group, a row's group is the column that holds its 1.
void addDesignGroups(ColumnTable& table) {
    std::vector<int> groups(table.rows.size());
    for (int column = 0; column < std::ssize(table.columns) && std::ranges::count(groups, 0) > 0; ++column) {
        const std::vector<std::string> cells = table.column(column);
        const auto ones = std::ranges::count(cells, "1", valueKey);
        if (ones < std::ssize(cells) && ones + std::ranges::count(cells, "0", valueKey) == std::ssize(cells)) {
            for (std::size_t row = 0; row < cells.size(); ++row) {
                if (valueKey(cells[row]) == "1" && std::exchange(groups[row], column + 1) != 0) {
                    return;
                }
            }
        }
    }
    if (std::ranges::count(groups, 0) == 0 || table.columns.size() == 1) {
        for (std::size_t row = 0; row < groups.size(); ++row) {
            table.rows[row].push_back(table.columns.size() == 1 ? table.rows[row][0] : std::to_string(groups[row]));
        }
        table.columns.emplace_back("group");
    }
}

/// The person whom a scan's name stands for: BIDS's "sub-01", or the name without its run and its tool's prefix.
std::string personOfName(const std::string& name) {
    static const QRegularExpression bids("(?:^|_)(sub-[^_]+)");
    static const QRegularExpression tool("^(?:ROISignals|ROICorrelation(?:_FisherZ)?)_",
                                         QRegularExpression::CaseInsensitiveOption);
    QString text = QString::fromStdString(name);
    const auto match = bids.match(text);
    return withoutVisit((match.hasMatch() ? match.captured(1) : text.remove(tool)).toStdString());
}

std::size_t distinctCount(const std::vector<std::string>& values) {
    return std::set(values.begin(), values.end()).size();
}

/// A bare list has a label on each line, perhaps of several words. Its first line recurs, which a header does not.
ColumnTable tableOfText(const DelimitedText& text, const std::string& keyword) {
    const auto line = [](const DelimitedText::Row& row) { return std::string(trimmed(row.text)); };
    const Texts lines = convertAll(text.rows(), line);
    if (text.separator() != ' ' || std::ranges::count(lines, lines.front()) < 2 ||
        distinctCount(lines) > lines.size() / 2 || cellNumber(text.cells(text.rows().front()).at(0))) {
        return readColumnTable(text, keyword);
    }
    return {text.name(),
            {"1"},
            convertAll(lines, [](const std::string& label) { return Texts{label}; }),
            convertAll(text.rows(), &DelimitedText::Row::line),
            false};
}

/// The sheet that was asked for, or the only one with a column of groups; null if none has one.
const Sheet* subjectSheet(const std::vector<Sheet>& sheets, const std::filesystem::path& file, const Recipe& recipe) {
    std::vector<const Sheet*> likely;
    for (const Sheet& sheet : sheets) {
        if (sheet.name == recipe.source.sheet) {
            return &sheet;
        }
        const DelimitedText text(file, sheet);
        const ColumnTable header{{}, text.cells(text.rows()[findHeaderRow(text, recipe.target.labelColumn)])};
        if (labelColumnOf(header, recipe) && (likely.empty() || likely.front()->rows != sheet.rows)) {
            likely.push_back(&sheet);
        }
    }
    if (!recipe.source.sheet.empty() && file == recipe.source.table) {
        throw UsageError("{} has no sheet '{}'. Its sheets are {}.", utf8(file), recipe.source.sheet,
                         shortList(convertAll(sheets, &Sheet::name)));
    }
    if (likely.size() > 1) {
        throw Ambiguity(fmt::format("{} has several sheets that could be the subject table.", utf8(file)), "sheet",
                        convertAll(likely, [](const Sheet* sheet) {
                            return Ambiguity::Choice{sheet->name, fmt::format("{} rows", sheet->rows.size())};
                        }));
    }
    return likely.empty() ? nullptr : likely.front();
}

/// Each scan's folder at a depth below the cohort's own; empty for a scan that lies less deep.
std::vector<std::string> foldersAtDepth(const std::vector<ScanEntry>& entries, std::size_t depth) {
    std::vector<std::string> folders;
    folders.reserve(entries.size());
    for (const ScanEntry& entry : entries) {
        folders.push_back(depth + 1 < entry.names.size() ? entry.names[entry.names.size() - 1 - depth] : "");
    }
    return folders;
}

}  // namespace

ColumnTable cleanedTable(ColumnTable table, const Recipe& recipe) {
    const int id = findColumn(table.columns, recipe.source.idColumn).value_or(-1);
    for (auto& row : table.rows) {
        for (int column = 0; column < std::ssize(row); ++column) {
            std::string& cell = row[column];
            if (isMissingValue(cell)) {
                cell.clear();
            } else if (column != id && cell.find(',') != std::string::npos && cellNumber(cell)) {
                std::ranges::replace(cell, ',', '.');
            }
        }
    }
    if (!table.hasHeader) {
        addDesignGroups(table);
    }
    return table;
}

ColumnTable readSubjectTable(const std::filesystem::path& file, const Recipe& recipe) {
    const std::string& keyword = recipe.target.labelColumn.empty() ? recipe.source.idColumn : recipe.target.labelColumn;
    const std::vector<Sheet> sheets = fileEnding(file) == ".xlsx" ? readSpreadsheet(file) : std::vector<Sheet>();
    const Sheet* sheet = sheets.empty() ? nullptr : subjectSheet(sheets, file, recipe);
    return cleanedTable(sheet ? readColumnTable(DelimitedText(file, *sheet), keyword)
                              : tableOfText(DelimitedText(file, readFile(file), keyword), keyword),
                        recipe);
}

std::optional<int> labelColumnOf(const ColumnTable& table, const Recipe& recipe) {
    return recipe.target.labelColumn.empty() ? usualColumn(table.columns, ColumnRole::Label)
                                             : findColumn(table.columns, recipe.target.labelColumn);
}

std::vector<std::string> likelyTables(const std::vector<std::filesystem::path>& files, const Recipe& recipe) {
    std::vector<std::string> tables;
    for (const auto& file : files) {
        const std::string stem = fileStem(file);
        if (!isTextFile(file) || mentions(stem, "readme|region|roi|node|atlas|dseg|coord|xyz|vois$")) {
            continue;
        }
        // A file that is named as a subject table counts as one even if it is damaged, so that the cause is told.
        const bool named = mentions(stem, "^participants$|phenotyp|^demographics?$");
        try {
            const ColumnTable table = readSubjectTable(file, recipe);
            if (named || (labelColumnOf(table, recipe) && (table.hasHeader || mentions(stem, "design")))) {
                tables.insert(stem == "participants" ? tables.begin() : tables.end(), utf8(file));
            }
        } catch (const Ambiguity&) {
            tables.push_back(utf8(file));
        } catch (const Error&) {
            tables.resize(tables.size() + (named ? 1 : 0), utf8(file));
        }
    }
    return tables;
}

Texts prefixesOfNames(const std::vector<ScanEntry>& entries) {
    static const QRegularExpression letters(R"(^(?:sub-)?(\p{L}+))");
    const Texts prefixes = convertAll(entries, [](const ScanEntry& entry) {
        return letters.match(QString::fromStdString(personOfName(entry.names.front()))).captured(1).toStdString();
    });
    const std::size_t distinct = distinctCount(prefixes);
    return distinct > 1 && 2 * distinct <= prefixes.size() ? prefixes : Texts();
}

ColumnTable tableOfNames(const std::vector<ScanEntry>& entries) {
    std::size_t depth = 0;
    std::vector<std::string> groups = foldersAtDepth(entries, depth);
    while (distinctCount(groups) == 1 && !groups.front().empty()) {
        groups = foldersAtDepth(entries, ++depth);
    }
    std::vector<std::string> people;
    people.reserve(entries.size());
    for (const ScanEntry& entry : entries) {
        people.push_back(personOfName(entry.names.front()));
    }
    const auto bySubject = [&](const std::vector<std::string>& folders) {
        return !folders.front().empty() && distinctCount(folders) > std::max<std::size_t>(2, distinctCount(people));
    };
    const bool hasGroups =
        distinctCount(groups) > 1 && 2 * distinctCount(groups) <= entries.size() && !groups.back().starts_with("sub-");
    if (const auto folders = hasGroups ? foldersAtDepth(entries, depth + 1) : groups; bySubject(folders)) {
        people = folders;
    }
    std::map<std::string, std::set<std::string>> groupsOfPerson;
    for (std::size_t scan = 0; scan < entries.size() && hasGroups; ++scan) {
        groupsOfPerson[people[scan]].insert(groups[scan]);
    }
    ColumnTable table{"the folders", {"id"}};
    table.columns.resize(hasGroups ? 2 : 1, kFolderColumn);
    for (std::size_t scan = 0; scan < entries.size(); ++scan) {
        const bool reused = groupsOfPerson[people[scan]].size() > 1;
        table.rows.push_back({reused ? fmt::format("{}_{}", groups[scan], people[scan]) : people[scan], groups[scan]});
        table.rows.back().resize(table.columns.size());
    }
    return table;
}

}  // namespace cohortex
