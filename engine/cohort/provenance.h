#pragma once

#include "engine/cohort/note.h"
#include "engine/cohort/recipe_options.h"

namespace cohortex {

// Where a cohort came from, and what was done on the way. A cohort and a result's roster both carry it.

struct InputFile {
    std::string path;
    std::string sha256;

    bool operator==(const InputFile&) const = default;
};

Record noteRecord(const Note& note);
Note restoreNote(const Record& record);
Record exclusionRecord(const Exclusion& exclusion);
Exclusion restoreExclusion(const Record& record);
Record inputRecord(const InputFile& input);
InputFile restoreInput(const Record& record);

template <typename Owner>
Record withProvenance(Record record, const Owner& owner) {
    record.fields["excluded"] = convertAll(owner.excluded, exclusionRecord);
    record.fields["notes"] = convertAll(owner.notes, noteRecord);
    record.fields["inputs"] = convertAll(owner.inputs, inputRecord);
    record.fields["recipe"] = Records{recipeRecord(owner.recipe)};
    return record;
}

template <typename Owner>
void restoreProvenance(Owner& owner, const Record& record) {
    owner.excluded = convertAll(record.get<Records>("excluded"), restoreExclusion);
    owner.notes = convertAll(record.get<Records>("notes"), restoreNote);
    owner.inputs = convertAll(record.get<Records>("inputs"), restoreInput);
    owner.recipe = restoreRecipe(record.child("recipe"));
}

}  // namespace cohortex
