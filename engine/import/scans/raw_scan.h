#pragma once

#include "engine/cohort/cohort.h"
#include "engine/io/text/column_table.h"
#include "engine/io/text/number_grid.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

enum class ScanForm { Unknown, Series, Matrix };

/// A matrix's diagonal is not data, but it tells how the matrix was made.
enum class Diagonal { Other, Ones, FisherZOfOne, Signed };

/// One scan's numbers as its file has them, with whatever the format tells about them.
struct RawScan : NumberGrid {
    ScanForm form = ScanForm::Unknown;  ///< A known series has its regions in columns.
    std::optional<Scale> scale;
    Diagonal diagonal = Diagonal::Other;
    Note variable;  ///< Which one was read and why, where the file has several.
    std::vector<Position> positions;
    std::vector<InputFile> inputs;
    std::filesystem::path file;            ///< Empty for a scan of a stack.
    std::optional<double> repetitionTime;  ///< In seconds.
};

/// A scan that has been found but not yet read.
struct ScanEntry {
    std::string origin;  ///< The file, and the place in it, for messages.
    std::string name;    ///< Its file's stem, or its ID in a stack. Empty if it has only a place beside other stacks.
    std::function<RawScan()> read;  ///< Safe to call from several threads. See attachReaders().

    std::filesystem::path file;
    std::string variable;
    int index = 0;  ///< Its place in a stack, from 1; 0 if the variable is one scan.
    /// Below the cohort's folder, as patterns see it. A file of several scans counts as a folder of them.
    std::string path;

    std::string person;  ///< By which --exclude can leave it out; empty where that is no way on.

    /// Where its person's ID may be. A place in a stack may be a band or a visit, and is never one.
    std::string searchedPath() const { return name.empty() ? path.substr(0, path.rfind('/')) : path; }
};

struct ScanSource {
    std::vector<ScanEntry> entries;
    bool numbered = false;             ///< The names only count the scans, as in a stack without IDs.
    std::optional<ColumnTable> table;  ///< Columns stored with the scans; a row per entry.
    std::vector<InputFile> inputs;
    std::vector<Note> notes;
    bool stacked = false;                           ///< A file holds several scans.
    bool manyFiles = false;                         ///< Several stacks do, in files or variables of their own.
    std::string shape;                              ///< Of the first array that holds several scans.
    std::string layer;                              ///< Of one stack: the band or visit of its array that it is.
    std::vector<std::filesystem::path> otherFiles;  ///< Those beside the stacks that hold none.
};

}  // namespace cohortex
