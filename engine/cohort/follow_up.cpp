#include "engine/cohort/follow_up.h"

#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"

namespace cohortex {
namespace {

/// The deviation of the times over their mean. Appointments that are a few days off stay below it.
constexpr double kLeastSpreadOfTimes = 0.05;
/// Each class of missed visits takes a degree of freedom.
constexpr int kPeopleForEachClass = 10;

Variable missedAmong(const Cohort& cohort, const std::vector<int>& visits, const std::string& none) {
    return classVariable(kMissedVisits, convertAll(cohort.subjects, [&](const Subject& person) {
                             const std::vector<int> came =
                                 convertAll(person.observation.scan->visits, &VisitScan::visit);
                             std::vector<int> missed = visits;
                             std::erase_if(missed, [&](int visit) { return contains(came, visit); });
                             return missed.empty() ? none : spokenList(itemsAt(cohort.visitSummary->visits, missed));
                         }));
}

/// A slope depends most on its ends, so they alone count if people missed visits in many different ways.
Variable missedVisits(const Cohort& cohort) {
    const std::vector<int>& visits = cohort.visitSummary->used;
    const Variable ofAll = missedAmong(cohort, visits, "none missed");
    return std::ssize(ofAll.classes) <= 1 + cohort.size() / kPeopleForEachClass
               ? ofAll
               : missedAmong(cohort, {visits.front(), visits.back()}, "neither the first nor the last");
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
    const Variable missed = missedVisits(cohort);
    const Variable times{.key = kTimeBetweenScans, .values = convertAll(cohort.subjects, [](const Subject& person) {
                                                       return person.observation.scan->followUp.value_or(kUnknown);
                                                   })};
    std::vector<Variable> variables(missed.varies() ? 1 : 0, missed);
    if (std::sqrt(spreadWithin(times, missed) / times.knownCount()) >
        kLeastSpreadOfTimes * meanAndDeviation(times.values).mean) {
        variables.push_back(times);
    }
    return variables;
}

bool isFollowUp(const VariableKey& key) {
    return key == kMissedVisits || key == kTimeBetweenScans;
}

bool measuresTheSame(const Variable& time, const Variable& other) {
    // One may be in whole months, and the other come from dates.
    constexpr double kLeastCorrelation = 0.95;
    if (!time.isQuantity() || !other.isQuantity() || !other.varies()) {
        return false;
    }
    const auto known =
        indicesWhere(std::ssize(other.values), [&](int row) { return time.isKnown(row) && other.isKnown(row); });
    return std::abs(correlation(itemsAt(time.values, known), itemsAt(other.values, known))) > kLeastCorrelation;
}

bool isScarceSomewhere(const Variable& followUp, const Variable& effect) {
    const auto tested = indicesWhere(std::ssize(effect.values), [&](int row) { return effect.isKnown(row); });
    return std::ranges::any_of(
        groupedBy(tested, [&](int row) { return effect.isQuantity() ? 0 : effect.values[row]; }),
        [&](const std::vector<int>& rows) { return Variable{.values = itemsAt(followUp.values, rows)}.isScarce(); });
}

bool mostlyFollows(const Variable& followUp, const Variable& classes) {
    Variable together = classes;
    std::ranges::replace_if(together.values, [](double value) { return !std::isnan(value); }, 0);
    return 2 * spreadWithin(followUp, classes) < spreadWithin(followUp, together);
}

}  // namespace cohortex
