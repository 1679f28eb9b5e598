#pragma once

#include "engine/cohort/cohort.h"

#include <set>

namespace cohortex {

/// A selection, ready for the subjects of one cohort.
class SubjectFilter {
public:
    /// Throws UsageError for a column, or an ID among its subjects and exclusions, that the cohort lacks.
    SubjectFilter(const Selection& selection, const Cohort& cohort);

    /// The selection with one ID in each entry.
    const Selection& selection() const { return selection_; }

    /// Why the subject is left out, if it is.
    std::optional<Exclusion> objection(const Subject& subject) const;

    /// Throws UsageError for a value in a condition that no row of the whole table has.
    void requireKnownValues(const std::vector<std::vector<std::string>>& rows) const;

private:
    Selection selection_;
    std::vector<RowTest> tests_;
    std::set<std::string> ids_;
};

Exclusion lackOfLabel(const Subject& subject, const std::string& labelName);

}  // namespace cohortex
