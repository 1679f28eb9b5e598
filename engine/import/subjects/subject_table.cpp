#include "engine/import/subjects/subject_table.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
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
    static const QRegularExpression extras(
        R"(^(?:ROISignals|ROICorrelation(?:_FisherZ)?)_|(?<=\w)[_-](?:ses|session|run|visit)[_-]?\d+)",
        QRegularExpression::CaseInsensitiveOption);
    QString text = QString::fromStdString(name);
    const auto match = bids.match(text);
    return (match.hasMatch() ? match.captured(1) : text.remove(extras)).toStdString();
}

std::size_t distinctCount(const std::vector<std::string>& values) {
    return std::set(values.begin(), values.end()).size();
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
    return cleanedTable(readColumnTable(DelimitedText(file, readFile(file), keyword), keyword), recipe);
}

std::optional<int> labelColumnOf(const ColumnTable& table, const Recipe& recipe) {
    return recipe.target.labelColumn.empty() ? usualColumn(table.columns, ColumnRole::Label)
                                             : findColumn(table.columns, recipe.target.labelColumn);
}

std::vector<std::string> likelyTables(const std::vector<std::filesystem::path>& files, const Recipe& recipe) {
    std::vector<std::string> tables;
    for (const auto& file : files) {
        const std::string stem = fileStem(file);
        if (!isTextFile(file) || mentions(stem, "readme|region|roi|node|atlas|dseg|coord|xyz")) {
            continue;
        }
        // A file that is named as a subject table counts as one even if it is damaged, so that the cause is told.
        const bool named = mentions(stem, "^participants$|phenotyp");
        try {
            const ColumnTable table = readSubjectTable(file, recipe);
            if (named || (labelColumnOf(table, recipe) && (table.hasHeader || mentions(stem, "design")))) {
                tables.insert(stem == "participants" ? tables.begin() : tables.end(), utf8(file));
            }
        } catch (const Error&) {
            tables.resize(tables.size() + (named ? 1 : 0), utf8(file));
        }
    }
    return tables;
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
    table.columns.resize(hasGroups ? 2 : 1, "folder");
    for (std::size_t scan = 0; scan < entries.size(); ++scan) {
        const bool reused = groupsOfPerson[people[scan]].size() > 1;
        table.rows.push_back({reused ? fmt::format("{}_{}", groups[scan], people[scan]) : people[scan], groups[scan]});
        table.rows.back().resize(table.columns.size());
    }
    return table;
}

}  // namespace cohortex
