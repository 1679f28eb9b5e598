#include "ui/pages/explore/pick.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/value_titles.h"
#include "ui/figures/qt_text.h"

#include <QObject>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

/// The members with the least and the largest known value, or none.
std::vector<int> extremesOf(const Variable& variable, std::vector<int> members) {
    std::erase_if(members, [&](int subject) { return !variable.isKnown(subject); });
    if (members.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(members, {}, [&](int subject) { return variable.values[subject]; });
    return {least, most};
}

QString describeMembers(const Cohort& cohort, const Trait& trait, const std::vector<int>& members) {
    const std::vector<int> ends = extremesOf(trait.variable, members);
    if (ends.empty()) {
        return QObject::tr("%1 not given").arg(qText(columnTitle(trait.name())));
    }
    QStringList texts{valueText(cohort, trait, ends[0]), valueText(cohort, trait, ends[1])};
    texts.removeDuplicates();
    return QStringLiteral("%1: %2").arg(qText(columnTitle(trait.name())), texts.join(QObject::tr(" to ")));
}

std::optional<Condition> conditionOfPick(const Cohort& cohort, const Pick& pick) {
    if (pick.trait == nullptr || pick.trait->column.empty()) {
        return {};
    }
    const int column = requireColumn(cohort.columns, pick.trait->column);
    const Variable& variable = pick.trait->variable;
    const Texts cells =
        convertAll(variable.isQuantity() ? extremesOf(variable, pick.members()) : pick.members(),
                   [&](int subject) { return plainValue(cohort.subjects[subject].attributes[column]); });
    Condition condition{pick.trait->column, variable.isQuantity()
                                                ? fmt::to_string(fmt::join(cells, ":"))
                                                : fmt::to_string(fmt::join(std::set(cells.begin(), cells.end()), ","))};
    const RowTest test(condition, cohort.columns);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        if (test.holds(cohort.subjects[subject].attributes) != pick.subjects[subject]) {
            return {};
        }
    }
    return condition;
}

}  // namespace

Pick Pick::by(const Traits& traits, const Trait& trait, const std::function<bool(int)>& holds) {
    Pick pick{convertAll(indicesBelow(traits.cohort->size()), holds), {}, &trait, trait.comesFromScans()};
    pick.description = describeMembers(*traits.cohort, trait, pick.members());
    return pick;
}

std::vector<int> Pick::members() const {
    return indicesWhere(std::ssize(subjects), [this](int subject) { return subjects[subject]; });
}

Pick Pick::joined(const Pick& other) const {
    if (empty() || other.empty()) {
        return empty() ? other : *this;
    }
    Pick both{subjects, QObject::tr("several selections"), trait == other.trait ? trait : nullptr,
              fromScans || other.fromScans};
    for (const int subject : other.members()) {
        both.subjects[subject] = true;
    }
    return both;
}

QString classText(const Cohort& cohort, const Variable& variable, int index) {
    return qText(variable.key == kSex ? shortSexTitle(cohort, variable.classes[index]) : variable.classTitles[index]);
}

QString valueText(const Cohort& cohort, const Trait& trait, int subject) {
    const double value = trait.variable.values[subject];
    if (!trait.variable.isKnown(subject)) {
        return {};
    }
    if (!trait.variable.isQuantity()) {
        return classText(cohort, trait.variable, static_cast<int>(value));
    }
    const auto column = trait.column.empty() ? std::nullopt : findColumn(cohort.columns, trait.column);
    const std::string cell = column ? cohort.subjects[subject].attributes[*column] : "";
    return dayOfDate(cell) == value ? qText(cell) : QString::number(value, 'g', std::abs(value) < 1000 ? 3 : 7);
}

std::string addColumnFromScans(Choices& choices, const Cohort& cohort, const std::string& stem, const Texts& groups,
                               const std::string& others) {
    ColumnRule rule{ColumnRule::Kind::FromScans};
    std::set<PersonId> listed;
    for (int subject = 0; subject < cohort.size(); ++subject) {
        const PersonId& person = cohort.subjects[subject].person();
        if (!groups[subject].empty() && listed.insert(person).second) {
            append(rule.parts, {person.name, groups[subject]});
        }
    }
    append(rule.parts, {ColumnRule::kOthers, others});
    Texts taken = cohort.columns;
    append(taken, convertAll(choices.target.newColumns, &NewColumn::name));
    std::string name = stem;
    for (int number = 2; findColumn(taken, name); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    choices.target.newColumns.push_back({name, rule.text()});
    return name;
}

std::string addPickColumn(Choices& choices, const Cohort& cohort, const Pick& pick) {
    return addColumnFromScans(choices, cohort, "picked by scans",
                              convertAll(pick.subjects, [](bool picked) { return std::string(picked ? "yes" : ""); }),
                              "no");
}

void filterByPick(Choices& choices, const Cohort& cohort, const Pick& pick, Filtering filtering) {
    std::optional<Condition> condition = conditionOfPick(cohort, pick);
    if (!condition && pick.fromScans) {
        condition = {addPickColumn(choices, cohort, pick), "yes"};
    }
    if (condition) {
        condition->negated = filtering == Filtering::LeaveOut;
        choices.selection.where.push_back(*condition);
        return;
    }
    for (int subject = 0; subject < cohort.size(); ++subject) {
        if (pick.subjects[subject] == (filtering == Filtering::LeaveOut)) {
            choices.selection.exclude.push_back(cohort.subjects[subject].id);
        }
    }
}

}  // namespace cohortex
