#include "engine/import/subjects/table_join.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/identity.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/core/error.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/visit_rows.h"

#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

std::map<std::string, std::vector<int>> rowsByKey(const Texts& keys) {
    std::map<std::string, std::vector<int>> rows;
    for (int row = 0; row < std::ssize(keys); ++row) {
        rows[keys[row]].push_back(row);
    }
    return rows;
}

/// The column of `table` that has the name of one of `other`, or else the role that only these two have, as "Sex" and
/// "Gender" do.
std::optional<int> counterpartIn(const ColumnTable& table, const ColumnTable& other, int column) {
    const std::string& name = other.columns[column];
    if (const auto namesake = findColumn(table.columns, name)) {
        return namesake;
    }
    using enum ColumnRole;
    for (const ColumnRole role : {Id, Label, Site, Age, Sex}) {
        const std::vector<int> own = usualColumns(table.columns, role);
        if (own.size() == 1 && usualColumns(other.columns, role) == std::vector{column} &&
            mentions(name, "month") == mentions(table.columns[own.front()], "month")) {
            return own.front();
        }
    }
    return std::nullopt;
}

/// The columns by which two tables name a row's visit.
struct VisitColumns {
    std::optional<int> own;
    std::optional<int> others;

    VisitColumns(const ColumnTable& table, const Texts& ids, const ColumnTable& other, const Texts& othersIds)
        : own(usualColumn(table.columns, ColumnRole::Session)),
          others(usualColumn(other.columns, ColumnRole::Session)) {
        // In a table of people, a few may be listed twice by mistake, and a column "time" or "event" names no visit.
        const auto repeats = [](const Texts& some) { return 4 * distinctCount(some) <= 3 * std::ssize(some); };
        const bool isLong = repeats(othersIds);
        if (const std::vector<int> columns = columnsOfOccasions(other, othersIds);
            isLong && !others && !columns.empty()) {
            others = columns.front();
        }
        if (const auto namesake = others ? findColumn(table.columns, other.columns[*others]) : std::nullopt) {
            own = namesake;
        }
        others = isLong || (own && repeats(ids) && others &&
                            distinctCount(other.column(*others)) <= distinctCount(table.column(*own)))
                     ? others
                     : std::nullopt;
    }
};

/// For each of the other table's rows, the name that `table` has for its visit, or else its own. Throws Error if each
/// has a visit that the other lacks, since they may then count them in different ways.
Texts visitsAsNamedIn(const ColumnTable& table, const ColumnTable& other, int own, int others) {
    const Texts names = distinctValues(table.column(own));
    std::set<std::string> unmatched(names.begin(), names.end());
    unmatched.erase("");
    std::map<std::string, std::string> renamed;
    Texts strays;
    for (const std::string& cell : distinctValues(other.column(others))) {
        auto found = std::ranges::find(names, visitKey(cell), visitKey);
        found = found != names.end() ? found : std::ranges::find_if(names, [&](const std::string& name) {
            return namesCell(visitKey(name), visitKey(cell), visitKey(other.columns[others]));
        });
        renamed[cell] = found == names.end() ? cell : *found;
        unmatched.erase(renamed[cell]);
        if (found == names.end() && !cell.empty()) {
            strays.push_back(cell);
        }
    }
    if (!unmatched.empty() && !strays.empty()) {
        throw Error("{} cannot be joined to {}: only the first has the visit '{}', and only the second '{}'. Name the "
                    "visits alike in both, and give each a row.",
                    other.name, table.name, strays.front(), *unmatched.begin());
    }
    return convertAll(other.column(others), [&](const std::string& cell) { return renamed[cell]; });
}

