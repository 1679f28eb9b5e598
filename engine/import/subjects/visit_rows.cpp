#include "engine/import/subjects/visit_rows.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/core/ambiguity.h"
#include "engine/core/text.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"

#include <QRegularExpression>
#include <cmath>
#include <map>
#include <set>

namespace cohortex {
namespace {

using RowsOfScans = std::vector<std::vector<int>>;

/// In place of a column's name, it counts each person's rows.
constexpr const char* kRowNumber = "row";
constexpr const char* kFirstRow = "first";

/// Whether the scans of a whole visit have lost their rows, while the rows of another have no scan. The two may then
/// be counted in different ways. So they may if the scans count from 1, and no scan takes the rows of 0.
bool strandsVisit(const RowsOfScans& before, const RowsOfScans& kept, const Texts& keys, const Texts& cells) {
    std::set<std::string> unused;
    const auto scans =
        indicesWhere(std::ssize(keys), [&](int one) { return !keys[one].empty() && !before[one].empty(); });
    for (const int scan : scans) {
        std::ranges::for_each(before[scan], [&](int row) { unused.insert(cells[row]); });
    }
    for (const int scan : scans) {
        std::ranges::for_each(kept[scan], [&](int row) { unused.erase(cells[row]); });
    }
    if (unused.contains("0") && contains(keys, "1") && !contains(keys, "0")) {
        return true;
    }
    const auto visits = groupedBy(scans, [&](int scan) { return keys[scan]; });
    return !unused.empty() && std::ranges::any_of(visits, [&](const std::vector<int>& own) {
        return 4 * own.size() * visits.size() >= scans.size() &&
               std::ranges::all_of(own, [&](int scan) { return kept[scan].empty(); });
    });
}

/// Nothing unless the column settles the rows of most scans that have several.
std::optional<RowsOfScans> rowsByColumn(const Pairing& pairing, int column, const Texts& keys) {
    const Texts cells = convertAll(pairing.table.column(column), visitKey);
    const std::string heading = visitKey(pairing.table.columns[column]);
    RowsOfScans kept = pairing.rows;
    int undecided = 0;
    int narrowed = 0;
    for (const int scan : indicesWhere(std::ssize(keys), [&](int one) { return !keys[one].empty(); })) {
        undecided += kept[scan].size() > 1 ? 1 : 0;
        const bool exact = contains(itemsAt(cells, kept[scan]), keys[scan]);
        const auto struck = std::erase_if(kept[scan], [&](int row) {
            return exact ? cells[row] != keys[scan] : !namesCell(keys[scan], cells[row], heading);
        });
        narrowed += struck > 0 && !kept[scan].empty() ? 1 : 0;
    }
    if (narrowed == 0 || 2 * narrowed < undecided || strandsVisit(pairing.rows, kept, keys, cells)) {
        return std::nullopt;
    }
    return kept;
}

/// The columns of occasions, if some scan still has several rows.
std::vector<int> openOccasions(const Pairing& pairing) {
    const bool open = std::ranges::any_of(pairing.rows, [](const std::vector<int>& own) { return own.size() > 1; });
    return open ? columnsOfOccasions(pairing.table, pairing.ids) : std::vector<int>();
}

Texts rowNumbers(const Texts& ids) {
    std::map<std::string, int> counts;
    return convertAll(ids, [&](const std::string& id) { return std::to_string(++counts[id]); });
}

/// Whether most of these scans' rows differ in more than the scans' own numbers and names.
bool rowsDiffer(const Pairing& pairing, const std::vector<int>& scans) {
    return std::ranges::any_of(indicesBelow(std::ssize(pairing.table.columns)), [&](int column) {
        const Texts cells = pairing.table.column(column);
        const auto isValue = [](const std::string& cell) {
            const double number = parseNumber(cell).value_or(0);
            return dayOfDate(cell) || number != std::floor(number);
        };
        const auto differs = [&](int scan) { return distinctCount(itemsAt(cells, pairing.rows[scan])) > 1; };
        return 2 * std::ranges::count_if(scans, differs) > std::ssize(scans) &&
               (distinctCount(cells) < std::ssize(cells) || std::ranges::any_of(cells, isValue));
    });
}

Texts inOrderOfVisits(const Texts& cells) {
    Texts asListed =
        convertAll(groupedBy(indicesBelow(std::ssize(cells)), [&](int row) { return visitKey(cells[row]); }),
                   [&](const std::vector<int>& rows) { return cells[rows.front()]; });
    std::erase(asListed, "");
    Texts sorted = asListed;
    std::ranges::sort(sorted, visitPrecedes, [](const std::string& name) { return VisitId{name}; });
    return namesGiveOrder(sorted) ? sorted : asListed;
}

/// The first few ways to pair the two lists that keep both in their order.
void offerPairs(const std::string& column, const Texts& visits, const Texts& values,
                std::vector<Ambiguity::Choice>& choices) {
    constexpr std::size_t kMostOffers = 12;
    const std::size_t count = std::min(visits.size(), values.size());
    std::vector<int> taken(std::max(visits.size(), values.size()));
    std::fill_n(taken.begin(), count, 1);
    do {
        const std::vector<int> places = indicesWhere(std::ssize(taken), [&](int place) { return taken[place] == 1; });
        const Texts own = visits.size() > count ? itemsAt(visits, places) : visits;
        const Texts cells = values.size() > count ? itemsAt(values, places) : values;
        const Texts pairs = convertAll(indicesBelow(std::ssize(own)),
                                       [&](int pair) { return fmt::format("{}={}", own[pair], cells[pair]); });
        choices.push_back({fmt::format("{}:{}", column, fmt::join(pairs, ",")),
                           fmt::format("the scans' {} are {} in {}", shortList(own), shortList(cells),
                                       column == kRowNumber ? "the order of each person's rows" : "'" + column + "'")});
    } while (choices.size() < kMostOffers && std::ranges::prev_permutation(taken).found);
}

}  // namespace

std::vector<int> columnsOfOccasions(const ColumnTable& table, const Texts& people) {
    auto returning = groupedBy(indicesBelow(std::ssize(people)), [&](int row) { return people[row]; });
    std::erase_if(returning, [&](const auto& rows) { return rows.size() < 2 || isMissingValue(people[rows.front()]); });
    if (returning.empty()) {
        return {};
    }
    const auto most = std::ssize(std::ranges::max(returning, {}, &std::vector<int>::size));
    return indicesWhere(std::ssize(table.columns), [&](int column) {
        const Texts cells = table.column(column);
        const auto toldApart = std::ranges::count_if(returning, [&](const std::vector<int>& rows) {
            const Texts own = itemsAt(cells, rows);
            return !contains(own, "") && distinctCount(own) == std::ssize(own);
        });
        return 10 * toldApart >= 9 * std::ssize(returning) && distinctCount(cells) <= 2 * most;
    });
}

std::vector<int> placesOfVisits(const Pairing& pairing) {
    const ColumnTable& table = pairing.table;
    for (const int column : openOccasions(pairing)) {
        const std::string& name = table.columns[column];
        if (usualColumn({name}, ColumnRole::Session) || timeOfVisit(name + '1')) {
            const Texts order = convertAll(inOrderOfVisits(table.column(column)), visitKey);
            return convertAll(table.column(column), [&](const std::string& cell) {
                return static_cast<int>(std::ranges::find(order, visitKey(cell)) - order.begin());
            });
        }
    }
    return std::vector<int>(table.rows.size());
}

std::optional<int> keepRowsOfValues(Pairing& pairing, const Texts& values) {
    const auto open = indicesWhere(std::ssize(values),
                                   [&](int scan) { return !values[scan].empty() && pairing.rows[scan].size() > 1; });
    if (open.empty()) {
        return std::nullopt;
    }
    const Texts keys = convertAll(values, visitKey);
    const Texts& names = pairing.table.columns;
    std::vector<int> columns = usualColumns(names, ColumnRole::Session);
    append(columns, usualColumns(names, ColumnRole::Run));
    // Small numbers are in many columns by accident, and a cross-over numbers both its periods and its treatments.
    if (!parseNumber(keys[open.front()])) {
        append(columns, indicesBelow(std::ssize(names)));
    } else if (std::vector<int> others = columnsOfOccasions(pairing.table, pairing.ids); !others.empty()) {
        std::erase_if(others, [&](int column) { return !rowsByColumn(pairing, column, keys); });
        if (distinctCount(convertAll(others, [&](int column) { return rowsByColumn(pairing, column, keys); })) == 1) {
            columns.push_back(others.front());
        }
    }
    for (const int column : columns) {
        if (auto kept = rowsByColumn(pairing, column, keys)) {
            pairing.rows = std::move(*kept);
            return column;
        }
    }
    return std::nullopt;
}

void keepRowsOfSharedWords(Pairing& pairing, const Texts& paths) {
    static const QRegularExpression word(R"([\p{L}\d]*\p{L}[\p{L}\d]*)");
    for (const int column : openOccasions(pairing)) {
        for (const auto& match : word.globalMatch(QString::fromStdString(paths.front()))) {
            const std::string shared = match.captured().toStdString();
            if (std::ranges::all_of(paths,
                                    [&](const std::string& path) { return path.find(shared) != std::string::npos; })) {
                const auto kept = rowsByColumn(pairing, column, Texts(paths.size(), visitKey(shared)));
                pairing.rows = kept.value_or(pairing.rows);
            }
        }
    }
}

void nameVisitsOfRows(Pairing& pairing, const std::string& option) {
    if (option.empty() || option == kFirstRow) {
        return;
    }
    const std::size_t colon = option.rfind(':', option.find('='));
    std::map<std::string, std::string> visits;
    Texts taken;
    for (const std::string& pair : splitText(option.substr(colon + 1), ',')) {
        const Texts sides = splitText(pair, '=');
        if (colon == std::string::npos || sides.size() != 2) {
            throw UsageError("--visit-rows takes COLUMN:VISIT=VALUE,... as in time:T1=0,T2=1, or first; not '{}'.",
                             option);
        }
        taken.push_back(visitKey(visits[visitKey(sides.back())] = trimmed(sides.front())));
    }
    ColumnTable& table = pairing.table;
    const std::string name = option.substr(0, colon);
    Texts cells = name == kRowNumber && !findColumn(table.columns, name)
                      ? rowNumbers(pairing.ids)
                      : table.column(requireColumn(table.columns, name));
    for (std::string& cell : cells) {
        const std::string key = visitKey(cell);
        if (visits.contains(key)) {
            cell = visits[key];
        } else if (contains(taken, key) || key == "0") {
            cell.insert(0, "unscanned ");  // Or it would be matched with the scans, or asked about again.
        }
    }
    if (const auto session = usualColumn(table.columns, ColumnRole::Session)) {
        for (std::size_t row = 0; row < cells.size(); ++row) {
            table.rows[row][*session] = cells[row];
        }
    } else {
        addTableColumn(table, "visit", cells);
    }
}

void requireRowsOfVisits(const Pairing& pairing, const std::vector<Identity>& scans, const Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    const auto visitOf = [&](int scan) { return scans[scan].visit.name; };
    const std::vector<int> undecided = indicesWhere(
        std::ssize(scans), [&](int scan) { return !scans[scan].visit.empty() && pairing.rows[scan].size() > 1; });
    // One visit that the table does not name is as open, but where the table names none its rows may be of anything.
    const bool namesVisits =
        usualColumn(table.columns, ColumnRole::Session) && distinctCount(convertAll(undecided, visitOf)) == 1 &&
        contains(columnsOfOccasions(table, pairing.ids), *usualColumn(table.columns, ColumnRole::Session));
    std::size_t mixed = 0;
    for (const std::vector<int>& own : groupedBy(undecided, [&](int scan) { return pairing.rows[scan]; })) {
        mixed += namesVisits || distinctCount(convertAll(own, visitOf)) > 1 ? own.size() : 0;
    }
    // A few people may simply be listed twice.
    if (4 * mixed <= scans.size() || recipe.source.visitRows == kFirstRow || !rowsDiffer(pairing, undecided)) {
        return;
    }
    const Texts visits = inOrderOfVisits(convertAll(undecided, visitOf));
    std::vector<Ambiguity::Choice> choices;
    for (const int column : columnsOfOccasions(table, pairing.ids)) {
        if (column != labelColumnOf(table, recipe)) {
            offerPairs(table.columns[column], visits, inOrderOfVisits(table.column(column)), choices);
        }
    }
    if (choices.empty()) {
        offerPairs(kRowNumber, visits, inOrderOfVisits(rowNumbers(pairing.ids)), choices);
    }
    choices.push_back({kFirstRow, "the rows are no visits, and each person's first will do"});
    throw Ambiguity(
        fmt::format("{} has several rows for each person, and does not name their visits as the scans do ({}).",
                    table.name, shortList(visits)),
        "visit-rows", choices);
}

}  // namespace cohortex
