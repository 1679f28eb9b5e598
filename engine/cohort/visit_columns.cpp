#include "engine/cohort/visit_columns.h"

#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visit_times.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/text.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

namespace cohortex {
namespace {

std::string numberCell(double value) {
    return std::isnan(value) ? "" : fmt::format("{:.10g}", value);
}

std::optional<int> exactColumn(const Texts& columns, const std::string& name) {
    const auto found = std::ranges::find(columns, name);
    return found == columns.end() ? std::nullopt : std::optional<int>(found - columns.begin());
}

/// Dates become days, and codes for a missing value NaN.
std::vector<double> visitNumbers(const Texts& cells) {
    if (kindOfCells(cells) == ColumnKind::Dates) {
        return convertAll(cells, [](const std::string& cell) { return dayOfDate(cell).value_or(kUnknown); });
    }
    std::vector<double> values =
        convertAll(cells, [](const std::string& cell) { return cellNumber(cell).value_or(kUnknown); });
    blankCodes(values);
    return values;
}

std::string courseOf(Texts cells) {
    std::erase(cells, "");
    const auto repeats = std::ranges::unique(cells, {}, valueKey);
    cells.erase(repeats.begin(), repeats.end());
    return fmt::to_string(fmt::join(cells, " to "));
}

double slopeOf(const std::vector<double>& times, const std::vector<double>& values) {
    const std::vector<int> known = indicesWhere(std::ssize(values), [&](int one) { return !std::isnan(values[one]); });
    if (known.size() < 2) {
        return kUnknown;
    }
    Eigen::ArrayXd x = Eigen::ArrayXd::Map(times.data(), std::ssize(times))(known);
    x -= x.mean();
    return (x * Eigen::ArrayXd::Map(values.data(), std::ssize(values))(known)).sum() / x.square().sum();
}

/// The first and the last of the visits at which many have a value. A screening may lack the score, and a few people
/// may have come once more. `values` has each person's visits in turn.
std::pair<int, int> endsOfChange(const std::vector<double>& values, int visits) {
    std::vector<int> counts(visits);
    for (int cell = 0; cell < std::ssize(values); ++cell) {
        counts[cell % visits] += std::isnan(values[cell]) ? 0 : 1;
    }
    const auto usual = indicesWhere(visits, [&](int visit) { return 4 * counts[visit] >= std::ranges::max(counts); });
    return usual.size() > 1 ? std::pair(usual.front(), usual.back()) : std::pair(0, visits - 1);
}

/// `cells` has a person's cell at each visit, one person after another.
void addSpreadColumns(Texts& columns, std::vector<Subject>& rows, const std::vector<std::vector<int>>& people,
                      const Texts& visits, const std::string& name, const Texts& cells) {
    const ColumnKind kind = kindOfCells(cells);
    const bool numbers = kind != ColumnKind::Classes;
    const bool classes = kind == ColumnKind::Classes || kind == ColumnKind::Codes;
    append(columns, convertAll(visits, [&](const std::string& visit) { return fmt::format("{}@{}", name, visit); }));
    append(columns, Texts(numbers ? 1 : 0, name + kChangeEnding));
    append(columns, Texts(classes ? 1 : 0, name + kCourseEnding));
    const std::vector<double> values = visitNumbers(cells);
    const auto [from, to] = endsOfChange(values, static_cast<int>(visits.size()));
    for (std::ptrdiff_t first = 0; const std::vector<int>& own : people) {
        const std::ptrdiff_t end = first + std::ssize(visits);
        Texts added(cells.begin() + first, cells.begin() + end);
        const std::string course = courseOf(added);
        append(added, Texts(numbers ? 1 : 0, numberCell(values[first + to] - values[first + from])));
        append(added, Texts(classes ? 1 : 0, course));
        for (const int row : own) {
            append(rows[row].attributes, added);
        }
        first = end;
    }
}

/// As a scan's own name is.
bool differsInEveryRow(Texts cells) {
    std::erase(cells, "");
    return kindOfCells(cells) == ColumnKind::Classes && distinctCount(cells) == std::ssize(cells);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> stemsAndVisits(const std::string& column) {
    static const QRegularExpression gap(R"([_ .-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}{3})(?=\d+$))");
    const QString name = QString::fromStdString(column);
    std::vector<std::pair<std::string, std::string>> ways;
    for (const auto& match : gap.globalMatch(name)) {
        const std::string before = name.left(match.capturedStart()).toStdString();
        const std::string after = name.mid(match.capturedEnd()).toStdString();
        if (!before.empty() && !after.empty()) {
            ways.insert(ways.end(), {{before, after}, {after, before}});
        }
    }
    return ways;
}

bool isChangeOfClass(const std::string& course) {
    return course.find(" to ") != std::string::npos;
}

bool isVisitColumn(const Cohort& cohort, const std::string& name) {
    const std::size_t mark = name.rfind('@');
    return mark != std::string::npos && contains(cohort.columns, name.substr(0, mark));
}

std::string changingColumn(const Cohort& cohort, const std::string& name, bool asClasses) {
    const std::optional<int> column = analysesChange(cohort) ? findColumn(cohort.columns, name) : std::nullopt;
    // Everybody ages, so "age" stays the age at the first visit.
    if (!column || covariateRole(cohort, *column) == Role::Age) {
        return name;
    }
    const std::string change = cohort.columns[*column] + kChangeEnding;
    std::string course = cohort.columns[*column] + kCourseEnding;
    if (contains(cohort.columns, course) && (asClasses || !contains(cohort.columns, change))) {
        return course;
    }
    return contains(cohort.columns, change) ? change : name;
}

void requireOrderOfChange(const Cohort& cohort, const std::string& name) {
    const std::optional<int> column = findColumn(cohort.columns, name);
    const std::string own = column ? cohort.columns[*column] : "";
    if (own.ends_with(kChangeEnding) && isVisitColumn(cohort, own) && !analysesChange(cohort)) {
        const Texts visits = visitsOfColumn(cohort.columns, own.substr(0, own.rfind('@')));
        if (std::ranges::is_permutation(visits, visitNames(cohort))) {
            requireKnownOrder(cohort.recipe.source, visits);
        }
    }
}

Texts visitsOfColumn(const Texts& columns, const std::string& name) {
    const std::string start = name + '@';
    Texts visits;
    for (const std::string& column : columns) {
        if (column.starts_with(start) && !column.ends_with(kChangeEnding) && !column.ends_with(kCourseEnding)) {
            visits.push_back(column.substr(name.size() + 1));
        }
    }
    return visits;
}

std::string cellOfRuns(Texts cells) {
    std::erase(cells, "");
    if (distinctCount(convertAll(cells, valueKey)) == 1) {
        return cells.front();
    }
    return numberCell(meanAndDeviation(convertAll(cells, [](const auto& cell) {
                          return parseNumber(cell).value_or(kUnknown);
                      })).mean);
}

bool onlyTellsVisit(const std::vector<Subject>& rows, int column) {
    std::map<VisitId, std::string> values;
    for (const Subject& row : rows) {
        const std::string& cell = row.attributes[column];
        if (!cell.empty() && values.try_emplace(row.identity.visit, cell).first->second != cell) {
            return false;
        }
    }
    std::set<std::string> different;
    for (const auto& [visit, cell] : values) {
        different.insert(cell);
    }
    return different.size() > 1;
}

bool holdsMarks(const std::string& column, const std::vector<Texts>& written) {
    Texts values;
    std::ranges::for_each(written, [&](const Texts& cells) { append(values, cells); });
    const auto people = std::ranges::count(written, false, &Texts::empty);
    return distinctCount(values) < 2 || 4 * people <= std::ssize(written) ||
           (5 * people < 4 * std::ssize(written) && describesScan(column));
}

void shareSteadyCells(const Texts& columns, std::vector<Subject>& rows) {
    auto people = groupedBy(indicesBelow(std::ssize(rows)), [&](int row) { return rows[row].person(); });
    std::erase_if(people, [](const std::vector<int>& own) { return own.size() < 2; });
    for (std::size_t column = 0; !people.empty() && column < columns.size(); ++column) {
        const std::vector<Texts> written = convertAll(people, [&](const std::vector<int>& own) {
            Texts cells = convertAll(own, [&](int row) { return rows[row].attributes[column]; });
            std::erase(cells, "");
            return cells;
        });
        const auto varies = [](const Texts& cells) {
            return distinctCount(cells) > 1 && distinctCount(convertAll(cells, valueKey)) > 1;
        };
        if (holdsMarks(columns[column], written) || std::ranges::any_of(written, varies)) {
            continue;
        }
        for (std::size_t person = 0; person < people.size(); ++person) {
            for (const int row : people[person]) {
                if (std::string& cell = rows[row].attributes[column]; cell.empty() && !written[person].empty()) {
                    cell = written[person].front();
                }
            }
        }
    }
}

void spreadOverVisits(Texts& columns, std::vector<Subject>& rows, const Texts& visits) {
    shareSteadyCells(columns, rows);
    const auto people = groupedBy(indicesBelow(std::ssize(rows)), [&](int row) { return rows[row].person(); });
    const auto cellsOfRows = [&](const std::vector<int>& some, int column) {
        return convertAll(some, [&](int row) { return rows[row].attributes[column]; });
    };
    for (const int column : indicesBelow(std::ssize(columns))) {
        const std::string name = columns[column];
        if (name.empty() || name.find('@') != std::string::npos || !visitsOfColumn(columns, name).empty() ||
            onlyTellsVisit(rows, column)) {
            continue;
        }
        Texts cells;
        bool varies = false;
        for (const std::vector<int>& own : people) {
            std::set<std::string> values;
            for (const std::string& visit : visits) {
                std::vector<int> runs = own;
                std::erase_if(runs, [&](int row) { return rows[row].identity.visit.name != visit; });
                if (!cells.emplace_back(cellOfRuns(cellsOfRows(runs, column))).empty()) {
                    values.insert(valueKey(cells.back()));
                }
            }
            varies = varies || values.size() > 1;
        }
        if (varies && !differsInEveryRow(cells)) {
            addSpreadColumns(columns, rows, people, visits, name, cells);
        }
    }
}

void takeChangesOver(Cohort& cohort, const Texts& names, const std::vector<std::vector<VisitScan>>& visits) {
    for (const std::string& name : cohort.columns) {
        const auto change = exactColumn(cohort.columns, name + kChangeEnding);
        const auto course = exactColumn(cohort.columns, name + kCourseEnding);
        if (!change && !course) {
            continue;
        }
        const auto columns = convertAll(names, [&](const std::string& visit) {
            return exactColumn(cohort.columns, fmt::format("{}@{}", name, visit));
        });
        Texts cells;
        for (int person = 0; person < cohort.size(); ++person) {
            for (const VisitScan& visit : visits[person]) {
                cells.push_back(columns[visit.visit] ? cohort.subjects[person].attributes[*columns[visit.visit]] : "");
            }
        }
        const std::vector<double> values = visitNumbers(cells);
        for (std::ptrdiff_t person = 0, first = 0; person < cohort.size(); ++person) {
            const std::ptrdiff_t end = first + std::ssize(visits[person]);
            Texts& own = cohort.subjects[person].attributes;
            if (change) {
                own[*change] = numberCell(slopeOf(convertAll(visits[person], &VisitScan::time),
                                                  {values.begin() + first, values.begin() + end}));
            }
            // Somebody who missed a visit is still counted under their arm.
            if (course && first < end) {
                own[*course] = courseOf({cells.begin() + first, cells.begin() + end});
            }
            first = end;
        }
    }
}

}  // namespace cohortex