/// For each row of `table`, that of `other` with its ID and its visit, or -1. `firsts` has the first with its ID.
std::vector<int> joinedRows(const ColumnTable& table, const ColumnTable& other, const Texts& keys,
                            const VisitColumns& columns, std::vector<int> firsts) {
    const Texts visits =
        columns.own && columns.others ? visitsAsNamedIn(table, other, *columns.own, *columns.others) : Texts();
    const auto rowsOfKeys = rowsByKey(keys);
    for (std::size_t row = 0; row < firsts.size(); ++row) {
        std::vector<int> own = firsts[row] < 0 ? std::vector<int>() : rowsOfKeys.at(keys[firsts[row]]);
        std::erase_if(own, [&](int one) {
            return !visits.empty() && visitKey(visits[one]) != visitKey(table.rows[row][*columns.own]);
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
    return firsts;
}

}  // namespace

std::optional<int> idColumnOf(const ColumnTable& table, const std::string& name) {
    const auto named = name.empty() ? std::nullopt : findColumn(table.columns, name);
    const auto usual = table.hasHeader || table.columns.empty() ? usualColumn(table.columns, ColumnRole::Id) : 0;
    return named ? named : usual;
}

bool haveLikeColumns(const ColumnTable& table, const ColumnTable& other) {
    const auto isShared = [&](int column) { return counterpartIn(table, other, column).has_value(); };
    return table.columns == other.columns || indicesWhere(std::ssize(other.columns), isShared).size() > 1;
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
        const std::size_t place = counterpartIn(table, other, static_cast<int>(column)).value_or(table.columns.size());
        table.columns.resize(std::max(place + 1, table.columns.size()), other.columns[column]);
        std::ranges::for_each(table.rows, [&](Texts& row) { row.resize(table.columns.size()); });
        for (std::size_t row = 0; row < other.rows.size(); ++row) {
            table.rows[first + row][place] = other.rows[row][column];
        }
    }
}

void addRowsOfVisits(ColumnTable& table, int id, const ColumnTable& other, const std::string& idColumn) {
    const Texts ids = table.column(id);
    const Texts keys = other.column(idColumnOf(other, idColumn).value_or(0));
    const VisitColumns columns(table, ids, other, keys);
    if (!columns.others || (!columns.own && distinctCount(ids) < std::ssize(ids))) {
        return;
    }
    const int column = columns.own.value_or(std::ssize(table.columns));
    Texts visits = columns.own ? visitsAsNamedIn(table, other, column, *columns.others) : other.column(*columns.others);
    std::erase(visits, "");
    if (!columns.own && !visits.empty()) {
        addTableColumn(table, other.columns[*columns.others], Texts(ids.size(), visits.front()));
    }
    visits = distinctValues(visits);
    for (const auto& [person, rows] : rowsByKey(ids)) {
        const Texts own =
            convertAll(rows, [&](int row) { return visits.empty() ? "" : visitKey(table.rows[row][column]); });
        for (const std::string& visit : visits) {
            if (!person.empty() && !contains(own, visitKey(visit))) {
                // What a table of visits says of one need not hold at another.
                Texts cells = columns.own ? Texts(table.columns.size()) : table.rows[rows.front()];
                cells[id] = person;
                cells[column] = visit;
                table.rows.push_back(std::move(cells));
                table.lines.push_back(table.lines[rows.front()]);
            }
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
    const VisitColumns visits(table, ids, other, keys);
    const std::vector<int> rows = joinedRows(table, other, keys, visits, matching.rows);
    for (int column = 0; column < std::ssize(other.columns); ++column) {
        if (column == key || other.columns[column].empty() || (visits.own && column == visits.others)) {
            continue;
        }
        const std::size_t place = findColumn(table.columns, other.columns[column]).value_or(table.columns.size());
        table.columns.resize(std::max(place + 1, table.columns.size()), other.columns[column]);

        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            table.rows[row].resize(table.columns.size());
            std::string& cell = table.rows[row][place];
            const std::string added = rows[row] < 0 ? "" : other.rows[rows[row]][column];
            if (!cell.empty() && !added.empty() && valueKey(cell) != valueKey(added)) {
                throw Error("'{}' has '{}' in the column '{}' of {}, and '{}' in {}.", ids[row], cell,
                            other.columns[column], table.name, added, other.name);
            }
            cell = cell.empty() ? added : cell;
        }
    }
}

}  // namespace cohortex
