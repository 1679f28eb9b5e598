#include "engine/import/subjects/table_evidence.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/subjects/subject_table.h"

#include <fmt/format.h>

#include <set>

namespace cohortex {

namespace {

Texts wordsOfCell(std::string cell) {
    std::ranges::replace_if(cell, std::not_fn(isWordLetter), ' ');
    return convertAll(splitText(cell, ' '), valueKey);
}

}  // namespace

std::vector<Identity> identitiesOfRows(const Pairing& pairing) {
    const ColumnTable& table = pairing.table;
    std::vector<Identity> identities = convertAll(pairing.ids, identityInId);
    const auto sex = usualColumn(table.columns, ColumnRole::Sex);
    for (const int column : usualColumns(table.columns, ColumnRole::Person)) {
        const Texts people = convertAll(table.column(column), withoutVisit);
        const auto own = convertAll(identities, [](const Identity& one) { return one.person.name; });
        if (!contains(people, "") && distinctValues(people).size() > 3 && followsFrom(people, own) &&
            !followsFrom(own, people) && (!sex || followsFrom(convertAll(table.column(*sex), valueKey), people))) {
            for (std::size_t row = 0; row < people.size(); ++row) {
                identities[row].person = {people[row]};
            }
        }
    }
    return identities;
}

FieldRole roleInTable(const PathField& field, Pairing& pairing, const Recipe& recipe) {
    const ColumnTable& table = pairing.table;
    std::optional<int> found = keepRowsOfValues(pairing, field.values);
    const std::vector<int> scans =
        indicesWhere(std::ssize(pairing.rows), [&](int scan) { return !pairing.rows[scan].empty(); });
    const Texts values = convertAll(itemsAt(field.values, scans), visitKey);
    const Texts ids = convertAll(scans, [&](int scan) { return pairing.ids[pairing.rows[scan].front()]; });
    const bool coded = field.wholeFolder && followsFrom(values, ids) && numbered(values) != numbered(ids);
    for (int column = 0; column < std::ssize(table.columns) && !found; ++column) {
        const Texts cells = convertAll(scans, [&](int scan) { return table.rows[pairing.rows[scan].front()][column]; });
        // A cell such as "UCLA_1" is several fields of a path.
        const auto inCell = [&](int scan) {
            return contains(wordsOfCell(cells[scan]), valueKey(field.values[scans[scan]])) || values[scan].empty();
        };
        const bool inStep = numbered(convertAll(cells, valueKey)) == numbered(values);
        if ((inStep && (coded || convertAll(cells, visitKey) == values)) ||
            (followsFrom(values, cells) && std::ranges::all_of(indicesBelow(std::ssize(scans)), inCell) &&
             !parseNumber(std::ranges::max(cells)))) {
            found = column;
        }
    }
    if (!found) {
        return FieldRole::Unexplained;
    }
    if (contains(usualColumns(table.columns, ColumnRole::Run), *found)) {
        return FieldRole::Run;
    }
    if (contains(usualColumns(table.columns, ColumnRole::Session), *found)) {
        return FieldRole::Visit;
    }
    // Any other column that tells a person's scans apart may hold visits or measures.
    return followsFrom(values, ids) || found == labelColumnOf(table, recipe) ? FieldRole::Ignored
                                                                             : FieldRole::Unexplained;
}

void keepRowsOfLevels(Pairing& pairing, const std::vector<Identity>& identities) {
    keepRowsOfValues(pairing, convertAll(identities, [](const Identity& one) { return one.visit.name; }));
    keepRowsOfValues(pairing, convertAll(identities, [](const Identity& one) { return one.run.name; }));
    keepRowsOfValues(pairing, convertAll(identities, [](const Identity& one) { return one.measure.name; }));
}

void takeTable(ScanList& list, Pairing& pairing, const std::vector<int>& rows) {
    const ColumnTable& table = pairing.table;
    const std::vector<int> own = indicesWhere(
        std::ssize(list.columns), [&](int column) { return !findColumn(table.columns, list.columns[column]); });
    std::set<std::string> scanned;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        ListedScan& scan = list.scans[index];
        Texts cells = rows[index] < 0 ? Texts(table.columns.size()) : table.rows[rows[index]];
        append(cells, itemsAt(scan.cells, own));
        scan.cells = std::move(cells);
        scan.id = rows[index] < 0 ? "" : pairing.ids[rows[index]];
        scanned.insert(scan.id);
    }
    Texts columns = table.columns;
    append(columns, itemsAt(list.columns, own));
    list.columns = std::move(columns);
    // Rows that share an ID, such as ABIDE's "no_filename", are each listed.
    const std::multiset<std::string> ids(pairing.ids.begin(), pairing.ids.end());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (const std::string& id = pairing.ids[row]; !isMissingValue(id) && !scanned.contains(id)) {
            list.unscanned.push_back({.id = ids.count(id) > 1 ? fmt::format("{} (line {})", id, table.lines[row]) : id,
                                      .attributes = table.rows[row]});
            list.unscanned.back().attributes.resize(list.columns.size());
        }
    }
    append(list.notes, pairing.notes);
    append(list.inputs, pairing.inputs);
    list.rule = pairing.rule;
}

}  // namespace cohortex
