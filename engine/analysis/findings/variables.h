#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/record.h"

namespace cohortex {

enum class VariableRole { Group, Age, Sex, Motion, Site, Volumes, Column };

/// Something known about the subjects, which can be tested or adjusted for.
struct CohortVariable {
    VariableRole role = VariableRole::Column;
    std::string name;            ///< Such as "age"; findVariable() knows it by this.
    std::string column;          ///< Of the table, if it comes from one.
    Texts classes;               ///< Empty for a score. Of two, the second is the positive one.
    std::vector<double> values;  ///< For each subject the score, or the index of the class; NaN where missing.

    bool isScore() const { return classes.empty(); }
    int knownCount() const;
    /// To adjust for it would leave out most of the subjects.
    bool isScarce() const { return 2 * knownCount() < values.size(); }
    bool varies() const;
    bool isSameAs(const CohortVariable& other) const;
};

/// By a role's name or a column's. A column of more than two different numbers is a score, and any other names classes.
/// Throws UsageError with the nearest name.
CohortVariable findVariable(const Cohort& cohort, const std::string& name);

/// The cohort's groups, or the score that it has for a target.
CohortVariable targetVariable(const Cohort& cohort);

CohortVariable roleVariable(const Cohort& cohort, VariableRole role);

/// Those of age, sex, motion, site and the ticked columns in which the subjects differ.
std::vector<CohortVariable> knownCovariates(const Cohort& cohort);

/// All that could be tested or adjusted for: the target, the known covariates, then the table's other columns.
Texts testableNames(const Cohort& cohort);

}  // namespace cohortex
