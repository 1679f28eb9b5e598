#include "engine/analysis/findings/terms.h"

#include "engine/analysis/findings/measures.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/periods.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// Beyond this a column of text is more likely to hold IDs or remarks.
constexpr std::size_t kMostOfferedClasses = 30;

/// Empty if the target was made from scores.
std::string columnOfTarget(const Cohort& cohort) {
    return cohort.recipe.target.takesLabels() && !cohort.recipe.target.cut ? cohort.labelColumn : "";
}

/// Classes that are the visits stand in their order, whatever the alphabet says.
Variable inVisitOrder(const Cohort& cohort, Variable variable) {
    if (variable.isQuantity() || !tellsVisit(cohort, variable)) {
        return variable;
    }
    std::vector<int> order;
    for (const std::string& visit : visitNames(cohort)) {
        for (int scan = 0; scan < cohort.size(); ++scan) {
            if (cohort.subjects[scan].identity.visit.name == visit && variable.isKnown(scan) &&
                !contains(order, variable.values[scan])) {
                order.push_back(static_cast<int>(variable.values[scan]));
            }
        }
    }
    if (order.size() == variable.classes.size()) {
        variable.classes = itemsAt(variable.classes, order);
        variable.classTitles = itemsAt(variable.classTitles, order);
        for (double& value : variable.values) {
            value = std::isnan(value) ? value : static_cast<double>(std::ranges::find(order, value) - order.begin());
        }
    }
    return variable;
}

}  // namespace

Variable findTerm(const Cohort& cohort, const std::string& name) {
    const std::optional<int> column = findColumn(cohort.columns, name);
    if (column) {
        requireIndependentOfScans(cohort, name);
    }
    Variable target = targetVariable(cohort);
    if (name == target.name() || (column && cohort.columns[*column] == columnOfTarget(cohort))) {
        // Of two groups the positive one comes last.
        return target.classes.size() > 2 ? inVisitOrder(cohort, target) : target;
    }
    if (name == kMeanChange && analysesChange(cohort)) {
        return {.key = {Role::Column, kMeanChange}, .values = std::vector(cohort.size(), 1.0)};
    }
    if (name == kMeanChange && !column) {
        throw UsageError("To test whether people changed, name the visits with --change.");
    }
    if (const auto period = name.starts_with(kPeriod) ? periodVariable(cohort) : std::nullopt;
        period && name == period->name()) {
        return *period;
    }
    if (!column && nameKey(name) == nameKey(kMeanConnectivity)) {
        return {.key = {Role::Column, kMeanConnectivity}, .values = meanConnectivities(cohort, TestedValues::FisherZ)};
    }
    return inVisitOrder(cohort, findVariable(cohort, name));
}

Variable effectTerm(const Cohort& cohort, const std::string& given) {
    const std::string name = changingColumn(cohort, given, false);
    requireOrderOfChange(cohort, name);
    Variable term = findTerm(cohort, name);
    const std::optional<int> column = findColumn(cohort.columns, name);
    if (term.key.role == Role::Column && term.classes.size() > 2 && column &&
        columnKind(cohort, *column) == ColumnKind::Codes) {
        std::vector<double> values = convertAll(cohort.subjects, [&](const Subject& subject) {
            return cellNumber(subject.attributes[*column]).value_or(kUnknown);
        });
        blankCodes(values);
        return {.key = term.key, .values = values};
    }
    return term;
}

Variable contrastTerm(const Variable& variable, const Contrast& contrast) {
    if (variable.isQuantity()) {
        throw UsageError(
            "'{}' is a quantity, and a contrast needs classes. If its numbers are codes, name it with --classes.",
            variable.name());
    }
    Variable sides{variable.key};
    std::vector<double> sideOfClass(variable.classes.size(), kUnknown);
    for (const Texts* names : {&contrast.reference, &contrast.positive}) {
        if (names->empty()) {
            throw UsageError("A contrast needs a class on each side.");
        }
        Texts titles;
        for (const std::string& name : *names) {
            const auto index = std::ranges::find(variable.classes, name) - variable.classes.begin();
            if (index == std::ssize(variable.classes)) {
                throw UsageError("'{}' has no class '{}'. It has {}.", variable.name(), name,
                                 spokenList(variable.classes));
            }
            if (!std::isnan(sideOfClass[index])) {
                throw UsageError("The contrast names '{}' twice.", name);
            }
            sideOfClass[index] = static_cast<double>(sides.classes.size());
            titles.push_back(variable.classTitles[index]);
        }
        sides.classes.push_back(fmt::to_string(fmt::join(*names, "+")));
        sides.classTitles.push_back(fmt::to_string(fmt::join(titles, " + ")));
    }
    sides.values = convertAll(variable.values, [&](double index) {
        return std::isnan(index) ? kUnknown : sideOfClass[static_cast<int>(index)];
    });
    return sides;
}

Variable interactionTerm(const Variable& first, const Variable& second) {
    if (first.name() == second.name()) {
        throw UsageError("'{}' cannot interact with itself.", first.name());
    }
    Variable product{.key = {Role::Column, fmt::format("{} × {}", first.name(), second.name())},
                     .values = std::vector(first.values.size(), 1.0)};
    for (const Variable* factor : {&first, &second}) {
        if (factor->classes.size() > 2) {
            throw UsageError(
                "An interaction takes quantities or two classes, and '{}' has {}. Put it first, and choose a contrast.",
                factor->name(), factor->classes.size());
        }
        const double mean = meanAndDeviation(factor->values).mean;
        for (std::size_t scan = 0; scan < product.values.size(); ++scan) {
            product.values[scan] *= factor->values[scan] - mean;
        }
    }
    return product;
}

Texts testableNames(const Cohort& cohort) {
    Texts names = convertAll(covariateVariables(cohort), &Variable::name);
    if (analysesChange(cohort)) {
        names.insert(names.begin(), kMeanChange);
    }
    names.insert(names.begin(), targetVariable(cohort).name());
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const std::string& name = cohort.columns[column];
        if (name.empty() || name == columnOfTarget(cohort) || std::ranges::count(cohort.columns, name) > 1 ||
            columnKind(cohort, column) == ColumnKind::Identifiers || comesFromScans(cohort, name)) {
            continue;
        }
        const Variable term = readColumn(cohort, column);
        if (term.varies() && !contains(names, term.name()) &&
            term.classes.size() <= std::min<std::size_t>(kMostOfferedClasses, term.knownCount() / 2)) {
            names.push_back(term.name());
        }
    }
    if (const auto period = periodVariable(cohort); period && !contains(names, period->name())) {
        names.push_back(period->name());
    }
    names.emplace_back(kMeanConnectivity);
    return names;
}

}  // namespace cohortex
