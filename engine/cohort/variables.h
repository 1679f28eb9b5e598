#pragma once

#include "engine/cohort/cohort.h"

#include <map>

namespace cohortex {

// What is known of the subjects beside their scans.

/// A covariate or a column of the table, with a value for each subject.
struct Variable {
    std::string name;             ///< As --balance takes it.
    std::string title;            ///< In a sentence.
    Texts classes;                ///< Empty for a measure. An unknown class is empty.
    std::vector<double> numbers;  ///< Empty for classes. An unknown number is NaN.

    std::map<std::string, std::string> classTitles;  ///< What to call the people of a class, where its name does not.

    std::string classTitle(const std::string& one) const;
    bool isMeasure() const { return !numbers.empty(); }
    bool isKnown(int subject) const { return isMeasure() ? !std::isnan(numbers[subject]) : !classes[subject].empty(); }
    /// Whether two subjects are known to differ in it.
    bool varies() const;
};

constexpr const char* kSiteVariable = "site";
constexpr const char* kVolumesVariable = "volumes";

/// Those of age, sex, site, motion, the number of volumes and the further covariates that vary.
std::vector<Variable> covariateVariables(const Cohort& cohort);

/// A column is a measure if it holds numbers with more than a few values, and does not name the sites.
Variable columnVariable(const Cohort& cohort, int column);

/// The covariate of this name, or else the column. Throws UsageError with the nearest name.
Variable findVariable(const Cohort& cohort, const std::string& name);

/// Such as "age, sex and site".
std::string spokenList(const Texts& items);

}  // namespace cohortex
