#include "engine/analysis/visits/participant_flow.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"

namespace cohortex {
namespace {

/// The cohort's groups, or none if its people were counted under another target.
Texts armsOf(const Cohort& cohort) {
    const Texts counted =
        convertAll(cohort.visitSummary->people, [](const Attendee& one) { return valueKey(one.arm); });
    const bool known = std::ranges::all_of(
        cohort.groups, [&](const std::string& group) { return contains(counted, valueKey(group)); });
    return known && cohort.groupCount() > 1 ? cohort.groups : Texts();
}

bool missesAVisit(const Cohort& cohort, const Attendee& person) {
    const std::vector<int>& used = cohort.visitSummary->used;
    const auto attended = std::ranges::count_if(used, [&](int visit) { return contains(person.visits, visit); });
    return attended < (analysesSlope(cohort) ? 2 : std::ssize(used));
}

/// In each arm, then in all.
template <typename Counts>
std::vector<double> countByArm(const Cohort& cohort, const Counts& counts) {
    const Texts arms = convertAll(armsOf(cohort), valueKey);
    std::vector<double> numbers(arms.size() + 1);
    for (const Attendee& person : cohort.visitSummary->people) {
        if (counts(person)) {
            const auto arm = std::ranges::find(arms, valueKey(person.arm));
            numbers[arm - arms.begin()] += arm == arms.end() ? 0 : 1;
            ++numbers.back();
        }
    }
    return numbers;
}

}  // namespace

CohortPtr changeCohort(const CohortPtr& imported, const Subset& subset) {
    if (analysesChange(*subset.analysed)) {
        return subset.analysed;
    }
    const Texts visits = visitNames(*imported);
    if (!poolsVisits(*imported)) {
        throw Error("This needs people with two visits or more, and the cohort holds {}.",
                    imported->visitSummary ? "only " + visitPhrase(*imported) : "none");
    }
    Choices choices = subset.choices();
    chooseVisits(choices, *imported,
                 {.change = visits.size() > 2 ? kSlope : fmt::format("{},{}", visits.front(), visits.back())});
    return std::make_shared<const Cohort>(applyChoices(*imported, choices));
}

Table participantFlow(const Cohort& cohort) {
    if (!cohort.visitSummary) {
        return {};
    }
    const Texts arms = armsOf(cohort);
    Table table{.columns = {{"people", "People"}}, .simulated = cohort.simulated};
    for (const std::string& arm : arms) {
        table.columns.push_back({arm, groupHeading(arm), 0});
    }
    table.columns.push_back({"total", "Total", 0});
    const auto addRow = [&](const std::string& title, const std::vector<double>& numbers) {
        auto& row = table.rows.emplace_back(1, title);
        row.insert(row.end(), numbers.begin(), numbers.end());
    };
    const std::vector<double> included = countByArm(cohort, [](const Attendee&) { return true; });
    addRow("Included", included);
    for (int visit = 0; const std::string& name : cohort.visitSummary->visits) {
        addRow(fmt::format("Scanned at visit '{}'", name),
               countByArm(cohort, [&](const Attendee& one) { return contains(one.visits, visit); }));
        ++visit;
    }
    const std::vector<double> missing =
        countByArm(cohort, [&](const Attendee& one) { return missesAVisit(cohort, one); });
    addRow("Left out for a missed visit", missing);
    std::vector<double> analysed(arms.size() + 1);
    for (const auto& rows : rowsOfPeople(cohort)) {
        analysed[arms.empty() ? 0 : cohort.subjects[rows.front()].group] += arms.empty() ? 0 : 1;
        ++analysed.back();
    }
    if (included.back() > missing.back() + analysed.back()) {
        addRow("Left out for another reason", convertAll(indicesBelow(std::ssize(analysed)), [&](int arm) {
                   return included[arm] - missing[arm] - analysed[arm];
               }));
    }
    addRow("Analysed", analysed);
    return table;
}

std::string missedVisitsSentence(const Cohort& cohort) {
    if (!cohort.visitSummary) {
        return {};
    }
    const std::vector<double> included = countByArm(cohort, [](const Attendee&) { return true; });
    const std::vector<double> missing =
        countByArm(cohort, [&](const Attendee& one) { return missesAVisit(cohort, one); });
    Texts parts;
    for (const std::string& arm : armsOf(cohort)) {
        parts.push_back(
            fmt::format("{} of {} in {}", missing[parts.size()], included[parts.size()], groupHeading(arm)));
    }
    if (parts.empty()) {
        parts.push_back(fmt::format("{} of {} people", missing.back(), included.back()));
    }
    return missing.back() == 0 ? "" : fmt::format("Left out for a missed visit: {}.", spokenList(parts));
}

}  // namespace cohortex
