#include "engine/cohort/choices.h"

#include "engine/cohort/balance.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/score_groups.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/text.h"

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
    target.newColumns = own.newColumns;
    if (target.classColumns.empty() && target.numberColumns.empty()) {
        target.classColumns = own.classColumns;
        target.numberColumns = own.numberColumns;
    }
    if (!target.takesLabels()) {
        return target;
    }
    if (!target.labelColumn.empty()) {
        target.labelColumn = cohort.columns[requireColumn(cohort.columns, target.labelColumn)];
    }
    if (target.labelColumn.empty() && target.cut) {
        target.labelColumn = own.labelColumn;
        target.kind = own.kind;
    } else if (target.labelColumn.empty() || (own.takesLabels() && target.labelColumn == own.labelColumn &&
                                              target.kind == own.kind && target.cut == own.cut)) {
        const bool renames = !target.groupNames.empty();
        const bool chooses = !target.positive.empty() || (renames && !own.groupNames.empty());
        target.positive = chooses ? target.positive : own.positive;
        target.groupNames = renames ? target.groupNames : own.groupNames;
        std::tie(target.labelColumn, target.ungrouped, target.scores, target.kind, target.cut) =
            std::tie(own.labelColumn, own.ungrouped, own.scores, own.kind, own.cut);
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
        if (target.kind == LabelKind::WhicheverFits) {
            target.kind = looksContinuous(labels) ? LabelKind::Score : LabelKind::Groups;
        }
        if (target.kind == LabelKind::Score || target.cut) {
            return convertAll(readScoreColumn(cohort, column, cohort.notes), [](double score) {
                return std::isnan(score) ? std::string() : fmt::format("{}", score);
            });
        }
        nameGroups(labels, target);
        noteBlanked(blankCodesOfGroups(labels, target.positive), target.labelColumn, cohort.notes);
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

void groupByScore(Cohort& cohort, const Texts& labels) {
    TargetChoice& target = cohort.recipe.target;
    const auto scores = convertAll(labels, [](const std::string& label) { return *parseNumber(label); });
    partByScore(cohort, scores, target.cut ? target.cut->value : halfwayScore(scores));
    target.groupNames.clear();
    if (target.cut && target.positive == cohort.groups.front()) {
        cohort.positiveGroup = 0;
    } else if (!target.positive.empty() && target.positive != cohort.groups.back()) {
        throw UsageError("--positive '{}' is none of the groups: {}.", target.positive,
                         target.cut ? shortList(cohort.groups) : "a score has none");
    }
    target.positive = cohort.positiveGroup == 0 ? cohort.groups.front() : "";
}

/// Matching depends on who else is there, so a later choice records an earlier match as the people whom it left out.
void balanceGroups(const Cohort& pool, const Selection& selection, Cohort& cohort) {
    Selection& own = cohort.recipe.selection;
    if (!pool.groups.empty() && !own.balance.empty()) {
        if (cohort.recipe == pool.recipe && selection.balance.empty()) {
            return;
        }
        for (const Exclusion& one : pool.excluded) {
            if (one.kind == ExclusionKind::Unmatched) {
                addNew(own.exclude, {one.name});
            }
        }
        own.balance.clear();
    }
    addNew(own.balance, selection.balance);
    // The number of volumes is not known before the scans are read.
    if (own.balance.empty() || !cohort.subjects.front().observation.scan) {
        return;
    }
    if (cohort.groupCount() < 2) {
        throw UsageError("--balance matches groups, and this cohort has one.");
    }
    keepMatchedSubjects(cohort, own.balance);
}

void takeAsOneGroup(Cohort& cohort, const std::string& name) {
    cohort.groups = {name};
    cohort.positiveGroup = 0;
    std::ranges::for_each(cohort.subjects, [](Subject& subject) { subject.group = 0; });
}

/// One or two people whose group changes between the visits are more often a typing error than a group of their own.
void requireNoRareCourse(const Cohort& cohort, const Texts& courses, const std::string& column,
                         const SubjectFilter& filter) {
    constexpr std::size_t kFewestInCourse = 3;
    const auto changing = indicesWhere(cohort.size(), [&](int row) {
        return isChangeOfClass(courses[row]) && !filter.objection(cohort.subjects[row]);
    });
    if (!changing.empty() && changing.size() < kFewestInCourse) {
        const std::string first = cohort.visitSummary->visits[cohort.visitSummary->used.front()];
        throw Ambiguity(
            fmt::format(
                "'{}' changes between the visits for {}: {}. If that is a slip, correct the table or leave them out.",
                column, spokenList(convertAll(changing, [&](int row) { return cohort.subjects[row].id; })),
                courses[changing.front()]),
            "label",
            {{fmt::format("{}@{}", column, first), "the groups are those of the first visit"},
             {column + kCourseEnding, "such a course is a group of its own"}});
    }
}

/// Counts each person once.
void countAttendee(VisitSummary& summary, std::set<PersonId>& counted, const Subject& subject, const std::string& arm,
                   const PersonRows::Attendance& attendance) {
    if (counted.insert(subject.person()).second) {
        const auto& [visits, lack] = attendance;
        summary.people.push_back({arm, visits, subject.person().name, lack ? lack->text : ""});
    }
}

Cohort chosenCohort(const Cohort& given, const Choices& choices, Deselected deselected) {
    PersonRows rows = takeVisits(given, choices, deselected == Deselected::LeftOut);
    Cohort cohort = std::move(rows.cohort);
    if (!given.visitSummary && reducesVisits(given.recipe.selection.visits)) {
        // An import has left them until now, since they may be made from the columns of other visits.
        addNewColumns(std::exchange(cohort.recipe.target.newColumns, {}), cohort);
    }
    addNewColumns(choices.target.newColumns, cohort);
    const SubjectFilter filter(rows.selection, cohort);
    std::erase_if(cohort.notes, [](const Note& note) { return note.kind == NoteKind::Choice; });
    TargetChoice& target = cohort.recipe.target = completedTarget(cohort, choices.target);
    const std::string named =
        std::exchange(target.labelColumn,
                      changingColumn(cohort, target.labelColumn, target.kind == LabelKind::Groups && !target.cut));
    const Texts labels = labelSubjects(cohort, rows.selection);
    requireOrderOfChange(cohort, target.labelColumn);
    keepUnlabelledOut(given, cohort.recipe);

    const bool hasArms = target.takesLabels() && target.kind == LabelKind::Groups && !target.cut;
    VisitSummary summary = cohort.visitSummary ? *cohort.visitSummary : VisitSummary();
    std::set<PersonId> counted;
    std::vector<Subject> everybody = std::exchange(cohort.subjects, {});
    Texts keptLabels;
    for (int index = 0; index < std::ssize(everybody); ++index) {
        Subject& subject = everybody[index];
        const std::optional<Exclusion> objection =
            deselected == Deselected::LeftOut ? filter.objection(subject) : std::nullopt;
        if (!rows.attendance.empty() && !objection) {
            countAttendee(summary, counted, subject, hasArms ? labels[index] : "", rows.attendance[index]);
            if (const std::optional<Note>& lack = rows.attendance[index].lack) {
                cohort.excluded.push_back({subject.id, *lack, ExclusionKind::Deselected});
                continue;
            }
        }
        if (labels[index].empty()) {
            cohort.excluded.push_back(lackOfLabel(subject, cohort.labelColumn));
        } else if (objection) {
            cohort.excluded.push_back(*objection);
        } else {
            cohort.subjects.push_back(std::move(subject));
            keptLabels.push_back(labels[index]);
        }
    }
    if (!rows.attendance.empty()) {
        cohort.visitSummary = std::make_shared<const VisitSummary>(std::move(summary));
    }
    if (const std::optional<Note> note = hindsightNote(cohort)) {
        cohort.notes.push_back(*note);
    }
    if (deselected == Deselected::LeftOut) {
        addNew(cohort.recipe.selection.where, filter.selection().where);
        addNew(cohort.recipe.selection.exclude, filter.selection().exclude);
    }

    if (target.ungrouped && target.scores.columns.empty() && !cohort.subjects.empty()) {
        takeAsOneGroup(cohort, keptLabels.front());
        target = {.ungrouped = true,
                  .covariates = target.covariates,
                  .classColumns = target.classColumns,
                  .numberColumns = target.numberColumns,
                  .newColumns = target.newColumns};
    } else if (target.takesLabels() && (target.kind == LabelKind::Score || target.cut) && !cohort.subjects.empty()) {
        groupByScore(cohort, keptLabels);
    } else if (analysesChange(cohort) && distinctCount(convertAll(keptLabels, valueKey)) == 1) {
        // One arm can be asked whether it changed.
        takeAsOneGroup(cohort, keptLabels.front());
    } else {
        const auto holdsPositive = [&](const Texts& some) {
            return std::ranges::find(some, valueKey(target.positive), valueKey) != some.end();
        };
        const bool selectedAway = (holdsPositive(labels) || named != target.labelColumn) && !holdsPositive(keptLabels);
        if (named != target.labelColumn) {
            requireNoRareCourse(cohort, keptLabels, named, filter);
        }
        assignGroups(cohort, keptLabels, selectedAway ? "" : target.positive);
        target.positive = cohort.groups[cohort.positiveGroup];
    }
    checkColumnsFromScans(cohort);
    assignCovariates(cohort);
    if (deselected == Deselected::LeftOut) {
        balanceGroups(given, choices.selection, cohort);
    }
    return cohort;
}

}  // namespace

Cohort chooseSubjects(const Cohort& cohort, const Choices& choices) {
    return chosenCohort(cohort, choices, Deselected::LeftOut);
}

void checkTargetChoice(const TargetChoice& target) {
    if (target.cut && !target.takesLabels()) {
        throw UsageError("--cut parts the score that --target names.");
    }
    for (const std::string& name : target.classColumns) {
        if (findColumn(target.numberColumns, name)) {
            throw UsageError("'{}' is named by both --classes and --numbers.", name);
        }
    }
    if (target.scores.columns.empty() ? target.scores != ScoreGrouping() : !target.labelColumn.empty()) {
        throw UsageError("To make groups by K-means, name the scores with --kmeans and give no --label.");
    }
}

Cohort groupSubjects(const Cohort& cohort, const Choices& choices) {
    return chosenCohort(cohort, choices, Deselected::Kept);
}

}  // namespace cohortex
