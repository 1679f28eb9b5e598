#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/job.h"
#include "engine/core/matrix.h"
#include "engine/import/subjects/scan_list.h"

#include <string>
#include <vector>

namespace cohortex {

/// Files that are named alike.
struct FileSetChoice {
    std::string glob;
    int count = 0;
};

/// A quick look at a folder: a guess for each choice, the alternatives, and a preview.
struct ImportProposal {
    Recipe recipe;
    std::vector<FileSetChoice> fileSets;
    std::vector<std::string> tables;
    std::vector<std::string> columns;
    std::vector<std::string> atlases;  ///< Built-in ones of the right size, which alone never chooses one.
    std::string namedAtlas;  ///< The one of those that the scans' paths name, while the regions have no positions.

    PathFields fields;  ///< What the paths are cut into, with the roles that they have so far.
    ScanTable scans;
    bool scansHoldTable = false;  ///< They were paired with the subject table, and have its columns.
    bool fieldsAreOpen = false;   ///< Who is who still waits for their roles.
    std::string counts;           ///< Of people, visits and measures.
    std::string matchRule;        ///< How IDs were compared, as a sentence.
    Matrix matrix;                ///< Of the first scan; empty if it cannot be read yet.
};

/// Keeps what `given` sets (the path at least) and guesses the rest, reading only the tables and a few scans; so call
/// it again whenever the user changes a choice. Throws Error only if the path holds nothing to read.
ImportProposal proposeImport(const Recipe& given, const Job& job);

}  // namespace cohortex
