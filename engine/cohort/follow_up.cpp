#include "engine/cohort/follow_up.h"

#include "engine/cohort/visits.h"
#include "engine/core/text.h"

namespace cohortex {
namespace {

/// The deviation of the times over their mean. Appointments that are a few days off stay below it.
constexpr double kLeastSpreadOfTimes = 0.2;

std::string missedBy(const Subject& person, const VisitSummary& summary) {
    const std::vector<int> came = convertAll(person.observation.scan->visits, &VisitScan::visit);
    std::vector<int> missed = summary.used;
    std::erase_if(missed, [&](int visit) { return contains(came, visit); });
    return missed.empty() ? "none missed" : spokenList(itemsAt(summary.visits, missed));
}

/// The sum of squares about the means of the classes.
double spreadWithin(const Variable& variable, const Variable& classes) {
    const Eigen::MatrixXd coded = variable.coded();
    const std::vector<int> known =
        indicesWhere(coded.rows(), [&](int row) { return variable.isKnown(row) && classes.isKnown(row); });
    double sum = 0;
    for (const std::vector<int>& rows : groupedBy(known, [&](int row) { return classes.values[row]; })) {
        const Eigen::MatrixXd own = coded(rows, Eigen::all);
        sum += (own.rowwise() - own.colwise().mean()).squaredNorm();
    }
    return sum;
}

}  // namespace

std::vector<Variable> followUpVariables(const Cohort& cohort) {
    if (!analysesChange(cohort) || cohort.subjects.empty() || !cohort.subjects.front().observation.scan) {
        return {};
    }
    const Variable missed = classVariable(kMissedVisits, convertAll(cohort.subjects, [&](const Subject& person) {
                                              return missedBy(person, *cohort.visitSummary);
                                          }));
    const Variable times{.key = kTimeBetweenScans, .values = convertAll(cohort.subjects, [](const Subject& person) {
                                                       return person.observation.scan->followUp.value_or(kUnknown);
                                                   })};
    std::vector<Variable> variables(missed.varies() ? 1 : 0, missed);
    if (std::sqrt(spreadWithin(times, missed) / cohort.size()) > kLeastSpreadOfTimes * times.coded().mean()) {
        variables.push_back(times);
    }
    return variables;
}

bool isFollowUp(const VariableKey& key) {
    return key == kMissedVisits || key == kTimeBetweenScans;
}

bool mostlyFollows(const Variable& followUp, const Variable& classes) {
    Variable together = classes;
    std::ranges::replace_if(together.values, [](double value) { return !std::isnan(value); }, 0);
    return 2 * spreadWithin(followUp, classes) < spreadWithin(followUp, together);
}

}  // namespace cohortex
