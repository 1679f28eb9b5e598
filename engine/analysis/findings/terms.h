#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/record.h"

namespace cohortex {

enum class TermRole { Group, Site, Other };

/// A variable as a linear model takes it, to be tested or adjusted for.
struct ModelTerm {
    TermRole role = TermRole::Other;
    std::string name;            ///< Such as "age" or a column's; findTerm() knows it by this.
    Texts classes;               ///< Empty for a score. Of two, the second is the positive one.
    std::vector<double> values;  ///< For each subject the score, or the index of the class; NaN where missing.

    bool isScore() const { return classes.empty(); }
    int knownCount() const;
    /// To adjust for it would leave out most of the subjects.
    bool isScarce() const { return 2 * knownCount() < std::ssize(values); }
    bool varies() const;
};

/// The target, a covariate or a column. Throws UsageError with the nearest name.
ModelTerm findTerm(const Cohort& cohort, const std::string& name);

/// The same, but a column of three numbers or more is a score, however few they are.
ModelTerm effectTerm(const Cohort& cohort, const std::string& name);

/// The cohort's groups, or the score that it has for a target.
ModelTerm targetTerm(const Cohort& cohort);
ModelTerm siteTerm(const Cohort& cohort);

/// Every covariate in which the subjects differ.
std::vector<ModelTerm> covariateTerms(const Cohort& cohort);

/// All that could be tested or adjusted for: the target, the covariates, then the table's other columns.
Texts testableNames(const Cohort& cohort);

}  // namespace cohortex
