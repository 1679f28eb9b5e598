#include "engine/cohort/column_meaning.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/follow_up.h"
#include "engine/cohort/periods.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/core/estimate.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace cohortex {
namespace {

constexpr std::size_t kMostCovariateClasses = 100;
/// A rating has at least so many different values.
constexpr std::size_t kFewestInRating = 5;
constexpr double kOldestAge = 125;
constexpr double kLargestMotion = 90;

struct UsualCovariate {
    Role role;
    ColumnRole usualName;
    std::string Source::* column;
};

constexpr std::array<UsualCovariate, 4> kUsualCovariates{{{Role::Site, ColumnRole::Site, &Source::siteColumn},
                                                          {Role::Sex, ColumnRole::Sex, &Source::sexColumn},
                                                          {Role::Age, ColumnRole::Age, &Source::ageColumn},
                                                          {Role::Motion, ColumnRole::Motion, &Source::motionColumn}}};

std::optional<int> columnFor(const Cohort& cohort, const UsualCovariate& covariate) {
    const std::string& name = cohort.recipe.source.*covariate.column;
    if (name.empty()) {
        return usualColumn(cohort.columns, covariate.usualName);
    }
    return name == kNoColumn ? std::nullopt : std::optional(requireColumn(cohort.columns, name));
}

bool isAmong(const Cohort& cohort, int column, const Texts& names) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return !name.empty() && findColumn(cohort.columns, name) == column; });
}

Texts cellsOf(const Cohort& cohort, int column) {
    return convertAll(cohort.subjects, [&](const Subject& subject) { return subject.attributes[column]; });
}

/// People seldom pass from one class to another, but their ratings move. `cells` has all people at each visit in turn.
bool movesLikeARating(const Texts& cells, int people) {
    const auto returns = indicesWhere(std::ssize(cells) - people,
                                      [&](int cell) { return !cells[cell].empty() && !cells[cell + people].empty(); });
    const auto moves = std::ranges::count_if(returns, [&](int cell) { return cells[cell] != cells[cell + people]; });
    return 2 * moves > std::ssize(returns) &&
           std::set(cells.begin(), cells.end()).size() >= kFewestInRating + (contains(cells, "") ? 1 : 0);
}

/// From all visits, so that the choice of one does not change what a column means. The same people's values repeat from
/// visit to visit, so they are numbers too if they are at a visit where most people have one.
ColumnKind kindAtEveryVisit(const Cohort& cohort, int column) {
    const std::string& name = cohort.columns[column];
    Texts cells;
    for (const std::string& visit : cohort.visitSummary ? visitsOfColumn(cohort.columns, name) : Texts()) {
        const auto atVisit = std::ranges::find(cohort.columns, fmt::format("{}@{}", name, visit));
        const Texts own = cellsOf(cohort, static_cast<int>(atVisit - cohort.columns.begin()));
        if (2 * std::ranges::count(own, "") <= std::ssize(own) && kindOfCells(own) == ColumnKind::Numbers) {
            return ColumnKind::Numbers;
        }
        append(cells, own);
    }
    if (cells.empty()) {
        return kindOfCells(cellsOf(cohort, column));
    }
    const ColumnKind kind = kindOfCells(cells);
    return kind == ColumnKind::Codes && movesLikeARating(cells, cohort.size()) ? ColumnKind::Numbers : kind;
}

/// Tables mark an unknown age or motion with a negative number or a row of nines. Ages may be in months or days, so
/// what is too large depends on the others.
std::set<std::string> blankImpossibleValues(std::vector<double>& values, double largestUsual) {
    std::vector<double> known = values;
    std::erase_if(known, [](double value) { return std::isnan(value); });
    if (known.empty()) {
        return {};
    }
    std::ranges::sort(known);
    const double quartile = known[known.size() / 4];
    const bool usualUnit = known[known.size() / 2] < largestUsual * 0.7;
    // Centred values are negative about half of the time, and differ from each other.
    const bool centred = std::set(known.begin(), std::ranges::lower_bound(known, 0.0)).size() > 3;
    std::set<std::string> impossible;
    for (double& value : values) {
        const bool code = value == 999 || value == 9999 || value == 888 || value == 777;
        if ((value < 0 && (!centred || value <= -99)) ||
            (value > largestUsual && (code ? value > 2 * quartile || quartile == value : usualUnit))) {
            impossible.insert(fmt::format("{}", std::exchange(value, kUnknown)));
        }
    }
    return impossible;
}

