#include "engine/analysis/findings/variables.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/estimate.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

/// Beyond this a column of text is more likely to hold IDs or remarks.
constexpr std::size_t kMostOfferedClasses = 30;

constexpr std::array kNamedRoles{VariableRole::Group,  VariableRole::Age,  VariableRole::Sex,
                                 VariableRole::Motion, VariableRole::Site, VariableRole::Volumes};
constexpr std::array kRoleNames{"group", "age", "sex", "motion", "site", "volumes"};

CohortVariable withClasses(CohortVariable variable, const Texts& cells) {
    const std::set<std::string> distinct(cells.begin(), cells.end());
    std::ranges::remove_copy(distinct, std::back_inserter(variable.classes), "");
    std::ranges::sort(variable.classes, [](const std::string& first, const std::string& second) {
        const auto one = parseNumber(first);
        const auto other = parseNumber(second);
        return one.has_value() != other.has_value() ? one.has_value()
               : one                                ? *one < *other
                                                    : naturalLess(first, second);
    });
    variable.values = convertAll(cells, [&](const std::string& cell) -> double {
        return cell.empty() ? kUnknown : std::ranges::find(variable.classes, cell) - variable.classes.begin();
    });
    return variable;
}

CohortVariable columnVariable(const Cohort& cohort, int column) {
    CohortVariable variable{VariableRole::Column, cohort.columns[column], cohort.columns[column]};
    const Texts cells = convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[column]; });
    std::set<double> numbers;
    for (const std::string& cell : cells) {
        const std::optional<double> number = cellNumber(cell);
        if (!number) {
            return withClasses(variable, unifiedSpellings(cells));
        }
        variable.values.push_back(std::isfinite(*number) ? *number : kUnknown);
        if (std::isfinite(*number)) {
            numbers.insert(*number);
        }
    }
    if (numbers.size() > 2) {
        return variable;
    }
    const auto spelling = [](double value) { return std::isnan(value) ? std::string() : fmt::to_string(value); };
    return withClasses(variable, convertAll(variable.values, spelling));
}

std::string columnOfRole(const Cohort& cohort, const std::string& given, ColumnRole role) {
    const auto column = given.empty() ? usualColumn(cohort.columns, role) : findColumn(cohort.columns, given);
    return column ? cohort.columns[*column] : std::string();
}

/// With the positive group last.
CohortVariable withGroups(CohortVariable variable, const Cohort& cohort) {
    variable.column = cohort.recipe.target.takesLabels() ? cohort.labelColumn : "";
    variable.classes = cohort.groups;
    const int last = cohort.groupCount() - 1;
    std::swap(variable.classes[cohort.positiveGroup], variable.classes[last]);
    variable.values = convertAll(cohort.subjects, [&](const Subject& one) -> double {
        return one.group == cohort.positiveGroup ? last : one.group == last ? cohort.positiveGroup : one.group;
    });
    return variable;
}

void addIfNew(std::vector<CohortVariable>& variables, CohortVariable variable) {
    const auto same = [&](const CohortVariable& other) { return other.isSameAs(variable); };
    if (variable.varies() && std::ranges::none_of(variables, same)) {
        variables.push_back(std::move(variable));
    }
}

}  // namespace

int CohortVariable::knownCount() const {
    return static_cast<int>(std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
}

bool CohortVariable::varies() const {
    const auto known = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    return std::any_of(known, values.end(), [&](double value) { return !std::isnan(value) && value != *known; });
}

bool CohortVariable::isSameAs(const CohortVariable& other) const {
    return (role == other.role && name == other.name) || (!column.empty() && column == other.column);
}

CohortVariable roleVariable(const Cohort& cohort, VariableRole role) {
    CohortVariable variable{role, kRoleNames.at(static_cast<int>(role))};
    const Source& source = cohort.recipe.source;
    const auto each = [&](const auto& read) {
        return convertAll(cohort.subjects, [&](const Subject& one) { return read(one.observation); });
    };
    switch (role) {
    case VariableRole::Age:
        variable.column = columnOfRole(cohort, source.ageColumn, ColumnRole::Age);
        variable.values = each([](const Observation& one) { return one.covariates.age.value_or(kUnknown); });
        return variable;
    case VariableRole::Motion:
        variable.column = columnOfRole(cohort, source.motionColumn, ColumnRole::Motion);
        variable.values = each([](const Observation& one) { return one.covariates.motion.value_or(kUnknown); });
        return variable;
    case VariableRole::Sex:
        variable.column = columnOfRole(cohort, source.sexColumn, ColumnRole::Sex);
        return withClasses(variable, each([](const Observation& one) { return one.covariates.sex; }));
    case VariableRole::Site:
        variable.column = cohort.siteColumn;
        return withClasses(variable, each([](const Observation& one) { return one.covariates.site; }));
    case VariableRole::Volumes:
        variable.values =
            each([](const Observation& one) { return one.scan->timePoints > 0 ? one.scan->timePoints : kUnknown; });
        return variable;
    default:
        return withGroups(variable, cohort);
    }
}

CohortVariable targetVariable(const Cohort& cohort) {
    return roleVariable(cohort, VariableRole::Group);
}

CohortVariable findVariable(const Cohort& cohort, const std::string& name) {
    if (CohortVariable target = targetVariable(cohort); name == target.name || name == target.column) {
        return target;
    }
    // A role has had its impossible values blanked, and knows that a site's number is no score.
    const std::optional<int> column = findColumn(cohort.columns, name);
    for (const VariableRole role : kNamedRoles) {
        CohortVariable variable = roleVariable(cohort, role);
        const bool named = name == variable.name ||
                           (column ? cohort.columns[*column] == variable.column : lowered(name) == variable.name);
        if (named && (!column || variable.knownCount() > 0)) {
            return variable;
        }
    }
    return columnVariable(cohort, requireColumn(cohort.columns, name));
}

std::vector<CohortVariable> knownCovariates(const Cohort& cohort) {
    std::vector<CohortVariable> covariates;
    for (const VariableRole role : {VariableRole::Age, VariableRole::Sex, VariableRole::Motion, VariableRole::Site}) {
        addIfNew(covariates, roleVariable(cohort, role));
    }
    const Texts targetColumns = cohort.recipe.target.columns();
    for (const std::string& name : cohort.recipe.target.covariates) {
        if (const auto column = findColumn(cohort.columns, name);
            column && std::ranges::count(targetColumns, cohort.columns[*column]) == 0) {
            addIfNew(covariates, columnVariable(cohort, *column));
        }
    }
    return covariates;
}

Texts testableNames(const Cohort& cohort) {
    std::vector variables{targetVariable(cohort)};
    for (CohortVariable& covariate : knownCovariates(cohort)) {
        addIfNew(variables, std::move(covariate));
    }
    addIfNew(variables, roleVariable(cohort, VariableRole::Volumes));
    for (int column = 0; column < cohort.columns.size(); ++column) {
        const std::string& name = cohort.columns[column];
        if (name.empty() || name == cohort.recipe.source.idColumn || std::ranges::count(cohort.columns, name) > 1) {
            continue;
        }
        CohortVariable variable = columnVariable(cohort, column);
        if (variable.classes.size() <= std::min<std::size_t>(kMostOfferedClasses, variable.knownCount() / 2)) {
            addIfNew(variables, std::move(variable));
        }
    }
    return convertAll(variables, &CohortVariable::name);
}

}  // namespace cohortex
