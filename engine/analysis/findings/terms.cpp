#include "engine/analysis/findings/terms.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/variables.h"
#include "engine/core/estimate.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

/// Beyond this a column of text is more likely to hold IDs or remarks.
constexpr std::size_t kMostOfferedClasses = 30;

/// Numbers come first, by their value.
bool classPrecedes(const std::string& first, const std::string& second) {
    const auto one = parseNumber(first);
    const auto other = parseNumber(second);
    if (one && other) {
        return *one < *other;
    }
    return one || other ? one.has_value() : naturalLess(first, second);
}

ModelTerm termOf(const Variable& variable) {
    ModelTerm term{
        variable.name == kSiteVariable ? TermRole::Site : TermRole::Other, variable.name, {}, variable.numbers};
    if (variable.isMeasure()) {
        return term;
    }
    std::ranges::remove_copy(std::set(variable.classes.begin(), variable.classes.end()),
                             std::back_inserter(term.classes), "");
    std::ranges::sort(term.classes, classPrecedes);
    std::map<std::string, double> numbers{{"", kUnknown}};
    for (const std::string& name : term.classes) {
        numbers.emplace(name, numbers.size() - 1);
    }
    term.values = convertAll(variable.classes, [&](const std::string& cell) { return numbers.at(cell); });
    term.classes = convertAll(term.classes, [&](const std::string& name) { return variable.classTitle(name); });
    return term;
}

/// Codes such as 999 become missing.
ModelTerm asScoreOfColumn(const Cohort& cohort, ModelTerm term) {
    if (const auto column = std::ranges::find(cohort.columns, term.name); column != cohort.columns.end()) {
        std::vector<Note> unused;
        return {term.role,
                term.name,
                {},
                readScoreColumn(cohort, static_cast<int>(column - cohort.columns.begin()), unused)};
    }
    return term;
}

/// Empty if the target was made from scores.
std::string columnOfTarget(const Cohort& cohort) {
    return cohort.recipe.target.takesLabels() && !cohort.recipe.target.cut ? cohort.labelColumn : "";
}

}  // namespace

int ModelTerm::knownCount() const {
    return static_cast<int>(std::ranges::count_if(values, [](double value) { return !std::isnan(value); }));
}

bool ModelTerm::varies() const {
    return Variable{.numbers = values}.varies();
}

ModelTerm targetTerm(const Cohort& cohort) {
    if (cohort.predictsScore()) {
        return {TermRole::Other, cohort.labelColumn, {}, targetScores(cohort)};
    }
    const bool taken = columnOfTarget(cohort) != "group" && std::ranges::count(cohort.columns, "group") > 0;
    ModelTerm term{TermRole::Group, taken ? "compared group" : "group", cohort.groups};
    const int last = cohort.groupCount() - 1;
    std::swap(term.classes[cohort.positiveGroup], term.classes[last]);
    term.values = convertAll(cohort.subjects, [&](const Subject& one) -> double {
        return one.group == cohort.positiveGroup ? last : one.group == last ? cohort.positiveGroup : one.group;
    });
    return term;
}

ModelTerm siteTerm(const Cohort& cohort) {
    return termOf({.name = kSiteVariable, .classes = convertAll(cohort.subjects, &Subject::site)});
}

ModelTerm findTerm(const Cohort& cohort, const std::string& name) {
    const std::optional<int> column = findColumn(cohort.columns, name);
    const std::string& spelled = column ? cohort.columns[*column] : name;
    if (ModelTerm target = targetTerm(cohort); name == target.name || (column && spelled == columnOfTarget(cohort))) {
        return target;
    }
    // A covariate knows that a scanner's number is no score.
    const std::vector<Variable> covariates = covariateVariables(cohort);
    const auto covariate = std::ranges::find(covariates, spelled, &Variable::name);
    return termOf(covariate == covariates.end() ? findVariable(cohort, name) : *covariate);
}

ModelTerm effectTerm(const Cohort& cohort, const std::string& name) {
    const ModelTerm term = findTerm(cohort, name);
    const bool numbers =
        std::ranges::all_of(term.classes, [](const auto& one) { return parseNumber(one).has_value(); });
    return term.role == TermRole::Other && term.classes.size() > 2 && numbers ? asScoreOfColumn(cohort, term) : term;
}

std::vector<ModelTerm> covariateTerms(const Cohort& cohort) {
    return convertAll(covariateVariables(cohort), termOf);
}

Texts testableNames(const Cohort& cohort) {
    Texts names = convertAll(covariateVariables(cohort), &Variable::name);
    names.insert(names.begin(), targetTerm(cohort).name);
    for (const std::string& column : cohort.columns) {
        if (column.empty() || column == cohort.recipe.source.idColumn || column == columnOfTarget(cohort) ||
            std::ranges::count(cohort.columns, column) > 1) {
            continue;
        }
        const ModelTerm term = termOf(findVariable(cohort, column));
        if (term.varies() && std::ranges::count(names, term.name) == 0 &&
            term.classes.size() <= std::min<std::size_t>(kMostOfferedClasses, term.knownCount() / 2)) {
            names.push_back(term.name);
        }
    }
    return names;
}

}  // namespace cohortex
