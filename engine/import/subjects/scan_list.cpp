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
#include <set>

namespace cohortex {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, ScanTable::OwnColumnCount> kListColumns = {"file",  "variable", "index",   "person",
                                                                             "visit", "run",      "measure", "family"};

using ListCells = std::array<std::string, ScanTable::OwnColumnCount>;

ListedScan listedScan(const ListCells& cells, const fs::path& folder, const std::string& place) {
    if (cells[ScanTable::File].empty() || cells[ScanTable::Person].empty()) {
        throw Error("{}: the row names no {}.", place, cells[ScanTable::File].empty() ? "file" : "person");
    }
    const double index = parseNumber(cells[ScanTable::Index]).value_or(0);
    if (!cells[ScanTable::Index].empty() && (index < 1 || index > kMaxSubjects || index != std::floor(index))) {
        throw Error("{}: the index is a place in a stack, from 1, and not '{}'.", place, cells[ScanTable::Index]);
    }
    // A list from Windows has backslashes.
    std::string path = cells[ScanTable::File];
    std::ranges::replace(path, '\\', '/');
    const fs::path file = (folder / utf8Path(path)).lexically_normal();
    return {{.origin = index > 0 ? fmt::format("{}, scan {}", utf8(file), index) : utf8(file),
             .name = cells[ScanTable::Person],
             .file = file,
             .variable = cells[ScanTable::Variable],
             .index = static_cast<int>(index),
             .person = cells[ScanTable::Person]},
            {{cells[ScanTable::Family]},
             {cells[ScanTable::Person]},
             {cells[ScanTable::Visit]},
             {cells[ScanTable::Measure]},
             {cells[ScanTable::Run]}},
            cells[ScanTable::Person]};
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
    std::array<std::optional<int>, ScanTable::OwnColumnCount> places;
    std::ranges::transform(kListColumns, places.begin(),
                           [&](const char* name) { return findColumn(table.columns, name); });
    if (!places[ScanTable::File] || !places[ScanTable::Person] || table.rows.empty()) {
        throw Error("{} is no scan list, which has the columns 'file' and 'person', and a row for each scan. Its "
                    "columns are {}.",
                    utf8(file), shortList(table.columns, 12));
    }
    requireSubjectLimit(table.rows.size(), utf8(file));
    table = cleanedTable(std::move(table), {.source = {.idColumn = "person"}});
    const std::vector<int> kept = indicesWhere(std::ssize(table.columns), [&](int column) {
        return column != places[ScanTable::File] && column != places[ScanTable::Variable] &&
               column != places[ScanTable::Index];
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

ScanTable scanTableOf(const ScanList& list, const fs::path& root) {
    ScanTable table{root, {kListColumns.begin(), kListColumns.end()}};
    for (const auto& [entry, identity, id, cells] : list.scans) {
        table.rows.push_back({utf8(entry.file.lexically_proximate(root)), entry.variable,
                              entry.index > 0 ? std::to_string(entry.index) : "", identity.person.name,
                              identity.visit.name, identity.run.name, identity.measure.name, identity.family.name});
    }
    std::vector<Texts> further = convertAll(list.scans, &ListedScan::cells);
    for (const Subject& row : list.unscanned) {
        table.rows.emplace_back(ScanTable::OwnColumnCount).at(ScanTable::Person) = row.id;
        further.push_back(row.attributes);
    }
    for (int column = 0; column < std::ssize(list.columns); ++column) {
        // A column of the subject table may have the name of one of the list's own.
        const auto own = findColumn({kListColumns.begin(), kListColumns.end()}, list.columns[column]);
        const bool repeats = own && std::ranges::all_of(indicesBelow(std::ssize(list.scans)), [&](int row) {
                                 const std::string& cell = table.rows[row][*own];
                                 return cell == further[row][column] || (cell.empty() && *own > ScanTable::Person);
                             });
        if (!repeats) {
            table.columns.push_back((own ? "table_" : "") + list.columns[column]);
        }
        for (std::size_t row = 0; row < further.size(); ++row) {
            if (!repeats) {
                table.rows[row].push_back(further[row][column]);
            } else if (*own > ScanTable::Person) {
                table.rows[row][*own] = further[row][column];
            }
        }
    }
    return table;
}

void ScanTable::edit(int row, int column, const std::string& text) {
    const auto other =
        std::ranges::find_if(rows, [&](const Texts& one) { return PersonId{one[Person]} == PersonId{text}; });
    Texts& own = rows.at(row);
    for (std::size_t cell = Family; column == Person && !text.empty() && other != rows.end() && cell < own.size();
         ++cell) {
        own[cell] = own[cell].empty() ? (*other)[cell] : own[cell];
    }
    own.at(column) = text;
}

std::string ScanTable::text(const fs::path& file) const {
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
    std::vector<Texts> scans = rows;
    std::erase_if(scans, [](const Texts& row) { return row[File].empty() || row[Person].empty(); });
    const std::vector<int> kept = indicesWhere(std::ssize(columns), [&](int column) {
        return column == File || column == Person ||
               std::ranges::any_of(scans, [&](const Texts& row) { return !row[column].empty(); });
    });
    CsvStream csv({.columns = convertAll(kept, [&](int column) { return TableColumn{columns[column]}; })});
    for (Texts& row : scans) {
        const fs::path scan = root / utf8Path(row[File]);
        row[File] = utf8((fs::weakly_canonical(scan.parent_path()) / scan.filename()).lexically_proximate(folder));
        csv.add(convertAll(kept, [&](int column) { return TableCell(row[column]); }));
    }
    return std::move(csv).finish();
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

std::string countsText(const std::vector<Identity>& scans) {
    std::map<PersonId, std::set<VisitId>> people;
    std::set<VisitId> visits;
    std::set<MeasureId> measures;
    for (const Identity& scan : scans) {
        std::set<VisitId>& own = people[scan.person];
        if (!scan.visit.empty()) {
            own.insert(scan.visit);
            visits.insert(scan.visit);
        }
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