bool isChangeColumn(const Cohort& cohort, int column) {
    return cohort.columns[column].ends_with(kChangeEnding) && isVisitColumn(cohort, cohort.columns[column]);
}

bool namesAScanner(const std::string& column) {
    constexpr std::array words{"scanner", "manufacturer", "vendor", "fieldstrength", "coil"};
    const std::string name = nameKey(column);
    return name.starts_with("site") || lowered(column).ends_with("_site") ||
           std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
}

/// As "scanner_post" is, if "scanner" has been gathered from it.
bool isOfOneVisit(const Cohort& cohort, int column) {
    const Texts visits = convertAll(cohort.visitSummary ? cohort.visitSummary->visits : visitNames(cohort), visitKey);
    return isVisitColumn(cohort, cohort.columns[column]) ||
           std::ranges::any_of(stemsAndVisits(cohort.columns[column]), [&](const auto& parts) {
               return contains(cohort.columns, parts.first) && contains(visits, visitKey(parts.second));
           });
}

bool isScannerColumn(const Cohort& cohort, int column) {
    if (cohort.recipe.source.siteColumn == kNoColumn || !namesAScanner(cohort.columns[column]) ||
        isOfOneVisit(cohort, column)) {
        return false;
    }
    // A column with hardly any repeats names no scanners.
    const Texts cells = cellsOf(cohort, column);
    const std::size_t classes = std::set(cells.begin(), cells.end()).size();
    return classes == 1 || (classes <= kMostCovariateClasses && 4 * classes <= cells.size());
}

std::vector<double> quantitiesOf(const Texts& cells, const VariableKey& key, std::vector<Note>& notes) {
    const bool dates = kindOfCells(cells) == ColumnKind::Dates;
    std::set<std::string> unread;
    std::vector<double> values = convertAll(cells, [&](const std::string& cell) {
        const double value = (dates ? dayOfDate(cell) : cellNumber(cell)).value_or(kUnknown);
        if (!cell.empty() && !std::isfinite(value)) {
            unread.insert(cell);
        }
        return std::isfinite(value) ? value : kUnknown;
    });
    if (key.role != Role::Column) {
        unread.merge(blankImpossibleValues(values, key == kAge ? kOldestAge : kLargestMotion));
    } else if (!dates) {
        unread.merge(blankCodes(values));
    }
    noteBlanked(unread, key.name(), notes);
    return values;
}

Variable readAs(const Cohort& cohort, int column, Role role, std::vector<Note>& notes) {
    const VariableKey key{role, role == Role::Column ? cohort.columns[column] : ""};
    const ColumnKind kind = role == Role::Column                        ? columnKind(cohort, column)
                            : role == Role::Age || role == Role::Motion ? ColumnKind::Numbers
                                                                        : ColumnKind::Classes;
    if (kind == ColumnKind::Numbers || kind == ColumnKind::Dates) {
        const Texts cells = cellsOf(cohort, column);
        // A change of -9 is no code for a missing value.
        return {.key = key,
                .values = isChangeColumn(cohort, column)
                              ? convertAll(cells,
                                           [](const std::string& cell) { return parseNumber(cell).value_or(kUnknown); })
                              : quantitiesOf(cells, key, notes)};
    }
    const Texts cells = unifiedSpellings(cellsOf(cohort, column));
    return classVariable(cohort, key, role == Role::Sex ? convertAll(cells, sexLetter) : cells);
}

void setCovariate(Cohort& cohort, const Variable& variable) {
    for (int index = 0; Subject & subject : cohort.subjects) {
        subject.observation.covariates.set(variable.key, variable.valueOf(index++));
    }
}

/// False if the target comes from the column.
bool addCovariate(Cohort& cohort, int column, Role role) {
    if (isAmong(cohort, column, cohort.recipe.target.columns())) {
        cohort.notes.push_back(
            {.text = fmt::format("The {} from '{}', so it is no covariate",
                                 cohort.hasContinuousTarget() ? "score comes" : "groups come", cohort.columns[column]),
             .kind = NoteKind::Choice});
        return false;
    }
    const Variable variable = readAs(cohort, column, role, cohort.notes);
    if (role == Role::Column && variable.classes.size() > kMostCovariateClasses) {
        throw Error("The covariate '{}' holds text with {} different values, and the limit is {}. Choose a column of "
                    "numbers or of classes.",
                    variable.name(), variable.classes.size(), kMostCovariateClasses);
    }
    setCovariate(cohort, variable);
    return true;
}

