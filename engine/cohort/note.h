#pragma once

#include <string>
#include <vector>

namespace cohortex {

enum class NoteKind {
    Reading,  ///< What was decided, dropped or repaired while the files were read.
    Warning,
    Choice  ///< Follows from the target and the selection, and is replaced when they change.
};

/// Whoever and whatever a note is about. None of it reaches an anonymous report.
struct Mentions {
    std::vector<std::string> people;
    std::vector<std::string> files;
    std::vector<std::string> cells;  ///< Values from a table, or other contents of a file.

    bool operator==(const Mentions&) const = default;
};

struct Note {
    /// Reads well alone, and has no full stop. It may name columns, groups, sites, regions and built-in atlases;
    /// anything else that comes from the user's files belongs in `mentions`.
    std::string text;
    Mentions mentions;
    NoteKind kind = NoteKind::Reading;

    /// The text, then the first of what it mentions.
    std::string phrase() const;
    std::string sentence() const;
    /// Empty if nothing can be said without names.
    std::string anonymousSentence() const;

    bool operator==(const Note&) const = default;

    void fields(auto& field) {
        field("text", text);
        field("people", mentions.people);
        field("files", mentions.files);
        field("cells", mentions.cells);
        field("kind", kind, NoteKind::Choice);
    }
};

enum class ExclusionKind { Unusable, NoLabel, Deselected, Unmatched, TrainedOn };

struct Exclusion {
    std::string name;  ///< Of a person or a file.
    Note reason;
    ExclusionKind kind = ExclusionKind::Unusable;

    void fields(auto& field) {
        field("name", name);
        field("reason", reason);
        field("kind", kind, ExclusionKind::TrainedOn);
    }
};

}  // namespace cohortex
