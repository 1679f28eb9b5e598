#include "engine/cohort/balance.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/variables.h"
#include "engine/core/descriptives.h"
#include "engine/core/random.h"
#include "engine/core/text.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

namespace cohortex {

namespace {

/// How far matched people may differ in a measure, in deviations.
constexpr double kCaliper = 0.25;
constexpr int kFewestMatchedSets = 3;

/// A person's scans in one group. The first speaks for them all.
using PersonScans = std::vector<int>;

class Matcher {
public:
    Matcher(const Cohort& cohort, const Texts& entries) {
        for (const std::string& entry : entries) {
            for (const std::string& name :
                 std::ranges::count(cohort.columns, entry) > 0 ? Texts{entry} : splitText(entry, ',')) {
                const Variable& variable = variables_.emplace_back(findVariable(cohort, std::string(trimmed(name))));
                calipers_.push_back(variable.isQuantity() ? kCaliper * meanAndDeviation(variable.values).deviation : 0);
            }
        }
    }

    std::string title() const {
        return spokenList(convertAll(variables_, [](const Variable& one) { return one.key.title(); }));
    }

    bool knows(int subject) const {
        return std::ranges::all_of(variables_, [&](const Variable& variable) { return variable.isKnown(subject); });
    }

    std::vector<double> classesOf(int subject) const {
        return convertAll(
            variables_, [&](const Variable& variable) { return variable.isQuantity() ? 0 : variable.values[subject]; });
    }

    /// Infinite beyond the caliper.
    double distance(int first, int second) const {
        double squares = 0;
        for (std::size_t index = 0; index < variables_.size(); ++index) {
            if (const auto& numbers = variables_[index].values; calipers_[index] > 0) {
                const double gap = std::abs(numbers[first] - numbers[second]) / calipers_[index];
                squares += gap > 1 ? INFINITY : gap * gap;
            }
        }
        return squares;
    }

private:
    std::vector<Variable> variables_;
    std::vector<double> calipers_;
};

/// Each person of the smallest group takes the nearest free person of every other group.
std::vector<PersonScans> matchedPeople(std::vector<std::vector<PersonScans>> groups, const Matcher& matcher) {
    std::ranges::stable_sort(groups, {}, &std::vector<PersonScans>::size);
    // In the table's order, one end of a sorted table would always choose first.
    Random(1).derive("matching").shuffle(groups.front());
    std::vector<PersonScans> matched;
    for (const PersonScans& person : groups.front()) {
        const auto distance = [&](const PersonScans& other) { return matcher.distance(person.front(), other.front()); };
        std::vector<std::vector<PersonScans>::iterator> partners;
        for (auto& group : std::span(groups).subspan(1)) {
            if (const auto nearest = std::ranges::min_element(group, {}, distance);
                nearest != group.end() && std::isfinite(distance(*nearest))) {
                partners.push_back(nearest);
            }
        }
        if (partners.size() + 1 == groups.size()) {
            matched.push_back(person);
            for (std::size_t index = 0; index < partners.size(); ++index) {
                matched.push_back(*partners[index]);
                groups[index + 1].erase(partners[index]);
            }
        }
    }
    return matched;
}

}  // namespace

void keepMatchedSubjects(Cohort& cohort, const Texts& names) {
    const Matcher matcher(cohort, names);
    std::map<std::pair<PersonId, int>, PersonScans> people;
    for (int index = 0; index < cohort.size(); ++index) {
        if (matcher.knows(index)) {
            people[{cohort.subjects[index].person(), cohort.subjects[index].group}].push_back(index);
        }
    }
    std::map<std::vector<double>, std::vector<std::vector<PersonScans>>> strata;
    for (const auto& [who, scans] : people) {
        strata.try_emplace(matcher.classesOf(scans.front()), cohort.groupCount())
            .first->second[who.second]
            .push_back(scans);
    }
    std::vector<bool> kept(cohort.size());
    int matched = 0;
    for (const auto& [classes, groups] : strata) {
        for (const PersonScans& scans : matchedPeople(groups, matcher)) {
            ++matched;
            std::ranges::for_each(scans, [&](int scan) { kept[scan] = true; });
        }
    }
    if (matched < kFewestMatchedSets * cohort.groupCount()) {
        throw Error("Only {} people can be matched on {}: the groups hardly overlap there, or too little is known.",
                    matched, matcher.title());
    }
    const std::vector<Subject> everybody = std::exchange(cohort.subjects, {});
    for (std::size_t index = 0; index < everybody.size(); ++index) {
        if (kept[index]) {
            cohort.subjects.push_back(everybody[index]);
        } else {
            cohort.excluded.push_back(
                {everybody[index].id, {"Has no match in " + matcher.title()}, ExclusionKind::Unmatched});
        }
    }
    cohort.notes.push_back(
        {.text = fmt::format(
             "The groups are matched one to one on {}: exactly in classes, and within {} deviations in measures",
             matcher.title(), kCaliper),
         .kind = NoteKind::Choice});
}

}  // namespace cohortex
