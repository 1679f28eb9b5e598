#pragma once

#include "engine/cohort/note.h"
#include "engine/cohort/recipe_options.h"
#include "engine/core/fields.h"

namespace cohortex {

// Where a cohort came from, and what was done on the way. A cohort and a result's roster both carry it.

struct InputFile {
    std::string path;
    std::string sha256;

    bool operator==(const InputFile&) const = default;

    void fields(auto& field) {
        field("path", path);
        field("sha256", sha256);
    }
};

/// The fields that a cohort and a roster share.
void provenanceFields(auto& owner, auto& field) {
    field("excluded", owner.excluded);
    field("notes", owner.notes);
    field("inputs", owner.inputs);
    field("recipe", owner.recipe);
}

}  // namespace cohortex
