#pragma once

#include <compare>
#include <string>

namespace cohortex {

/// A name, as the study spells it; empty where the study has none. `Level` keeps a visit from being taken for a person.
template <typename Level>
struct Id {
    std::string name;

    bool empty() const { return name.empty(); }
    auto operator<=>(const Id&) const = default;
};

/// People who are not independent. They stay on one side of a split, and are never averaged.
using FamilyId = Id<struct FamilyLevel>;
/// An occasion or a condition, such as "pre" or "drug".
using VisitId = Id<struct VisitLevel>;
/// A modality, band, atlas or pipeline.
using MeasureId = Id<struct MeasureLevel>;
/// A repeat of one visit and measure.
using RunId = Id<struct RunLevel>;

/// Who was scanned. Two scans are one person's if, and only if, these are equal.
struct PersonId {
    std::string name;

    /// Letter case is ignored.
    std::weak_ordering operator<=>(const PersonId& other) const;
    bool operator==(const PersonId& other) const { return std::is_eq(*this <=> other); }

    /// Equal for names that may be one person's, such as "sub-0041" and "41". That is a guess: it keeps them on one
    /// side of a split, or out of a model's test, and never makes them one row of a test.
    std::string namesakeKey() const;
};

/// Whose scan it is, and which of theirs.
struct Identity {
    FamilyId family;
    PersonId person;
    VisitId visit;
    MeasureId measure;
    RunId run;

    void fields(auto& field) {
        field("family", family.name);
        field("person", person.name);
        field("visit", visit.name);
        field("measure", measure.name);
        field("run", run.name);
    }
};

}  // namespace cohortex