/// Whatever is a covariate of a scan may make a change too, if it changed itself. Age changes with time, and must not
/// cancel it.
void addChangesOfCovariates(Cohort& cohort) {
    // One that is the same for all at first may change too, as when a scanner is replaced.
    for (const Variable& covariate : variablesOf(convertAll(cohort.subjects, &Subject::observation))) {
        if (const std::string change = changeOfCovariate(cohort, covariate); !change.empty()) {
            addCovariate(cohort, requireColumn(cohort.columns, change), Role::Column);
        }
    }
}

void addFollowUp(Cohort& cohort) {
    const Variable target = targetVariable(cohort);
    for (const Variable& followUp : followUpVariables(cohort)) {
        // Who has a value would otherwise tell the group.
        if (isScarceSomewhere(followUp, target)) {
            cohort.notes.push_back(
                {.text =
                     fmt::format("People differ in their {}, but too many lack it to allow for that", followUp.name()),
                 .kind = NoteKind::Choice});
        } else if (!measuresTheSame(followUp, target)) {
            setCovariate(cohort, followUp);
        }
    }
}

std::string columnUse(const Cohort& cohort, int column) {
    if (isAmong(cohort, column, cohort.recipe.target.columns())) {
        return "target";
    }
    if (const Role role = covariateRole(cohort, column); role != Role::Column) {
        return VariableKey{role}.name();
    }
    return isAmong(cohort, column, cohort.recipe.target.covariates) || isScannerColumn(cohort, column) ? "covariate"
                                                                                                       : "";
}

}  // namespace

Role covariateRole(const Cohort& cohort, int column) {
    const auto* usual =
        std::ranges::find(kUsualCovariates, column, [&](const auto& one) { return columnFor(cohort, one); });
    return usual == kUsualCovariates.end() ? Role::Column : usual->role;
}

std::string changeOfCovariate(const Cohort& cohort, const Variable& covariate) {
    const auto* usual = std::ranges::find(kUsualCovariates, covariate.key.role, &UsualCovariate::role);
    const auto column =
        usual == kUsualCovariates.end() ? findColumn(cohort.columns, covariate.key.column) : columnFor(cohort, *usual);
    const std::string name = column ? cohort.columns[*column] : "";
    const std::string change = changingColumn(cohort, name, !covariate.isQuantity());
    return change == name ? "" : change;
}

std::string kindName(ColumnKind kind) {
    return std::array{"classes", "numbered classes", "numbers", "dates", "identifiers"}.at(static_cast<int>(kind));
}

ColumnKind kindOfCells(const Texts& cells) {
    constexpr std::size_t kMostCodes = 7;
    constexpr std::size_t kMostSharedCodes = 20;
    const auto filled = static_cast<std::size_t>(std::ssize(cells) - std::ranges::count(cells, ""));
    const auto nearlyAll = [&](std::size_t count) { return count > 0 && 5 * count >= 4 * filled; };
    if (nearlyAll(std::ranges::count_if(cells, [](const std::string& cell) { return dayOfDate(cell).has_value(); }))) {
        return ColumnKind::Dates;
    }
    std::vector<double> numbers =
        convertAll(cells, [](const auto& cell) { return parseNumber(cell).value_or(kUnknown); });
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    std::set<double> values;
    for (auto number = numbers.begin(); number != numbers.end() && values.size() <= kMostSharedCodes; ++number) {
        values.insert(*number);
    }
    const std::size_t different = values.size();
    const bool whole = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    const bool few = different <= kMostCodes ? whole || 2 * different <= filled
                                             : whole && different <= kMostSharedCodes && 4 * different <= filled;
    if (few) {
        // Among many numbers, a word such as "withdrawn" stands for one that is missing.
        return numbers.size() == filled || (different >= kFewestInRating && nearlyAll(numbers.size()))
                   ? ColumnKind::Codes
                   : ColumnKind::Classes;
    }
    return nearlyAll(numbers.size()) ? ColumnKind::Numbers : ColumnKind::Classes;
}

