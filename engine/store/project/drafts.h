#pragma once

#include "engine/store/project/project.h"

// A draft is a project that has no name yet. Drafts hold patients' data, so they live in a folder of the user's alone.
namespace cohortex {

struct Draft {
    std::filesystem::path path;
    QDateTime changed;
    WorkSummary summary;
};

std::filesystem::path draftFolder();

/// Makes an empty file that only the user can read.
std::filesystem::path newDraftFile();

bool isDraft(const std::filesystem::path& path);

/// The drafts that no running window holds, newest first. Those that never came to hold anything are removed.
std::vector<Draft> abandonedDrafts();

/// Throws FileInUse if a window has taken it up in the meantime.
void discardDraft(const std::filesystem::path& path);

}  // namespace cohortex
