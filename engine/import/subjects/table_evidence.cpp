#include "engine/import/subjects/table_evidence.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/parallel_lists.h"
#include "engine/core/text.h"
#include "engine/import/files/name_words.h"
#include "engine/import/subjects/further_tables.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/visit_rows.h"
#include "engine/import/thresholds.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace cohortex {

namespace {

/// The rows that no scan took, where they are of a scanned person's other visits.
std::vector<Subject> rowsOfOtherVisits(const ScanList& list, const Pairing& pairing, const std::vector<int>& rows) {
    const ColumnTable& table = pairing.table;
    if (!usualColumn(table.columns, ColumnRole::Session) &&
        std::ranges::all_of(list.scans, [](const ListedScan& scan) { return scan.identity.visit.empty(); })) {
        return {};
    }
    std::vector<Identity> ofRows = identitiesOfRows(pairing);
    const std::vector<int> paired = indicesWhere(std::ssize(rows), [&](int scan) { return rows[scan] >= 0; });
    const auto ofScans = numbered(convertAll(paired, [&](int scan) { return list.scans[scan].identity.visit; }));
    auto session = usualColumn(table.columns, ColumnRole::Session);
    for (const int column : session ? std::vector<int>() : columnsOfOccasions(table, pairing.ids)) {
        const bool inStep = numbered(itemsAt(table.column(column), itemsAt(rows, paired))) == ofScans;
        session = !session && inStep && contains(ofScans, 1) ? column : session;
    }
    for (std::size_t row = 0; row < ofRows.size() && session; ++row) {
        ofRows[row].visit = {table.rows[row][*session]};
    }
    std::map<PersonId, PersonId> people;
    std::map<std::string, VisitId> visits;
    std::set<std::pair<PersonId, VisitId>> scanned;
    for (const int scan : paired) {
        const Identity& own = list.scans[scan].identity;
        const Identity& ofRow = ofRows[rows[scan]];
        people[ofRow.person] = own.person;
        visits[ofRow.visit.name] = own.visit.empty() ? ofRow.visit : own.visit;
        scanned.emplace(ofRow.person, ofRow.visit);
    }
    std::vector<Subject> others;
    for (std::size_t row = 0; row < ofRows.size(); ++row) {
        const Identity& own = ofRows[row];
        if (!own.visit.empty() && people.contains(own.person) && !scanned.contains({own.person, own.visit})) {
            const VisitId& visit = visits.try_emplace(own.visit.name, own.visit).first->second;
            others.push_back({.id = pairing.ids[row],
                              .identity = {.person = people[own.person], .visit = visit},
                              .attributes = table.rows[row]});
            others.back().attributes.resize(list.columns.size());
        }
    }
    return others;
}

}  // namespace

