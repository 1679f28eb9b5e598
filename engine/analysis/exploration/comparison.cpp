#include "engine/analysis/exploration/comparison.h"

#include "engine/analysis/findings/findings_text.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/relation.h"
#include "engine/cohort/visit_columns.h"
#include "engine/core/descriptives.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace cohortex {
namespace {

/// More classes than this, or classes that hardly repeat, may be people's names.
constexpr std::size_t kMostDescribedClasses = 8;

using PeopleByColumn = std::vector<std::vector<int>>;

/// One scan of each person of whom the variable is known.
PeopleByColumn peopleByColumn(const Variable& groups, const std::vector<int>& persons, const Variable& variable) {
    PeopleByColumn columns(std::max<std::size_t>(1, groups.classes.size()));
    std::vector<bool> seen(columns.size() * persons.size());
    for (int subject = 0; subject < std::ssize(persons); ++subject) {
        if (groups.isKnown(subject) && variable.isKnown(subject)) {
            const int column = groups.isQuantity() ? 0 : static_cast<int>(groups.values[subject]);
            if (const std::size_t place = column * persons.size() + persons[subject]; !seen[place]) {
                seen[place] = true;
                columns[column].push_back(subject);
            }
        }
    }
    return columns;
}

std::vector<int> inAnyColumn(const PeopleByColumn& columns) {
    std::vector<int> subjects;
    std::ranges::for_each(columns, [&](const std::vector<int>& column) { append(subjects, column); });
    return subjects;
}

std::string meanText(const std::vector<double>& numbers, int decimals) {
    const Estimate estimate = meanAndDeviation(numbers);
    return numbers.size() < 2 ? decimalText(kUnknown, 0)
                              : fmt::format("{:.{}f} ({:.{}f})", estimate.mean, decimals, estimate.deviation, decimals);
}

class ParticipantRows {
public:
    ParticipantRows(const Variable& groups, const std::vector<int>& persons, Table& table)
        : groups_(groups), persons_(persons), table_(table), everyone_(peopleByColumn(groups, persons, groups)) {
        const std::vector<int> people = itemsAt(persons, inAnyColumn(everyone_));
        independent_ = distinctCount(people) == std::ssize(people);
        addRow("People", everyone_, [](const auto& people) { return fmt::to_string(people.size()); });
    }

    void add(const Variable& variable, int tests) {
        const PeopleByColumn known = peopleByColumn(groups_, persons_, variable);
        std::string title = variable.key.role == Role::Column ? columnTitle(variable.name()) : variable.key.title();
        if (variable.key.role != Role::Column || variable.name().ends_with(kChangeEnding)) {
            title[0] = static_cast<char>(std::toupper(title[0]));
        }
        title += variable.key == kVolumes ? " in volumes" : "";
        const std::size_t first = table_.rows.size();
        if (variable.isQuantity()) {
            addMeasure(title, variable, known);
        } else {
            addClasses(title, variable, known);
        }
        if (independent_ && variable.key != groups_.key) {
            const double p = tests * relationOf(groups_, variable, inAnyColumn(known)).p;
            table_.rows[first].back() = pLabel(p > 1 ? 1 : p);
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
        if (classes.size() > kMostDescribedClasses || 3 * classes.size() > inAnyColumn(known).size()) {
            addRow(title + ", how many", known, [&](const std::vector<int>& people) {
                return fmt::to_string(distinctCount(itemsAt(variable.values, people)));
            });
            return;
        }
        addRow(title + ", n (%)", known, [](const auto&) { return std::string(); });
        for (int index = 0; index < std::ssize(classes); ++index) {
            addRow("\u00a0\u00a0\u00a0" + classes[index], known, [&](const std::vector<int>& people) {
                const auto count =
                    std::ranges::count_if(people, [&](int one) { return variable.values[one] == index; });
                return people.empty() ? decimalText(kUnknown, 0)
                                      : fmt::format("{} ({:.0f}%)", count, 100.0 * count / people.size());
            });
        }
    }

    const Variable& groups_;
    const std::vector<int>& persons_;
    Table& table_;
    PeopleByColumn everyone_;
    bool independent_ = true;
};

}  // namespace

Table comparisonTable(const Variable& groups, const std::vector<Variable>& variables, const std::vector<int>& persons,
                      int tests) {
    Texts titles = groups.isQuantity() ? Texts{"Everybody"} : groups.classTitles;
    titles.insert(titles.begin(), "Characteristic");
    titles.emplace_back("p");
    Table table = Table::titled(titles);
    ParticipantRows rows(groups, persons, table);
    for (const Variable& variable : variables) {
        rows.add(variable, tests);
    }
    return table;
}

}  // namespace cohortex
