#include "ui/report/participants_table.h"

#include "engine/analysis/exploration/comparison.h"
#include "engine/analysis/exploration/traits.h"
#include "engine/cohort/column_titles.h"

#include <set>

namespace cohortex {

Table participantsTable(const Cohort& cohort, const Texts& columns) {
    const Variable groups = groupVariable(cohort);
    std::vector<Variable> variables = covariateVariables(cohort);
    for (const std::string& column : columns) {
        variables.push_back(findVariable(cohort, column));
    }
    std::set<std::string> described{cohort.labelColumn};
    std::erase_if(variables,
                  [&](const Variable& one) { return !described.insert(one.name()).second || !one.varies(); });
    if (groups.isQuantity()) {
        variables.insert(variables.begin(), groups);
    }
    return comparisonTable(groups, variables, personNumbers(cohort));
}

std::string participantsCaption(const Cohort& cohort) {
    return cohort.hasContinuousTarget()
               ? fmt::format("The participants. Each p-value is that of the relation with {}: by rank correlation for "
                             "measures, and by the Kruskal–Wallis test for classes.",
                             quotedColumn(cohort.labelColumn))
               : "The participants by group. The p-values are from the Kruskal–Wallis test for measures, and from the "
                 "chi-squared test for classes.";
}

}  // namespace cohortex
