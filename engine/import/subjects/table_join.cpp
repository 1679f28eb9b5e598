#include "engine/import/subjects/table_join.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/identity.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/import/subjects/id_matching.h"

#include <algorithm>
#include <map>

namespace cohortex {

std::optional<int> idColumnOf(const ColumnTable& table, const std::string& name) {
    const auto named = name.empty() ? std::nullopt : findColumn(table.columns, name);
    const auto usual = table.hasHeader || table.columns.empty() ? usualColumn(table.columns, ColumnRole::Id) : 0;
    return named ? named : usual;
}

bool haveLikeColumns(const ColumnTable& table, const ColumnTable& other) {
    return table.columns == other.columns || std::ranges::count_if(other.columns, [&](const std::string& name) {
                                                 return findColumn(table.columns, name).has_value();
                                             }) > 1;
}

bool listDifferentPeople(const std::vector<ColumnTable>& tables, const std::string& idColumn) {
    Texts ids;
    for (const ColumnTable& table : tables) {
        const auto id = idColumnOf(table, idColumn);
        if (!id) {
            return false;
        }
        append(ids, distinctValues(convertAll(table.column(*id),
                                              [](const std::string& name) { return PersonId{name}.namesakeKey(); })));
    }
    return distinctCount(ids) == std::ssize(ids);
}

ColumnTable stackedTables(const std::vector<ColumnTable>& tables, const std::vector<std::string>& names) {
    if (tables.size() == 1) {
        return tables.front();
    }
    ColumnTable all{.name = tables.front().name, .hasHeader = tables.front().hasHeader};
    for (std::size_t part = 0; part < tables.size(); ++part) {
        ColumnTable table = tables[part];
        if (!findColumn(table.columns, kTableColumn)) {
            addTableColumn(table, kTableColumn, Texts(table.rows.size(), names[part]));
        }
        appendRows(all, table);
    }
    return all;
}

void addTableColumn(ColumnTable& table, const std::string& name, const Texts& cells) {
    table.columns.push_back(name);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        table.rows[row].push_back(cells[row]);
    }
}

void joinList(ColumnTable& table, const ColumnTable& list, const std::string& idColumn) {
    const auto id = table.hasHeader || !idColumn.empty() ? idColumnOf(table, idColumn) : std::nullopt;
    const bool oneOrder = !id || std::ranges::is_sorted(table.column(*id), naturalLess);
    if (list.rows.size() != table.rows.size() || !oneOrder) {
        throw Error("{} has no IDs, and cannot follow the rows of {}: {}. Give it a column of IDs.", list.name,
                    table.name,
                    oneOrder ? fmt::format("it has {} values for {} rows", list.rows.size(), table.rows.size())
                             : "those are not sorted by ID, so it may be in their order or in that of the scans");
    }
    addTableColumn(table, (findColumn(table.columns, list.columns.front()) ? "table_" : "") + list.columns.front(),
                   list.column(0));
}

void appendRows(ColumnTable& table, const ColumnTable& other) {
    const std::size_t first = table.rows.size();
    table.rows.resize(first + other.rows.size());
    append(table.lines, other.lines);
    for (std::size_t column = 0; column < other.columns.size(); ++column) {
        const std::size_t place = findColumn(table.columns, other.columns[column]).value_or(table.columns.size());
        table.columns.resize(std::max(place + 1, table.columns.size()), other.columns[column]);
        std::ranges::for_each(table.rows, [&](Texts& row) { row.resize(table.columns.size()); });
        for (std::size_t row = 0; row < other.rows.size(); ++row) {
            table.rows[first + row][place] = other.rows[row][column];
        }
    }
}

void joinTable(ColumnTable& table, const std::vector<std::string>& ids, const ColumnTable& other,
               const std::string& idColumn) {
    const int key = idColumnOf(other, idColumn).value_or(0);
    const Texts keys = other.column(key);
    const IdMatching matching = matchIds(ids, keys);
    if (matching.people == 0 || !matching.collision.empty()) {
        throw Error("{} cannot be joined to {} by its column '{}'. {}", other.name, table.name, other.columns[key],
                    matching.people == 0 ? "They have no ID in common." : matching.collision);
    }
    std::map<std::string, int> firstRows;
    for (int row = 0; row < std::ssize(keys); ++row) {
        if (const int first = firstRows.try_emplace(keys[row], row).first->second;
            !keys[row].empty() && other.rows[first] != other.rows[row]) {
            throw Error("{} has the ID '{}' on lines {} and {}, so it cannot be joined. Keep one of them.", other.name,
                        keys[row], other.lines[first], other.lines[row]);
        }
    }
    for (int column = 0; column < std::ssize(other.columns); ++column) {
        if (column == key || other.columns[column].empty()) {
            continue;
        }
        const std::size_t place = findColumn(table.columns, other.columns[column]).value_or(table.columns.size());
        table.columns.resize(std::max(place + 1, table.columns.size()), other.columns[column]);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            table.rows[row].resize(table.columns.size());
            std::string& cell = table.rows[row][place];
            const std::string added = matching.rows[row] < 0 ? "" : other.rows[matching.rows[row]][column];
            if (!cell.empty() && !added.empty() && valueKey(cell) != valueKey(added)) {
                throw Error("'{}' has '{}' in the column '{}' of {}, and '{}' in {}.", ids[row], cell,
                            other.columns[column], table.name, added, other.name);
            }
            cell = cell.empty() ? added : cell;
        }
    }
}

}  // namespace cohortex
