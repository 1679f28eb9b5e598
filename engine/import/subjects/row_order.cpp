#include "engine/import/subjects/row_order.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/text.h"
#include "engine/import/files/name_words.h"

namespace cohortex {
namespace {

/// Each cell as the one of the `values` that occurs as often and `fits` it; empty unless they pair off.
template <typename Fits>
Texts cellsAsValues(const Texts& cells, const Texts& values, const Fits& fits) {
    const Texts distinct = distinctValues(values);
    std::map<std::string, std::string> meanings;
    std::set<std::string> taken;
    for (const std::string& cell : distinctValues(cells)) {
        const auto found = indicesWhere(std::ssize(distinct), [&](int value) {
            return fits(distinct[value], cell) &&
                   std::ranges::count(values, distinct[value]) == std::ranges::count(cells, cell);
        });
        if (found.size() != 1 || !taken.insert(distinct[found.front()]).second) {
            return {};
        }
        meanings[cell] = distinct[found.front()];
    }
    return convertAll(cells, [&](const std::string& cell) { return meanings[cell]; });
}

/// The value of a part of the paths that each row stands for; empty if no column tells.
Texts valuesOfRows(const Texts& values, bool groups, const ColumnTable& table, std::optional<int> label) {
    const auto cellsOf = [&](int column) { return convertAll(table.column(column), valueKey); };
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        // Small numbers are in many columns by accident.
        const bool visits = usualColumn({table.columns[column]}, ColumnRole::Session).has_value();
        const auto names = [&](const std::string& value, const std::string& cell) {
            return (visits || !parseNumber(visitKey(value))) &&
                   namesCell(visitKey(value), visitKey(cell), visitKey(table.columns[column]));
        };
        if (Texts found = cellsAsValues(cellsOf(column), values, names); !found.empty()) {
            return found;
        }
    }
    const bool bySize = label && (groups || std::ranges::is_sorted(numbered(cellsOf(*label))));
    return bySize ? cellsAsValues(cellsOf(*label), values, [](const auto&, const auto&) { return true; }) : Texts();
}

}  // namespace

RowOrder rowsInOrder(const std::vector<int>& places, const PathFields& fields, const ColumnTable& table,
                     std::optional<int> label) {
    const auto scans = groupedBy(indicesBelow(std::ssize(places)), [&](int scan) { return places[scan]; });
    const std::vector<int> firsts = convertAll(scans, [](const std::vector<int>& own) { return own.front(); });
    std::vector<Texts> ofPlaces(firsts.size());
    std::vector<Texts> ofRows(firsts.size());
    bool certain = true;
    for (const PathField& field : fields) {
        const Texts values = itemsAt(field.values, firsts);
        if (field.role == FieldRole::Person || !formFewSets(values) || itemsAt(values, places) != field.values) {
            continue;
        }
        const Texts found = valuesOfRows(values, field.role == FieldRole::Group, table, label);
        certain = certain && !found.empty();
        for (std::size_t place = 0; place < found.size(); ++place) {
            ofPlaces[place].push_back(values[place]);
            ofRows[place].push_back(found[place]);
        }
    }
    const auto sortedBy = [](const std::vector<Texts>& keys) {
        std::vector<int> order = indicesBelow(std::ssize(keys));
        std::ranges::stable_sort(order, {}, [&](int index) -> const Texts& { return keys[index]; });
        return order;
    };
    const std::vector<int> placeOrder = sortedBy(ofPlaces);
    const std::vector<int> rowOrder = sortedBy(ofRows);
    if (itemsAt(ofPlaces, placeOrder) != itemsAt(ofRows, rowOrder)) {
        return {places, false};
    }
    std::vector<int> rows(firsts.size());
    for (std::size_t rank = 0; rank < rows.size(); ++rank) {
        rows[placeOrder[rank]] = rowOrder[rank];
    }
    return {itemsAt(rows, places), certain};
}

}  // namespace cohortex
