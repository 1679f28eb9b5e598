#pragma once

#include "engine/cohort/cohort.h"

// The columns that hold a person's values at other visits: HAMD@post, HAMD@change for numbers, and diagnosis@course,
// such as "MCI to AD", for classes.
namespace cohortex {

constexpr const char* kChangeEnding = "@change";
constexpr const char* kCourseEnding = "@course";

/// Each way to part a column's name into a stem and what may be a visit, at either end.
std::vector<std::pair<std::string, std::string>> stemsAndVisits(const std::string& column);

/// Whether a course is such as "MCI to AD", and not that of somebody who stayed in their class.
bool isChangeOfClass(const std::string& course);

/// Whether the name is one of these.
bool isVisitColumn(const Cohort& cohort, const std::string& name);

/// What a target or an effect of this name stands for: its change, if the cohort analyses one and the column has one.
std::string changingColumn(const Cohort& cohort, const std::string& name, bool asClasses);

/// Throws Ambiguity if the column is a change from the first visit to the last, and nothing tells which those are.
void requireOrderOfChange(const Cohort& cohort, const std::string& name);

/// The visits at which the column has values of its own, in their order. None if it is the same at all.
Texts visitsOfColumn(const Texts& columns, const std::string& name);

/// One cell for the runs of a visit: the mean where they have different numbers, and blank for different texts.
std::string cellOfRuns(Texts cells);

/// Whether the column only tells the visit, as "session" does.
bool onlyTellsVisit(const std::vector<Subject>& rows, int column);

/// Whether a column holds marks that some rows have, such as "failed", which are of those rows alone. `written` has
/// each person's cells that are not blank.
bool holdsMarks(const std::string& column, const std::vector<Texts>& written);

/// In a column that many people have, and where nobody's value changes, one that is written in only some of a person's
/// rows holds for all.
void shareSteadyCells(const Texts& columns, std::vector<Subject>& rows);

/// Adds the columns for each that differs between a person's visits and has none yet, with the change from the first
/// visit to the last. Any other column gets a person's one value in all their rows.
void spreadOverVisits(Texts& columns, std::vector<Subject>& rows, const Texts& visits);

/// Makes the changes those over each person's own `visits`, in a cohort with a row for each person.
void takeChangesOver(Cohort& cohort, const Texts& names, const std::vector<std::vector<VisitScan>>& visits);

}  // namespace cohortex
