#include "engine/analysis/findings/terms.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/scores.h"

namespace cohortex {
namespace {

/// Beyond this a column of text is more likely to hold IDs or remarks.
constexpr std::size_t kMostOfferedClasses = 30;

/// Empty if the target was made from scores.
std::string columnOfTarget(const Cohort& cohort) {
    return cohort.recipe.target.takesLabels() && !cohort.recipe.target.cut ? cohort.labelColumn : "";
}

}  // namespace

Variable findTerm(const Cohort& cohort, const std::string& name) {
    const std::optional<int> column = findColumn(cohort.columns, name);
    Variable target = targetVariable(cohort);
    if (name == target.name() || (column && cohort.columns[*column] == columnOfTarget(cohort))) {
        return target;
    }
    return findVariable(cohort, name);
}

Variable effectTerm(const Cohort& cohort, const std::string& name) {
    Variable term = findTerm(cohort, name);
    const std::optional<int> column = findColumn(cohort.columns, name);
    if (term.key.role == Role::Column && term.classes.size() > 2 && columnKind(cohort, *column) == ColumnKind::Codes) {
        std::vector<Note> unused;
        return {.key = term.key, .values = readScoreColumn(cohort, *column, unused)};
    }
    return term;
}

Texts testableNames(const Cohort& cohort) {
    Texts names = convertAll(covariateVariables(cohort), &Variable::name);
    names.insert(names.begin(), targetVariable(cohort).name());
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        const std::string& name = cohort.columns[column];
        if (name.empty() || name == columnOfTarget(cohort) || std::ranges::count(cohort.columns, name) > 1 ||
            columnKind(cohort, column) == ColumnKind::Identifiers) {
            continue;
        }
        const Variable term = readColumn(cohort, column);
        if (term.varies() && !contains(names, term.name()) &&
            term.classes.size() <= std::min<std::size_t>(kMostOfferedClasses, term.knownCount() / 2)) {
            names.push_back(term.name());
        }
    }
    return names;
}

}  // namespace cohortex
