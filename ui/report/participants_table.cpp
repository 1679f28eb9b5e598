#include "ui/report/participants_table.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/association.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/groups.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/variables.h"
#include "engine/core/descriptives.h"

#include <cmath>
#include <set>

namespace cohortex {
namespace {

/// More classes than this, or classes that hardly repeat, may be people's names.
constexpr std::size_t kMostDescribedClasses = 8;

using PeopleByColumn = std::vector<std::vector<int>>;

PeopleByColumn peopleByColumn(const Cohort& cohort, const Variable& variable) {
    PeopleByColumn columns(cohort.hasContinuousTarget() ? 1 : cohort.groupCount());
    for (const int person : peopleKnown(cohort, variable)) {
        columns[cohort.hasContinuousTarget() ? 0 : cohort.subjects[person].group].push_back(person);
    }
    return columns;
}

std::string meanText(const std::vector<double>& numbers, int decimals) {
    const Estimate estimate = meanAndDeviation(numbers);
    return numbers.size() < 2 ? decimalText(kUnknown, 0)
                              : fmt::format("{:.{}f} ({:.{}f})", estimate.mean, decimals, estimate.deviation, decimals);
}

class ParticipantRows {
public:
    ParticipantRows(const Cohort& cohort, Table& table)
        : cohort_(cohort), table_(table),
          everyone_(peopleByColumn(cohort, {.values = std::vector<double>(cohort.size())})) {
        addRow("People", everyone_, [](const auto& people) { return fmt::to_string(people.size()); });
    }

    void add(const Variable& variable, bool tested = true) {
        const PeopleByColumn known = peopleByColumn(cohort_, variable);
        std::string title = variable.key.role == Role::Column ? variable.name() : variable.key.title();
        if (variable.key.role != Role::Column) {
            title[0] = static_cast<char>(std::toupper(title[0]));
        }
        title += variable.key == kVolumes ? " in volumes" : "";
        const std::size_t first = table_.rows.size();
        if (variable.isQuantity()) {
            addMeasure(title, variable, known);
        } else {
            addClasses(title, variable, known);
        }
        if (tested) {
            table_.rows[first].back() = pLabel(associationP(cohort_, variable));
        }
        for (std::size_t column = 0; column < known.size(); ++column) {
            if (const std::size_t missing = everyone_[column].size() - known[column].size(); missing > 0) {
                std::get<std::string>(table_.rows[first][column + 1]) += fmt::format("\n{} missing", missing);
            }
        }
    }

private:
    template <typename Describe>
    void addRow(const std::string& title, const PeopleByColumn& columns, const Describe& describe) {
        auto& row = table_.rows.emplace_back(1, title);
        for (const std::vector<int>& people : columns) {
            row.emplace_back(describe(people));
        }
        row.emplace_back(std::string());
    }

    void addMeasure(const std::string& title, const Variable& variable, const PeopleByColumn& known) {
        double largest = 0;
        for (const double number : variable.values) {
            largest = std::fmax(largest, std::abs(number));
        }
        addRow(title + ", mean (SD)", known, [&](const std::vector<int>& people) {
            return meanText(itemsAt(variable.values, people), largest < 3 ? 3 : largest < 10 ? 2 : 1);
        });
    }

    void addClasses(const std::string& title, const Variable& variable, const PeopleByColumn& known) {
        const Texts& classes = variable.classTitles;
        if (classes.size() > kMostDescribedClasses || 3 * classes.size() > peopleKnown(cohort_, variable).size()) {
            addRow(title + ", how many", known, [&](const std::vector<int>& people) {
                return fmt::to_string(distinctCount(itemsAt(variable.values, people)));
            });
            return;
        }
        addRow(title + ", n (%)", known, [](const auto&) { return std::string(); });
        for (int index = 0; index < std::ssize(classes); ++index) {
            addRow("\u00a0\u00a0\u00a0" + classes[index], known, [&](const std::vector<int>& people) {
                const auto count = std::ranges::count(itemsAt(variable.values, people), index);
                return people.empty() ? decimalText(kUnknown, 0)
                                      : fmt::format("{} ({:.0f}%)", count, 100.0 * count / people.size());
            });
        }
    }

    const Cohort& cohort_;
    Table& table_;
    PeopleByColumn everyone_;
};

}  // namespace

Table participantsTable(const Cohort& cohort, const Texts& columns) {
    Texts titles = cohort.hasContinuousTarget() ? Texts{"Everybody"} : convertAll(cohort.groups, groupHeading);
    titles.insert(titles.begin(), "Characteristic");
    titles.emplace_back("p");
    Table table = Table::titled(titles);
    ParticipantRows rows(cohort, table);
    std::set<std::string> described{cohort.labelColumn};
    if (cohort.hasContinuousTarget()) {
        rows.add(targetVariable(cohort), false);
    }
    std::vector<Variable> variables = covariateVariables(cohort);
    for (const std::string& column : columns) {
        variables.push_back(findVariable(cohort, column));
    }
    for (const Variable& variable : variables) {
        if (described.insert(variable.name()).second && variable.varies()) {
            rows.add(variable);
        }
    }
    return table;
}

std::string participantsCaption(const Cohort& cohort) {
    return cohort.hasContinuousTarget()
               ? fmt::format(
                     "The participants. Each p-value is that of the relation with '{}': by rank correlation for "
                     "measures, and by the Kruskal–Wallis test for classes.",
                     cohort.labelColumn)
               : "The participants by group. The p-values are from the Kruskal–Wallis test for measures, and from the "
                 "chi-squared test for classes.";
}

}  // namespace cohortex
