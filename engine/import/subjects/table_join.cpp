#include "engine/import/subjects/table_join.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/identity.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/visit_rows.h"

#include <algorithm>
#include <map>

namespace cohortex {
namespace {

std::map<std::string, std::vector<int>> rowsByKey(const Texts& keys) {
    std::map<std::string, std::vector<int>> rows;
    for (int row = 0; row < std::ssize(keys); ++row) {
        rows[keys[row]].push_back(row);
    }
    return rows;
}

/// Of a table in which many people have several rows.
std::optional<int> visitColumnOf(const ColumnTable& table, const Texts& ids) {
    const std::vector<int> columns = columnsOfOccasions(table, ids);
    if (4 * distinctCount(ids) > 3 * std::ssize(ids)) {
        return std::nullopt;
    }
    const auto usual = usualColumn(table.columns, ColumnRole::Session);
    return usual || columns.empty() ? usual : columns.front();
}

/// For each row of `table`, that of `other` with its ID and its visit, or -1. `firsts` has the first with its ID.
std::vector<int> joinedRows(const ColumnTable& table, const ColumnTable& other, const Texts& keys,
                            std::vector<int> firsts) {
    const auto visit = visitColumnOf(other, keys);
    auto ownVisit = visit ? findColumn(table.columns, other.columns[*visit]) : std::nullopt;
    ownVisit = visit && !ownVisit ? usualColumn(table.columns, ColumnRole::Session) : ownVisit;
    const auto rowsOfKeys = rowsByKey(keys);
    for (std::size_t row = 0; row < firsts.size(); ++row) {
        std::vector<int> own = firsts[row] < 0 ? std::vector<int>() : rowsOfKeys.at(keys[firsts[row]]);
        std::erase_if(own, [&](int one) {
            return ownVisit && visitKey(other.rows[one][*visit]) != visitKey(table.rows[row][*ownVisit]);
        });
        if (const auto rival =
                std::ranges::find_if(own, [&](int one) { return other.rows[one] != other.rows[own.front()]; });
            rival != own.end()) {
            throw Error(
                "{} has the ID '{}' on lines {} and {}, so it cannot be joined. If they are of two visits, give "
                "both tables a column 'visit'. If not, keep one of them.",
                other.name, keys[*rival], other.lines[own.front()], other.lines[*rival]);
        }
        firsts[row] = own.empty() ? -1 : own.front();
    }
    if (std::ranges::max(firsts) < 0) {
        throw Error("{} cannot be joined to {}, since they name their visits differently.", other.name, table.name);
    }
    return firsts;
}

}  // namespace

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

void spreadRowsOverVisits(ColumnTable& table, int id, const ColumnTable& other, const std::string& idColumn) {
    const Texts ids = table.column(id);
    const Texts keys = other.column(idColumnOf(other, idColumn).value_or(0));
    const auto visit = visitColumnOf(other, keys);
    if (!visit || distinctCount(ids) < std::ssize(ids) || findColumn(table.columns, other.columns[*visit])) {
        return;
    }
    const IdMatching matching = matchIds(ids, keys);
    const auto rowsOfKeys = rowsByKey(keys);
    ColumnTable spread{.name = table.name, .columns = table.columns, .hasHeader = table.hasHeader};
    spread.columns.push_back(other.columns[*visit]);
    for (std::size_t row = 0; row < ids.size(); ++row) {
        const int first = matching.rows[row];
        for (const int own : first < 0 ? std::vector{first} : rowsOfKeys.at(keys[first])) {
            spread.rows.emplace_back(table.rows[row]).push_back(own < 0 ? "" : other.rows[own][*visit]);
            spread.lines.push_back(table.lines[row]);
        }
    }
    table = std::move(spread);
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
    const std::vector<int> rows = joinedRows(table, other, keys, matching.rows);
    for (int column = 0; column < std::ssize(other.columns); ++column) {
        if (column == key || other.columns[column].empty()) {
            continue;
        }
        const std::size_t place = findColumn(table.columns, other.columns[column]).value_or(table.columns.size());
        table.columns.resize(std::max(place + 1, table.columns.size()), other.columns[column]);
        const bool ofVisits = usualColumn({other.columns[column]}, ColumnRole::Session).has_value();
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            table.rows[row].resize(table.columns.size());
            std::string& cell = table.rows[row][place];
            const std::string added = rows[row] < 0 ? "" : other.rows[rows[row]][column];
            if (!cell.empty() && !added.empty() && valueKey(cell) != valueKey(added) &&
                !(ofVisits && visitKey(cell) == visitKey(added))) {
                throw Error("'{}' has '{}' in the column '{}' of {}, and '{}' in {}.", ids[row], cell,
                            other.columns[column], table.name, added, other.name);
            }
            cell = cell.empty() ? added : cell;
        }
    }
}

}  // namespace cohortex
