#include "engine/cohort/provenance.h"

namespace cohortex {

Record noteRecord(const Note& note) {
    return {{{"text", note.text},
             {"people", note.mentions.people},
             {"files", note.mentions.files},
             {"cells", note.mentions.cells},
             {"kind", static_cast<double>(note.kind)}}};
}

Note restoreNote(const Record& record) {
    return {record.get<std::string>("text"),
            {record.get<Texts>("people"), record.get<Texts>("files"), record.get<Texts>("cells")},
            static_cast<NoteKind>(record.integer("kind"))};
}

Record exclusionRecord(const Exclusion& exclusion) {
    return {{{"name", exclusion.name},
             {"reason", Records{noteRecord(exclusion.reason)}},
             {"kind", static_cast<double>(exclusion.kind)}}};
}

Exclusion restoreExclusion(const Record& record) {
    return {record.get<std::string>("name"), restoreNote(record.child("reason")),
            static_cast<ExclusionKind>(record.integer("kind"))};
}

Record inputRecord(const InputFile& input) {
    return {{{"path", input.path}, {"sha256", input.sha256}}};
}

InputFile restoreInput(const Record& record) {
    return {record.get<std::string>("path"), record.get<std::string>("sha256")};
}

}  // namespace cohortex
