#include "engine/cohort/subject_filter.h"

#include "engine/core/text.h"

namespace cohortex {

SubjectFilter::SubjectFilter(const Selection& selection, const Cohort& cohort)
    : selection_{.where = selection.where, .balance = selection.balance} {
    for (const Condition& condition : selection.where) {
        tests_.emplace_back(condition, cohort.columns);
    }
    if (selection.exclude.empty()) {
        return;
    }
    const Texts& earlier = cohort.recipe.selection.exclude;
    std::set<std::string> known(earlier.begin(), earlier.end());
    for (const Subject& subject : cohort.subjects) {
        known.insert({subject.id, subject.person().name});
    }
    for (const Exclusion& exclusion : cohort.excluded) {
        if (exclusion.kind != ExclusionKind::Unusable) {
            known.insert(exclusion.name);
        }
    }
    for (const std::string& value : selection.exclude) {
        for (const std::string& id : known.contains(value) ? std::vector{value} : splitText(value, ',')) {
            if (!known.contains(selection_.exclude.emplace_back(trimmed(id)))) {
                throw UsageError("--exclude names '{}', which is no subject. Did you mean '{}'?", id,
                                 nearestWord(id, {known.begin(), known.end()}));
            }
        }
    }
    ids_.insert(selection_.exclude.begin(), selection_.exclude.end());
}

std::optional<Exclusion> SubjectFilter::objection(const Subject& subject) const {
    for (std::size_t index = 0; index < tests_.size(); ++index) {
        if (const Condition& condition = selection_.where[index]; !tests_[index].holds(subject.attributes)) {
            return Exclusion{
                subject.id,
                {fmt::format("Fails a condition on '{}'", condition.column), {.cells = {condition.text()}}},
                ExclusionKind::Deselected};
        }
    }
    if (ids_.contains(subject.id) || ids_.contains(subject.person().name)) {
        return Exclusion{subject.id, {"Excluded on request"}, ExclusionKind::Deselected};
    }
    return std::nullopt;
}

void SubjectFilter::requireKnownValues(const std::vector<std::vector<std::string>>& rows) const {
    for (const RowTest& test : tests_) {
        test.requireKnownValues(rows);
    }
}

Exclusion lackOfLabel(const Subject& subject, const std::string& labelName) {
    return {subject.id, {fmt::format("Has no label in '{}'", labelName)}, ExclusionKind::NoLabel};
}

}  // namespace cohortex
