#include "engine/cohort/choices.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/covariates.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/region_edits.h"
#include "engine/cohort/score_groups.h"
#include "engine/cohort/subject_filter.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

enum class Deselected { LeftOut, Kept };

TargetChoice completedTarget(const Cohort& cohort, TargetChoice target) {
    const TargetChoice& own = cohort.recipe.target;
    checkTargetChoice(target);
    if (target.covariates.empty()) {
        target.covariates = own.covariates;
    }
    if (!target.takesLabels()) {
        return target;
    }
    if (!target.labelColumn.empty()) {
        target.labelColumn = cohort.columns[requireColumn(cohort.columns, target.labelColumn)];
    }
    if (target.labelColumn.empty() || (own.takesLabels() && target.labelColumn == own.labelColumn)) {
        const bool renames = !target.groupNames.empty();
        const bool chooses = !target.positive.empty() || (renames && !own.groupNames.empty());
        return {own.labelColumn,
                chooses ? target.positive : own.positive,
                renames ? target.groupNames : own.groupNames,
                own.ungrouped,
                own.scores,
                target.covariates};
    }
    return target;
}

/// `positive` may give either a value or its name.
void nameGroups(Texts& labels, TargetChoice& target) {
    const auto rename = [&](std::string& label) {
        const auto naming = std::ranges::find(target.groupNames, valueKey(label),
                                              [](const GroupName& one) { return valueKey(one.value); });
        label = naming == target.groupNames.end() ? label : naming->name;
    };
    if (!target.groupNames.empty()) {
        std::ranges::for_each(labels, rename);
        if (std::ranges::find(labels, target.positive) == labels.end()) {
            rename(target.positive);
        }
    }
}

/// One for each subject, or empty for none. Spells the recipe's columns as the table does.
Texts labelSubjects(Cohort& cohort, const Selection& selection) {
    TargetChoice& target = cohort.recipe.target;
    if (target.takesLabels()) {
        const int column = requireColumn(cohort.columns, target.labelColumn);
        cohort.labelColumn = target.labelColumn;
        Texts labels = convertAll(cohort.subjects, [&](const Subject& subject) { return subject.attributes[column]; });
        nameGroups(labels, target);
        return labels;
    }
    if (target.scores.columns.empty()) {
        cohort.labelColumn.clear();
        return Texts(cohort.size(), "all");
    }
    const ScoreClusters clusters = clusterScores(cohort, target.scores, selection);
    target.scores = clusters.grouping;
    cohort.labelColumn = scoreGroupingName(clusters.grouping);
    for (int cluster = 0; cluster < clusters.centres.rows(); ++cluster) {
        const RowVector centre = clusters.centres.row(cluster);
        cohort.notes.push_back({.text = fmt::format("{}: {} has its centre at {:.4g}", cohort.labelColumn,
                                                    clusterName(cluster), fmt::join(centre, ", ")),
                                .kind = NoteKind::Choice});
    }
    return convertAll(clusters.labels, [](int label) { return label < 0 ? std::string() : clusterName(label); });
}

template <typename Item>
void addNew(std::vector<Item>& items, const std::vector<Item>& more) {
    std::ranges::copy_if(more, std::back_inserter(items),
                         [&](const Item& item) { return std::ranges::count(items, item) == 0; });
}

/// Those who lacked the old target were never read, so reading the files again must go on leaving them out.
void keepUnlabelledOut(const Cohort& before, Recipe& recipe) {
    if (before.recipe.target.columns() != recipe.target.columns() &&
        std::ranges::count(before.excluded, ExclusionKind::NoLabel, &Exclusion::kind) > 0) {
        addNew(recipe.selection.where, convertAll(before.recipe.target.columns(), Condition::hasValue));
    }
}

Cohort chosenCohort(const Cohort& pool, const Choices& choices, Deselected deselected) {
    const SubjectFilter filter(choices.selection, pool);
    Cohort cohort = pool;
    std::erase_if(cohort.notes, [](const Note& note) { return note.kind == NoteKind::Choice; });
    TargetChoice& target = cohort.recipe.target = completedTarget(pool, choices.target);
    const Texts labels = labelSubjects(cohort, choices.selection);
    keepUnlabelledOut(pool, cohort.recipe);

    cohort.subjects.clear();
    Texts keptLabels;
    for (int index = 0; index < pool.size(); ++index) {
        const Subject& subject = pool.subjects[index];
        if (labels[index].empty()) {
            cohort.excluded.push_back(lackOfLabel(subject, cohort.labelColumn));
        } else if (const auto objection = filter.objection(subject); objection && deselected == Deselected::LeftOut) {
            cohort.excluded.push_back(*objection);
        } else {
            cohort.subjects.push_back(subject);
            keptLabels.push_back(labels[index]);
        }
    }
    if (deselected == Deselected::LeftOut) {
        addNew(cohort.recipe.selection.where, filter.selection().where);
        addNew(cohort.recipe.selection.exclude, filter.selection().exclude);
    }

    if (target.ungrouped && target.scores.columns.empty() && !cohort.subjects.empty()) {
        cohort.groups = {keptLabels.front()};
        cohort.positiveGroup = 0;
        std::ranges::for_each(cohort.subjects, [](Subject& subject) { subject.group = 0; });
        target = {.ungrouped = true, .covariates = target.covariates};
    } else {
        const auto holdsPositive = [&](const Texts& some) {
            return std::ranges::find(some, valueKey(target.positive), valueKey) != some.end();
        };
        const bool selectedAway = holdsPositive(labels) && !holdsPositive(keptLabels);
        assignGroups(cohort, keptLabels, selectedAway ? "" : target.positive);
        target.positive = cohort.groups[cohort.positiveGroup];
    }
    assignCovariates(cohort);
    return cohort;
}

}  // namespace

Cohort applyChoices(const Cohort& cohort, const Choices& choices) {
    Cohort chosen = chosenCohort(cohort, choices, Deselected::LeftOut);
    dropSparseRegions(chosen);
    return chosen;
}

void checkChoices(const Cohort& cohort, const Choices& choices) {
    chosenCohort(cohort, choices, Deselected::LeftOut);
}

void checkTargetChoice(const TargetChoice& target) {
    if (target.scores.columns.empty() ? target.scores != ScoreGrouping() : !target.labelColumn.empty()) {
        throw UsageError("To make groups by K-means, name the scores with --kmeans and give no --label.");
    }
}

Subset makeSubset(const CohortPtr& imported, const Choices& choices) {
    if (!imported) {
        return {};
    }
    const bool selects = choices.selection != Selection();
    // K-means places its centres among the selected subjects.
    const bool regroups = (choices.target != TargetChoice() && choices.target != imported->recipe.target) ||
                          (selects && !imported->recipe.target.scores.columns.empty());
    const CohortPtr grouped =
        regroups ? std::make_shared<const Cohort>(chosenCohort(*imported, choices, Deselected::Kept)) : imported;
    return {grouped, choices.selection,
            regroups || selects
                ? std::make_shared<const Cohort>(applyChoices(*imported, {grouped->recipe.target, choices.selection}))
                : imported};
}

}  // namespace cohortex
