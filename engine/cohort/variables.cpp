#include "engine/cohort/variables.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/value_titles.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"

#include <set>

namespace cohortex {
namespace {

bool classPrecedes(const std::string& first, const std::string& second) {
    const auto one = parseNumber(first);
    const auto other = parseNumber(second);
    if (one && other) {
        return *one < *other;
    }
    return one || other ? one.has_value() : naturalLess(first, second);
}

Variable withTitlesOf(const Cohort& cohort, Variable variable) {
    if (variable.key == kSex) {
        variable.classTitles = convertAll(variable.classes, [&](const auto& cell) { return sexTitle(cohort, cell); });
    }
    return variable;
}

}  // namespace

int Variable::knownCount() const {
    return static_cast<int>(std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
}

bool Variable::varies() const {
    const auto first = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    return std::any_of(first, values.end(), [&](double value) { return !std::isnan(value) && value != *first; });
}

Covariates::Value Variable::valueOf(int subject) const {
    if (isQuantity() || !isKnown(subject)) {
        return values[subject];
    }
    return classes[static_cast<int>(values[subject])];
}

Eigen::MatrixXd Variable::coded() const {
    Eigen::MatrixXd terms = Eigen::MatrixXd::Zero(std::ssize(values), isQuantity() ? 1 : std::ssize(classes));
    for (int subject = 0; subject < terms.rows(); ++subject) {
        if (isQuantity() || !isKnown(subject)) {
            terms.row(subject).setConstant(values[subject]);
        } else {
            terms(subject, static_cast<int>(values[subject])) = 1;
        }
    }
    return terms;
}

Variable classVariable(const VariableKey& key, const Texts& cells) {
    Variable variable{key};
    std::ranges::remove_copy(std::set(cells.begin(), cells.end()), std::back_inserter(variable.classes), "");
    std::ranges::stable_sort(variable.classes, classPrecedes);
    variable.classTitles = convertAll(variable.classes, plainValue);
    std::map<std::string, double> indices{{"", kUnknown}};
    for (double index = 0; const std::string& name : variable.classes) {
        indices[name] = index++;
    }
    variable.values = convertAll(cells, [&](const std::string& cell) { return indices.at(cell); });
    return variable;
}

Variable classVariable(const Cohort& cohort, const VariableKey& key, const Texts& cells) {
    return withTitlesOf(cohort, classVariable(key, cells));
}

std::vector<Variable> variablesOf(std::span<const Observation> observations) {
    std::map<VariableKey, bool> isQuantity{{kVolumes, true}};
    for (const Observation& observation : observations) {
        for (const auto& [key, value] : observation.covariates.values()) {
            isQuantity.try_emplace(key, std::holds_alternative<double>(value));
        }
    }
    std::vector<Variable> variables;
    for (const auto& [key, quantity] : isQuantity) {
        std::vector<double> numbers;
        Texts cells;
        for (const Observation& observation : observations) {
            numbers.push_back(observation.number(key));
            cells.push_back(observation.covariates.className(key));
        }
        variables.push_back(quantity ? Variable{.key = key, .values = numbers} : classVariable(key, cells));
    }
    // The order in which papers list them.
    constexpr std::array kOrder{Role::Age, Role::Sex, Role::Site, Role::Motion, Role::Volumes};
    std::ranges::stable_sort(variables, {},
                             [&](const Variable& one) { return std::ranges::find(kOrder, one.key.role); });
    return variables;
}

std::vector<Variable> covariateVariables(const Cohort& cohort) {
    std::vector<Variable> variables = variablesOf(convertAll(cohort.subjects, &Subject::observation));
    std::erase_if(variables, [](const Variable& variable) { return !variable.varies(); });
    return convertAll(variables, [&](const Variable& variable) { return withTitlesOf(cohort, variable); });
}

Variable siteVariable(const Cohort& cohort) {
    return classVariable(kSite, convertAll(cohort.subjects, &Subject::site));
}

Variable targetVariable(const Cohort& cohort) {
    if (cohort.hasContinuousTarget()) {
        return {.key = {Role::Column, cohort.labelColumn}, .values = targetScores(cohort)};
    }
    const bool ownColumn =
        cohort.recipe.target.takesLabels() && !cohort.recipe.target.cut && cohort.labelColumn == "group";
    Variable groups{{Role::Group, contains(cohort.columns, "group") && !ownColumn ? "compared group" : ""},
                    cohort.groups};
    std::vector<int> places = indicesBelow(cohort.groupCount());
    std::swap(places[cohort.positiveGroup], places.back());
    groups.classTitles = groups.classes = itemsAt(cohort.groups, places);
    groups.values = convertAll(cohort.subjects, [&](const Subject& one) -> double { return places[one.group]; });
    return groups;
}

Variable findVariable(const Cohort& cohort, const std::string& name) {
    const auto column = findColumn(cohort.columns, name);
    for (const VariableKey& key : {kAge, kSex, kSite, kMotion, kVolumes}) {
        if (key.name() == nameKey(name)) {
            const std::vector<Variable> covariates = covariateVariables(cohort);
            if (const auto found = std::ranges::find(covariates, key, &Variable::key); found != covariates.end()) {
                return *found;
            }
            if (!column) {
                return {.key = key, .values = std::vector(cohort.size(), kUnknown)};
            }
        }
    }
    // Some covariates are made from the visits, and are no column.
    for (const Variable& made : column ? std::vector<Variable>() : covariateVariables(cohort)) {
        if (made.name() == name) {
            return made;
        }
    }
    return readColumn(cohort, requireColumn(cohort.columns, name));
}

Eigen::MatrixXd curveTerms(const std::vector<double>& values) {
    Eigen::MatrixXd terms(values.size(), 2);
    terms.col(0) = centredRanks(values);
    terms.col(1) = terms.col(0).cwiseAbs2();
    return terms;
}

}  // namespace cohortex
