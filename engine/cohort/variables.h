#pragma once

#include "engine/cohort/cohort.h"

#include <cmath>
#include <span>

// What is known of the subjects beside their scans.
namespace cohortex {

/// A covariate, a column of the table or the target, with a value for each subject.
struct Variable {
    VariableKey key;
    Texts classes;               ///< As the table spells them; empty for a quantity.
    Texts classTitles;           ///< What people read for each.
    std::vector<double> values;  ///< The quantity, or the index of the class. NaN where unknown.

    std::string name() const { return key.name(); }
    bool isQuantity() const { return classes.empty(); }
    bool isKnown(int subject) const { return !std::isnan(values[subject]); }
    int knownCount() const;
    /// To adjust for it would leave out most of the subjects.
    bool isScarce() const { return 2 * knownCount() < std::ssize(values); }
    /// Whether two subjects are known to differ in it.
    bool varies() const;
    Covariates::Value valueOf(int subject) const;

    /// Subjects x terms, as every model takes it: the quantity, or an indicator for each class. NaN where unknown.
    Eigen::MatrixXd coded() const;
};

/// Its classes are the different cells, in order: numbers first, by their value. An empty cell is unknown.
Variable classVariable(const VariableKey& key, const Texts& cells);
/// The same, with titles that depend on the cohort, such as those of ABIDE's codes for sex.
Variable classVariable(const Cohort& cohort, const VariableKey& key, const Texts& cells);

/// Every covariate that one of them has, and their numbers of volumes.
std::vector<Variable> variablesOf(std::span<const Observation> observations);

/// The cohort's covariates that vary.
std::vector<Variable> covariateVariables(const Cohort& cohort);

Variable siteVariable(const Cohort& cohort);

/// The groups, with the positive one last, or the continuous target.
Variable targetVariable(const Cohort& cohort);

/// The covariate of this name, or else the column. Throws UsageError with the nearest name.
Variable findVariable(const Cohort& cohort, const std::string& name);

/// Terms that let a quantity act along a curve: its centred ranks, and their squares. None may be unknown.
Eigen::MatrixXd curveTerms(const std::vector<double>& values);

}  // namespace cohortex
