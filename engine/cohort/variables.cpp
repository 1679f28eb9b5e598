#include "engine/cohort/variables.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/text.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {

namespace {

Variable variableOfCells(const std::string& name, const Texts& cells) {
    constexpr std::size_t kMostCodes = 7;
    Variable variable{name, fmt::format("'{}'", name)};
    if (std::set(cells.begin(), cells.end()).size() > kMostCodes &&
        std::ranges::all_of(cells, [](const auto& cell) { return cell.empty() || parseNumber(cell); })) {
        variable.numbers = convertAll(cells, [](const std::string& cell) { return parseNumber(cell).value_or(NAN); });
    } else {
        variable.classes = cells;
    }
    return variable;
}

Variable sexVariable(const Cohort& cohort) {
    Variable variable{"sex", "sex",
                      convertAll(cohort.subjects, [](const Subject& one) { return one.observation.covariates.sex; })};
    for (const std::string& cell : variable.classes) {
        if (!cell.empty() && !variable.classTitles.contains(cell)) {
            variable.classTitles[cell] = sexTitle(cohort, cell);
        }
    }
    return variable;
}

std::vector<Variable> usualCovariates(const Cohort& cohort) {
    const auto each = [&](const auto& value) {
        return convertAll(cohort.subjects, [&](const Subject& subject) { return value(subject.observation); });
    };
    return {{"age", "age", {}, each([](const Observation& one) { return one.covariates.age.value_or(NAN); })},
            sexVariable(cohort),
            {kSiteVariable, "site", each([](const Observation& one) { return one.covariates.site; })},
            {"motion", "motion", {}, each([](const Observation& one) { return one.covariates.motion.value_or(NAN); })},
            {kVolumesVariable, "scan length", {}, each([](const Observation& one) {
                 return one.volumes().value_or(NAN);
             })}};
}

}  // namespace

std::string Variable::classTitle(const std::string& one) const {
    return classTitles.contains(one) ? classTitles.at(one) : plainValue(one);
}

bool Variable::varies() const {
    std::optional<int> first;
    for (int subject = 0; subject < std::max(std::ssize(classes), std::ssize(numbers)); ++subject) {
        if (isKnown(subject)) {
            first = first.value_or(subject);
            if (isMeasure() ? numbers[subject] != numbers[*first] : classes[subject] != classes[*first]) {
                return true;
            }
        }
    }
    return false;
}

std::vector<Variable> covariateVariables(const Cohort& cohort) {
    std::vector<Variable> variables = usualCovariates(cohort);
    std::map<std::string, Texts> further;
    for (int index = 0; index < cohort.size(); ++index) {
        for (const auto& [column, cell] : cohort.subjects[index].observation.covariates.others) {
            further.try_emplace(column, cohort.size()).first->second[index] = cell;
        }
    }
    for (const auto& [column, cells] : further) {
        variables.push_back(variableOfCells(column, cells));
    }
    std::erase_if(variables, [](const Variable& variable) { return !variable.varies(); });
    return variables;
}

Variable columnVariable(const Cohort& cohort, int column) {
    const std::string& name = cohort.columns[column];
    const Texts cells =
        unifiedSpellings(convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[column]; }));
    std::vector<Note> unused;
    return name == cohort.siteColumn ? Variable{name, "site", cells}
                                     : variableOfCells(name, cleanedCells(cells, name, unused));
}

Variable findVariable(const Cohort& cohort, const std::string& name) {
    const auto column = findColumn(cohort.columns, name);
    const Source& source = cohort.recipe.source;
    const Texts ownColumns{source.ageColumn, source.sexColumn, cohort.siteColumn, source.motionColumn, ""};
    for (int role = 0; const Variable& variable : usualCovariates(cohort)) {
        const bool named = variable.name == nameKey(name) || (column && cohort.columns[*column] == ownColumns[role]);
        ++role;
        if (named && (variable.varies() || !column)) {
            return variable;
        }
    }
    return columnVariable(cohort, requireColumn(cohort.columns, name));
}

std::string spokenList(const Texts& items) {
    return items.size() < 2 ? fmt::format("{}", fmt::join(items, ""))
                            : fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

}  // namespace cohortex
