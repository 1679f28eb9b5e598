#include "engine/cohort/selection.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/grouping.h"
#include "engine/core/error.h"

#include <algorithm>
#include <functional>

namespace cohortex {
namespace {

void addArgument(Cohort& cohort, const std::string& option, const std::string& value) {
    cohort.arguments.insert(cohort.arguments.end(), {option, value});
}

/// Returns whether the option was there.
bool removeArgument(Cohort& cohort, const std::string& option, int valueCount = 1) {
    auto& words = cohort.arguments;
    const std::size_t before = words.size();
    for (auto word = std::ranges::find(words, option); words.end() - word > valueCount;
         word = std::ranges::find(words, option)) {
        words.erase(word, word + 1 + valueCount);
    }
    return words.size() != before;
}

/// Keeps the subjects for whom `objection` is empty, in the groups that `labels` name.
Cohort regrouped(Cohort cohort, const std::vector<std::string>& labels, const std::string& positive,
                 const std::function<std::string(int)>& objection) {
    std::vector<Subject> kept;
    std::vector<std::string> keptLabels;
    for (int index = 0; index < cohort.size(); ++index) {
        if (const std::string reason = objection(index); reason.empty()) {
            kept.push_back(std::move(cohort.subjects[index]));
            keptLabels.push_back(labels[index]);
        } else {
            cohort.excluded.push_back({cohort.subjects[index].id, reason});
        }
    }
    cohort.subjects = std::move(kept);
    std::erase_if(cohort.notes, [](const std::string& note) { return note.starts_with("A high score stands for"); });
    assignGroups(cohort, keptLabels, positive);
    dropSparseRegions(cohort);
    removeArgument(cohort, "--positive");
    return cohort;
}

Cohort withPositiveArgument(Cohort cohort) {
    addArgument(cohort, "--positive", cohort.groups[cohort.positiveGroup]);
    return cohort;
}

std::vector<std::string> groupLabels(const Cohort& cohort) {
    std::vector<std::string> labels;
    labels.reserve(cohort.size());
    for (const Subject& subject : cohort.subjects) {
        labels.push_back(cohort.groups[subject.group]);
    }
    return labels;
}

/// Forgets the present label, but goes on leaving out those who lacked it.
Cohort withoutLabel(Cohort cohort) {
    if (removeArgument(cohort, "--label") && findColumn(cohort.columns, cohort.labelColumn) &&
        std::ranges::any_of(cohort.excluded, [](const Exclusion& one) { return one.reason.starts_with(kNoLabel); })) {
        addArgument(cohort, "--where", cohort.labelColumn + "=*");
    }
    for (const char* option : {"--group-name", "--kmeans", "--kmeans-groups"}) {
        removeArgument(cohort, option);
    }
    removeArgument(cohort, "--ungrouped", 0);
    return cohort;
}

}  // namespace

Cohort selectSubjects(const Cohort& cohort, const Selection& selection) {
    if (selection == Selection()) {
        return cohort;
    }
    Cohort selected = cohort;
    const std::vector<std::string> ids = excludedIds(selection.exclude, cohort.subjects);
    const SubjectFilter filter(selection.where, ids, cohort.columns);
    for (const std::string& condition : selection.where) {
        addArgument(selected, "--where", condition);
    }
    for (const std::string& id : ids) {
        addArgument(selected, "--exclude", id);
    }
    const bool positiveRemains = std::ranges::any_of(cohort.subjects, [&](const Subject& subject) {
        return subject.group == cohort.positiveGroup && filter.objection(subject).empty();
    });
    return withPositiveArgument(regrouped(std::move(selected), groupLabels(cohort),
                                          positiveRemains ? cohort.groups[cohort.positiveGroup] : "",
                                          [&](int index) { return filter.objection(cohort.subjects[index]); }));
}

Cohort relabel(const Cohort& cohort, const std::string& column, const std::string& positive) {
    const int index = requireColumn(cohort.columns, column);
    std::vector<std::string> labels;
    labels.reserve(cohort.size());
    for (const Subject& subject : cohort.subjects) {
        labels.push_back(subject.attributes[index]);
    }
    Cohort relabelled = withGroups(cohort, cohort.columns[index], labels, positive);
    addArgument(relabelled, "--label", relabelled.labelColumn);
    return withPositiveArgument(std::move(relabelled));
}

Cohort withPositiveGroup(const Cohort& cohort, const std::string& group) {
    return withPositiveArgument(regrouped(cohort, groupLabels(cohort), group, [](int) { return std::string(); }));
}

Cohort withGroups(const Cohort& cohort, const std::string& labelName, const std::vector<std::string>& labels,
                  const std::string& positive) {
    Cohort unlabelled = withoutLabel(cohort);
    unlabelled.labelColumn = labelName;
    return regrouped(std::move(unlabelled), labels, positive, [&](int index) {
        return labels[index].empty() ? fmt::format("{} '{}'", kNoLabel, labelName) : std::string();
    });
}

}  // namespace cohortex
