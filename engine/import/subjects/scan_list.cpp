#include "engine/import/subjects/scan_list.h"

#include "engine/core/limits.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/io/csv_writer.h"
#include "engine/io/files.h"

#include <array>
#include <cmath>
#include <ranges>
#include <set>

namespace cohortex {
namespace {

namespace fs = std::filesystem;

enum ListColumn {
    FileCell,
    VariableCell,
    IndexCell,
    PersonCell,
    VisitCell,
    RunCell,
    MeasureCell,
    FamilyCell,
    ListColumnCount
};
constexpr std::array<const char*, ListColumnCount> kListColumns = {"file",  "variable", "index",   "person",
                                                                   "visit", "run",      "measure", "family"};

using ListCells = std::array<std::string, ListColumnCount>;

ListedScan listedScan(const ListCells& cells, const fs::path& folder, const std::string& place) {
    if (cells[FileCell].empty() || cells[PersonCell].empty()) {
        throw Error("{}: the row names no {}.", place, cells[FileCell].empty() ? "file" : "person");
    }
    const double index = parseNumber(cells[IndexCell]).value_or(0);
    if (!cells[IndexCell].empty() && (index < 1 || index > kMaxSubjects || index != std::floor(index))) {
        throw Error("{}: the index is a place in a stack, from 1, and not '{}'.", place, cells[IndexCell]);
    }
    // A list from Windows has backslashes.
    std::string path = cells[FileCell];
    std::ranges::replace(path, '\\', '/');
    const fs::path file = (folder / utf8Path(path)).lexically_normal();
    return {{.origin = index > 0 ? fmt::format("{}, scan {}", utf8(file), index) : utf8(file),
             .names = {cells[PersonCell]},
             .file = file,
             .variable = cells[VariableCell],
             .index = static_cast<int>(index)},
            {{cells[FamilyCell]}, {cells[PersonCell]}, {cells[VisitCell]}, {cells[MeasureCell]}, {cells[RunCell]}},
            cells[PersonCell]};
}

/// Without the apostrophe that keeps a spreadsheet from taking text for a formula.
void unguardCell(std::string& cell) {
    if (cell.size() > 1 && cell.front() == '\'' && std::string_view("=+-@").find(cell[1]) != std::string_view::npos) {
        cell.erase(0, 1);
    }
}

}  // namespace

ScanList readScanList(const fs::path& file) {
    ColumnTable table = readColumnTable(DelimitedText(file, readFile(file), "person"), "person");
    std::array<std::optional<int>, ListColumnCount> places;
    std::ranges::transform(kListColumns, places.begin(),
                           [&](const char* name) { return findColumn(table.columns, name); });
    if (!places[FileCell] || !places[PersonCell] || table.rows.empty()) {
        throw Error("{} is no scan list, which has the columns 'file' and 'person', and a row for each scan. Its "
                    "columns are {}.",
                    utf8(file), shortList(table.columns, 12));
    }
    requireSubjectLimit(table.rows.size(), utf8(file));
    table = cleanedTable(std::move(table), {.source = {.idColumn = "person"}});
    const std::vector<int> kept = indicesWhere(std::ssize(table.columns), [&](int column) {
        return column != places[FileCell] && column != places[VariableCell] && column != places[IndexCell];
    });
    ScanList list{.columns = itemsAt(table.columns, kept), .inputs = {{utf8(file), fileSha256(file)}}};
    std::map<std::pair<std::string, std::string>, int> lines;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        std::ranges::for_each(table.rows[row], unguardCell);
        ListCells cells;
        std::ranges::transform(places, cells.begin(),
                               [&](const auto& place) { return place ? table.rows[row][*place] : ""; });
        const std::string place = fmt::format("{}, line {}", utf8(file), table.lines[row]);
        ListedScan& scan = list.scans.emplace_back(listedScan(cells, file.parent_path(), place));
        scan.cells = itemsAt(table.rows[row], kept);
        if (const auto [earlier, isNew] = lines.try_emplace({scan.entry.origin, scan.entry.variable}, table.lines[row]);
            !isNew) {
            throw Error("{}: this scan is also on line {}. Keep one of them.", place, earlier->second);
        }
    }
    return list;
}

std::string scanListText(const ScanList& list, const fs::path& file) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
    std::vector<Texts> rows;
    for (const auto& [entry, identity, id, cells] : list.scans) {
        if (!identity.person.name.empty()) {
            const fs::path scan = fs::weakly_canonical(entry.file.parent_path()) / entry.file.filename();
            rows.push_back({utf8(scan.lexically_proximate(folder)), entry.variable,
                            entry.index > 0 ? std::to_string(entry.index) : "", identity.person.name,
                            identity.visit.name, identity.run.name, identity.measure.name, identity.family.name});
            append(rows.back(), cells);
        }
    }
    Texts header(kListColumns.begin(), kListColumns.end());
    append(header, list.columns);
    std::vector<int> kept;
    for (int column = 0; column < std::ssize(header); ++column) {
        // A column of the table may have the name of one of the list's own.
        const int first = findColumn(header, header[column]).value_or(column);
        const auto tells = [&](const Texts& row) {
            return first < column ? row[column] != row[first] : !row[column].empty();
        };
        if (column == PersonCell || column == FileCell || std::ranges::any_of(rows, tells)) {
            header[column].insert(0, first < column && contains(kept, first) ? "table_" : "");
            kept.push_back(column);
        }
    }
    CsvWriter csv(itemsAt(header, kept));
    for (const Texts& row : rows) {
        std::ranges::for_each(kept, [&](int column) { csv.text(row[column]); });
        csv.endRow();
    }
    return csv.contents();
}

std::vector<ScanEntry*> entriesToRead(ScanList& list) {
    std::vector<ScanEntry*> entries;
    for (ListedScan& scan : list.scans) {
        if (!scan.id.empty()) {
            entries.push_back(&scan.entry);
        }
    }
    return entries;
}

std::vector<VisitId> visitsOf(const std::vector<Identity>& scans) {
    std::vector<VisitId> visits;
    for (const auto& own : groupedBy(indicesBelow(std::ssize(scans)), [&](int scan) { return scans[scan].person; })) {
        // A visit that the people before lacked goes in before the one that follows it.
        auto next = visits.end();
        for (const int scan : own | std::views::reverse) {
            if (const VisitId& visit = scans[scan].visit; !visit.empty()) {
                const auto known = std::ranges::find(visits, visit);
                next = known == visits.end() ? visits.insert(next, visit) : known;
            }
        }
    }
    return visits;
}

std::string countsText(const std::vector<Identity>& scans) {
    std::map<PersonId, std::set<VisitId>> people;
    std::set<VisitId> visits;
    std::set<MeasureId> measures;
    for (const Identity& scan : scans) {
        people[scan.person].insert(scan.visit);
        visits.insert(scan.visit);
        measures.insert(scan.measure);
    }
    std::string text = fmt::format("{} {}", people.size(), people.size() == 1 ? "person" : "people");
    if (visits.size() > 1) {
        text += fmt::format(", {} with {} visits",
                            std::ranges::count_if(people, [&](const auto& one) { return one.second == visits; }),
                            visits.size() == 2 ? "both" : fmt::format("all {}", visits.size()));
    }
    return measures.size() > 1 ? fmt::format("{}, {} measures", text, measures.size()) : text;
}

}  // namespace cohortex
