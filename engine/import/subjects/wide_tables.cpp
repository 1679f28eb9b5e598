#include "engine/import/subjects/wide_tables.h"

#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/import/files/file_names.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/table_join.h"

#include <map>

namespace cohortex {
namespace {

bool isStemOfScans(const std::string& stem) {
    return mentions(nameKey(stem), "^(scan|f?mri?|image|file)(id|no|number|code|name)?$");
}

/// Whether most of the cells are in the scans' paths.
bool namesScans(Texts cells, const Texts& paths) {
    std::erase(cells, "");
    return cells.size() > 2 && 2 * matchIds(paths, cells).people > std::ssize(cells);
}

}  // namespace

bool unfoldScanColumns(ColumnTable& table, const Texts& paths) {
    std::vector<std::pair<int, std::string>> visits;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        for (const auto& [stem, visit] : stemsAndVisits(table.columns[column])) {
            if (isStemOfScans(stem) &&
                (stageOfVisit(visit) != 0 || timeOfVisit(visit) || cellNumber(visitKey(visit))) &&
                namesScans(table.column(column), paths)) {
                visits.emplace_back(column, visit);
                break;
            }
        }
    }
    if (visits.size() < 2 || usualColumn(table.columns, ColumnRole::Session) || findColumn(table.columns, "scan_id")) {
        return false;
    }
    const std::optional<int> id = usualColumn(table.columns, ColumnRole::Id);
    const bool namesPeople = findColumn(table.columns, "person").has_value();
    ColumnTable unfolded{table.name, table.columns};
    append(unfolded.columns, Texts{"scan_id", "visit"});
    Texts people;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (const auto& [column, visit] : visits) {
            const std::string& scan = table.rows[row][column];
            append(unfolded.rows.emplace_back(table.rows[row]), Texts{scan, visit});
            unfolded.lines.push_back(table.lines[row]);
            people.push_back(id && !table.rows[row][*id].empty() ? table.rows[row][*id]
                                                                 : fmt::format("line {}", table.lines[row]));
        }
    }
    if (!namesPeople) {
        addTableColumn(unfolded, "person", people);
    }
    table = std::move(unfolded);
    return true;
}

void gatherVisitColumns(ScanList& list) {
    const std::vector<VisitId> visits = visitOrder(convertAll(list.scans, &ListedScan::identity));
    const Texts keys = convertAll(visits, [](const VisitId& visit) { return visitKey(visit.name); });
    std::map<std::string, std::map<std::string, int>> stems;
    for (int column = 0; visits.size() > 1 && column < std::ssize(list.columns); ++column) {
        for (const auto& [stem, visit] : stemsAndVisits(list.columns[column])) {
            if (contains(keys, visitKey(visit))) {
                stems[stem].emplace(visitKey(visit), column);
                break;
            }
        }
    }
    Texts gathered;
    for (const auto& [stem, columns] : stems) {
        // "Diagnosis_1" and "Diagnosis_2" may be a first and a second diagnosis, and must not replace the groups.
        const bool rival = usualColumn({stem}, ColumnRole::Label) && usualColumn(list.columns, ColumnRole::Label);
        if (columns.size() < 2 || rival || isStemOfScans(stem) || findColumn(list.columns, stem)) {
            continue;
        }
        const auto cellAt = [&, &columns = columns](const Texts& cells, const VisitId& visit) {
            const auto own = columns.find(visitKey(visit.name));
            return own == columns.end() ? "" : cells[own->second];
        };
        gathered.push_back(list.columns.emplace_back(stem));
        for (ListedScan& scan : list.scans) {
            scan.cells.push_back(cellAt(scan.cells, scan.identity.visit));
        }
        for (auto* rows : {&list.unscanned, &list.unscannedVisits}) {
            for (Subject& row : *rows) {
                row.attributes.push_back(cellAt(row.attributes, row.identity.visit));
            }
        }
    }
    if (!gathered.empty()) {
        list.notes.push_back(
            {fmt::format("Columns that are named after the visits give each scan its own {}", shortList(gathered))});
    }
}

}  // namespace cohortex