ColumnKind columnKind(const Cohort& cohort, int column) {
    const Recipe& recipe = cohort.recipe;
    const Role role = covariateRole(cohort, column);
    if (role != Role::Column) {
        return role == Role::Age || role == Role::Motion ? ColumnKind::Numbers : ColumnKind::Classes;
    }
    if (isAmong(cohort, column, recipe.target.classColumns)) {
        return ColumnKind::Classes;
    }
    const ColumnKind kind = kindAtEveryVisit(cohort, column);
    if (isAmong(cohort, column, recipe.target.numberColumns) || isChangeColumn(cohort, column)) {
        return kind == ColumnKind::Dates ? kind : ColumnKind::Numbers;
    }
    if (const std::string& name = cohort.columns[column];
        isVisitColumn(cohort, name) && !name.ends_with(kCourseEnding)) {
        return columnKind(cohort, static_cast<int>(std::ranges::find(cohort.columns, name.substr(0, name.rfind('@'))) -
                                                   cohort.columns.begin()));
    }
    if (isAmong(cohort, column, {recipe.source.idColumn, recipe.source.personColumn, recipe.source.familyColumn}) ||
        std::ranges::any_of(std::array{ColumnRole::Id, ColumnRole::Person, ColumnRole::Family}, [&](ColumnRole usual) {
            return usualColumn({cohort.columns[column]}, usual).has_value();
        })) {
        return ColumnKind::Identifiers;
    }
    return isScannerColumn(cohort, column) ? ColumnKind::Classes : kind;
}

Variable readColumn(const Cohort& cohort, int column) {
    std::vector<Note> unused;
    Variable variable = readAs(cohort, column, covariateRole(cohort, column), unused);
    if (isAmong(cohort, column, cohort.recipe.target.columns())) {
        variable.key = {Role::Column, cohort.columns[column]};  // It is no covariate, whatever its name.
    }
    return variable;
}

void assignCovariates(Cohort& cohort) {
    const TargetChoice& target = cohort.recipe.target;
    for (const Texts* names : {&target.covariates, &target.classColumns, &target.numberColumns}) {
        std::ranges::for_each(*names, [&](const std::string& name) { requireColumn(cohort.columns, name); });
    }
    for (Subject& subject : cohort.subjects) {
        subject.observation.covariates = {};
    }
    cohort.siteColumn.clear();
    for (const UsualCovariate& usual : kUsualCovariates) {
        const auto column = columnFor(cohort, usual);
        if (column && addCovariate(cohort, *column, usual.role) && usual.role == Role::Site) {
            cohort.siteColumn = cohort.columns[*column];
        }
    }
    for (int column = 0; column < std::ssize(cohort.columns); ++column) {
        // Scanners beside the site count unasked.
        const bool wanted = isAmong(cohort, column, target.covariates) ||
                            (isScannerColumn(cohort, column) && !isAmong(cohort, column, target.columns()));
        if (wanted && covariateRole(cohort, column) == Role::Column) {
            addCovariate(cohort, column, Role::Column);
        }
    }
    if (analysesChange(cohort)) {
        addChangesOfCovariates(cohort);
        addFollowUp(cohort);
    }
    if (analysesChange(cohort) || poolsVisits(cohort)) {
        for (const Variable& occasion : occasionVariables(cohort, targetVariable(cohort))) {
            setCovariate(cohort, occasion);
        }
    }
}

std::vector<ColumnMeaning> columnMeanings(const Cohort& cohort) {
    std::vector<ColumnMeaning> meanings(cohort.columns.size());
    parallelFor(std::ssize(meanings), [&](int column) {
        ColumnMeaning& meaning =
            meanings[column] = {cohort.columns[column], columnKind(cohort, column), columnUse(cohort, column)};
        const ColumnKind cells = kindOfCells(cellsOf(cohort, column));
        meaning.open = !meaning.name.empty() && (cells == ColumnKind::Codes || cells == ColumnKind::Numbers) &&
                       meaning.kind != ColumnKind::Identifiers && (meaning.use.empty() || meaning.use == "covariate");
    });
    return meanings;
}

void chooseKind(TargetChoice& target, const std::string& column, ColumnKind kind) {
    std::erase(target.classColumns, column);
    std::erase(target.numberColumns, column);
    (kind == ColumnKind::Classes ? target.classColumns : target.numberColumns).push_back(column);
}

}  // namespace cohortex
