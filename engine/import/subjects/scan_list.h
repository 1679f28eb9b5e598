#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/ambiguity.h"
#include "engine/import/files/path_fields.h"
#include "engine/import/scans/raw_scan.h"

namespace cohortex {

struct ListedScan {
    ScanEntry entry;
    Identity identity;
    std::string id;  ///< As the table spells it; a person's scans may share it. Empty if the table has no row for it.
    Texts cells;     ///< One for each of the list's columns.
};

/// A row for each scan, which says where it lies and whose it is. The rest of an import reads nothing else.
struct ScanList {
    std::vector<ListedScan> scans;
    Texts columns;
    /// The rows of the table that have no scan. That of somebody who has only other measures names the one they lack.
    std::vector<Subject> unscanned;
    /// The rows of scanned people at visits that have no scan, in the table's order.
    std::vector<Subject> unscannedVisits;
    std::vector<VisitId> visitsOfAllMeasures;  ///< In their order, once one measure has been kept.
    std::vector<Texts> cellsOfOtherMeasures;   ///< A condition may name a value that only they have.
    std::vector<InputFile> inputs;
    std::vector<Note> notes;
    Note rule;  ///< How the scans were paired with the table.

    PathFields fields;                  ///< What a draft made of the paths.
    std::optional<Ambiguity> question;  ///< A draft that has one is only a guess.
};

/// Throws Error naming the line of a row that lacks its file or its person.
ScanList readScanList(const std::filesystem::path& file);

/// A list's cells, as they are shown and edited. A row that lacks its file or its person is no part of the cohort.
struct ScanTable {
    enum Column { File, Variable, Index, Person, Visit, Run, Measure, Family, OwnColumnCount };

    std::filesystem::path root;  ///< From which the files' paths lead.
    Texts columns;
    std::vector<Texts> rows;

    /// A scan that is given to a person takes that person's further cells, where its own are blank.
    void edit(int row, int column, const std::string& text);
    /// As CSV, with the scans' paths from the folder of `file`, and without empty columns.
    std::string text(const std::filesystem::path& file) const;
};

/// The scans, and then the rows of the subject table that have none.
ScanTable scanTableOf(const ScanList& list, const std::filesystem::path& root);

/// Those of the scans that have a row.
std::vector<ScanEntry*> entriesToRead(ScanList& list);

/// Such as "36 people, 27 with every visit, 2 visits, 2 measures".
std::string countsText(const std::vector<Identity>& scans);

}  // namespace cohortex
