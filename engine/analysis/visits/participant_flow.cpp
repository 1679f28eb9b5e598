#include "engine/analysis/visits/participant_flow.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/periods.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include <set>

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

/// The place among `arms`, or their number. One who left a cross-over after "drug" belongs to "drug to placebo".
std::size_t placeOfArm(const Texts& arms, const std::string& arm) {
    const auto same = std::ranges::find(arms, valueKey(arm), valueKey);
    const auto begun = indicesWhere(std::ssize(arms), [&](int one) { return arms[one].starts_with(arm + " to "); });
    return same == arms.end() && begun.size() == 1 ? begun.front() : same - arms.begin();
}

/// In each arm, then in all.
template <typename Counts>
std::vector<double> countByArm(const Texts& arms, const std::vector<Attendee>& people, const Counts& counts) {
    std::vector<double> numbers(arms.size() + 1);
    for (const Attendee& person : people) {
        if (counts(person)) {
            const std::size_t place = placeOfArm(arms, person.arm);
            numbers[place] += place < arms.size() ? 1 : 0;
            ++numbers.back();
        }
    }
    return numbers;
}

class FlowTable {
public:
    FlowTable(const Cohort& cohort, Texts arms, std::vector<Attendee> people)
        : table_{.columns = {{"people", "People"}}, .simulated = cohort.simulated}, arms_(std::move(arms)),
          people_(std::move(people)) {
        for (const std::string& arm : arms_) {
            table_.columns.push_back({arm, groupHeading(arm), 0});
        }
        table_.columns.push_back({"total", "Total", 0});
        addRow("Included", [](const Attendee&) { return true; });
    }

    void addRow(const std::string& title, const std::function<bool(const Attendee&)>& counts) {
        const std::vector<double> numbers = countByArm(arms_, people_, counts);
        auto& row = table_.rows.emplace_back(1, title);
        row.insert(row.end(), numbers.begin(), numbers.end());
    }

    const Table& table() const { return table_; }

private:
    Table table_;
    Texts arms_;
    std::vector<Attendee> people_;
};

/// Its arms are what people had first, and its visits are the conditions.
Table flowOfCrossOver(const Cohort& cohort) {
    const std::vector<Variable> occasions = occasionVariables(cohort, targetVariable(cohort));
    const std::string firstVisit = visitNames(cohort).front();
    const auto isFirst = [&](int scan) {
        return !occasions.empty() && (occasions.front().isQuantity()
                                          ? occasions.front().name() == kPeriod && occasions.front().values[scan] == 1
                                          : cohort.subjects[scan].identity.visit.name == firstVisit);
    };
    std::set<std::string> arms;
    std::vector<Attendee> people;
    for (const std::vector<int>& scans : rowsOfPeople(cohort)) {
        Attendee& person = people.emplace_back();
        for (const int scan : scans) {
            person.visits.push_back(cohort.subjects[scan].group);
            if (isFirst(scan)) {
                arms.insert(person.arm = cohort.groups[cohort.subjects[scan].group] + " first");
            }
        }
    }
    FlowTable flow(cohort, {arms.begin(), arms.end()}, people);
    for (int group = 0; group < cohort.groupCount(); ++group) {
        flow.addRow(fmt::format("Scanned under '{}'", cohort.groups[group]),
                    [&](const Attendee& one) { return contains(one.visits, group); });
    }
    flow.addRow("Scanned under every condition",
                [&](const Attendee& one) { return distinctCount(one.visits) == cohort.groupCount(); });
    return flow.table();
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
        return isCrossOver(cohort) ? flowOfCrossOver(cohort) : Table();
    }
    const std::vector<Attendee>& people = cohort.visitSummary->people;
    FlowTable flow(cohort, armsOf(cohort), people);
    for (int visit = 0; const std::string& name : cohort.visitSummary->visits) {
        flow.addRow(fmt::format("Scanned at visit '{}'", name),
                    [&](const Attendee& one) { return contains(one.visits, visit); });
        ++visit;
    }
    std::set<PersonId> analysed;
    std::ranges::transform(cohort.subjects, std::inserter(analysed, analysed.end()), &Subject::person);
    const std::string missed = "Left out for a missed visit";
    const std::string kept = "Analysed";
    const auto fateOf = [&](const Attendee& one) -> std::string {
        if (analysed.contains({one.person}) || missesAVisit(cohort, one)) {
            return analysed.contains({one.person}) ? kept : missed;
        }
        return one.lack.empty() ? "Left out for another reason"
                                : "Left out: " + lowered(one.lack.substr(0, 1)) + one.lack.substr(1);
    };
    const Texts fates = convertAll(people, fateOf);
    Texts titles{missed};
    std::ranges::copy_if(std::set(fates.begin(), fates.end()), std::back_inserter(titles),
                         [&](const std::string& fate) { return fate != missed && fate != kept; });
    titles.push_back(kept);
    for (const std::string& title : titles) {
        flow.addRow(title, [&](const Attendee& one) { return fateOf(one) == title; });
    }
    return flow.table();
}

std::string missedVisitsSentence(const Cohort& cohort) {
    if (!cohort.visitSummary) {
        return {};
    }
    const Texts arms = armsOf(cohort);
    const std::vector<Attendee>& people = cohort.visitSummary->people;
    const std::vector<double> included = countByArm(arms, people, [](const Attendee&) { return true; });
    const std::vector<double> missing =
        countByArm(arms, people, [&](const Attendee& one) { return missesAVisit(cohort, one); });
    Texts parts;
    for (const std::string& arm : arms) {
        parts.push_back(
            fmt::format("{} of {} in {}", missing[parts.size()], included[parts.size()], groupHeading(arm)));
    }
    if (parts.empty()) {
        parts.push_back(fmt::format("{} of {} people", missing.back(), included.back()));
    }
    return missing.back() == 0 ? "" : fmt::format("Left out for a missed visit: {}.", spokenList(parts));
}

}  // namespace cohortex
