#pragma once

#include "engine/cohort/variables.h"

// What each column of the subject table means. It is decided here, for every analysis.
namespace cohortex {

/// Codes are a few different numbers, such as coils or a rating from 1 to 5. Nothing tells which, so they are adjusted
/// for as classes, which is safe, and tested as quantities.
enum class ColumnKind { Classes, Codes, Numbers, Dates, Identifiers };

/// Role::Column unless it is that of a usual covariate.
Role covariateRole(const Cohort& cohort, int column);

/// Such as "classes".
std::string kindName(ColumnKind kind);

/// From the cells alone. Never Identifiers.
ColumnKind kindOfCells(const Texts& cells);

/// From the recipe's choices, else the column's role or name, else its cells.
ColumnKind columnKind(const Cohort& cohort, int column);

/// Dates become days. Among quantities, words and codes such as 999 count as missing.
Variable readColumn(const Cohort& cohort, int column);

/// Fills every subject's covariates from the table's columns, as the cohort's recipe names them. A column that the
/// target comes from is left out, so nothing that is built from covariates can hold the target.
/// Throws UsageError for an unknown column.
void assignCovariates(Cohort& cohort);

/// What the user is shown of a column.
struct ColumnMeaning {
    std::string name;
    ColumnKind kind = ColumnKind::Classes;
    std::string use;    ///< Such as "age" or "target"; empty if no analysis uses it unasked.
    bool open = false;  ///< Whether it can be taken both as classes and as a quantity.
};

std::vector<ColumnMeaning> columnMeanings(const Cohort& cohort);

/// Takes a column as ColumnKind::Classes or ColumnKind::Numbers, whatever its cells suggest.
void chooseKind(TargetChoice& target, const std::string& column, ColumnKind kind);

/// In an analysis of change, the column of a covariate's own change. Empty if it has none.
std::string changeOfCovariate(const Cohort& cohort, const Variable& covariate);

}  // namespace cohortex