std::vector<Identity> identitiesOfRows(const Pairing& pairing) {
    const ColumnTable& table = pairing.table;
    std::vector<Identity> identities = convertInParallel(pairing.ids, identityInId);
    const auto sex = usualColumn(table.columns, ColumnRole::Sex);
    for (const int column : usualColumns(table.columns, ColumnRole::Person)) {
        // A row with no ID, such as one of units or totals, is nobody's.
        const auto named = indicesWhere(std::ssize(pairing.ids), [&](int row) { return !pairing.ids[row].empty(); });
        const Texts people = convertInParallel(itemsAt(table.column(column), named), withoutVisit);
        const auto own = convertAll(named, [&](int row) { return identities[row].person.name; });
        if (!contains(people, "") && distinctCount(people) >= kFewestNamedPeople && followsFrom(people, own) &&
            !followsFrom(own, people) &&
            (!sex || followsFrom(convertAll(itemsAt(table.column(*sex), named), valueKey), people))) {
            for (std::size_t row = 0; row < people.size(); ++row) {
                identities[named[row]].person = {people[row]};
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
            const auto words = [](const std::string& text) {
                return fmt::format(" {} ", PersonId{text}.namesakeKey());
            };
            return values[scan].empty() ||
                   words(cells[scan]).find(words(field.values[scans[scan]])) != std::string::npos;
        };
        const bool inStep = numbered(convertAll(cells, valueKey)) == numbered(values);
        // That each folder has its own table does not say what the folders are.
        if (table.columns[column] == kTableColumn) {
            continue;
        }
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
    const auto namesTime = [](const std::string& value) { return timeOfVisit(value) || stageOfVisit(value) != 0; };
    if (contains(usualColumns(table.columns, ColumnRole::Session), *found) ||
        (!followsFrom(values, ids) && found != labelColumnOf(table, recipe) &&
         std::ranges::all_of(distinctValues(field.values), namesTime))) {
        return FieldRole::Visit;
    }
    // Any other column that tells an ID's scans apart may hold visits or measures. The labels are then conditions,
    // unless each group may number its people anew.
    const auto sex = usualColumn(table.columns, ColumnRole::Sex);
    const auto sexOf = [&](int scan) { return sex ? valueKey(table.rows[pairing.rows[scan].front()][*sex]) : ""; };
    const bool conditions = found == labelColumnOf(table, recipe) && !areGroupNames(distinctValues(field.values)) &&
                            followsFrom(convertAll(scans, sexOf), ids);
    return followsFrom(values, ids) || conditions ? FieldRole::Ignored : FieldRole::Unexplained;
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
    // Rows that share an ID, such as ABIDE's "no_filename", are each listed, unless they are one person's visits.
    const std::multiset<std::string> ids(pairing.ids.begin(), pairing.ids.end());
    const bool ofVisits =
        std::ranges::any_of(scanned, [&](const std::string& id) { return !id.empty() && ids.count(id) > 1; });
    std::set<std::string> listed;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const std::string& id = pairing.ids[row];
        if (!isMissingValue(id) && !scanned.contains(id) && (listed.insert(id).second || !ofVisits)) {
            list.unscanned.push_back(
                {.id = ids.count(id) > 1 && !ofVisits ? fmt::format("{} (line {})", id, table.lines[row]) : id,
                 .attributes = table.rows[row]});
            list.unscanned.back().attributes.resize(list.columns.size());
        }
    }
    list.unscannedVisits = rowsOfOtherVisits(list, pairing, rows);
    append(list.notes, pairing.notes);
    append(list.inputs, pairing.inputs);
    list.rule = pairing.rule;
}

std::vector<Note> misfiledScans(const ScanList& list, const Recipe& recipe) {
    const auto label = recipe.target.takesLabels() ? labelColumnOf({.columns = list.columns}, recipe) : std::nullopt;
    std::vector<Note> warnings;
    for (const PathField& field : list.fields) {
        if (!label || field.role == FieldRole::Fixed || !formFewSets(field.values) ||
            !areGroupNames(distinctValues(field.values))) {
            continue;
        }
        const auto groupOf = [&](int scan) { return valueKey(list.scans[scan].cells[*label]); };
        const auto grouped = indicesWhere(std::ssize(field.values), [&](int scan) { return !groupOf(scan).empty(); });
        Texts strays;
        for (const std::vector<int>& scans : groupedBy(grouped, [&](int scan) { return field.values[scan]; })) {
            const std::string usual =
                groupOf(std::ranges::max(groupedBy(scans, groupOf), {}, &std::vector<int>::size).front());
            for (const int scan : scans) {
                if (groupOf(scan) != usual) {
                    strays.push_back(list.scans[scan].entry.path);
                }
            }
        }
        if (!strays.empty() && 8 * strays.size() <= grouped.size()) {
            warnings.push_back(
                {fmt::format("Some scans' paths suggest another group than '{}' gives them. The table is believed",
                             list.columns[*label]),
                 {.files = strays},
                 NoteKind::Warning});
        }
    }
    return warnings;
}

ScanList openScanList(Recipe& recipe) {
    ScanList list = readScanList(recipe.source.scanList);
    if (recipe.source.familyColumn.empty() && findColumn(list.columns, "family")) {
        recipe.source.familyColumn = "family";
    }
    if (!recipe.source.table.empty()) {
        Pairing pairing =
            openTables(convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.visit.name; }), recipe);
        pairByIds(pairing, convertAll(list.scans, &ListedScan::id), recipe);
        keepRowsOfLevels(pairing, convertAll(list.scans, &ListedScan::identity));
        requireRowsOfVisits(pairing, convertAll(list.scans, &ListedScan::identity), recipe);
        // The list's own columns come first.
        for (std::string& name : pairing.table.columns) {
            name.insert(0, findColumn(list.columns, name) ? "table_" : "");
        }
        takeTable(list, pairing, settledRows(pairing, recipe));
        std::ranges::for_each(list.scans, [](ListedScan& scan) { scan.id = scan.identity.person.name; });
    }
    return list;
}

}  // namespace cohortex
