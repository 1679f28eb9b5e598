#include "engine/cohort/condition.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace cohortex {
namespace {

std::optional<double> numberOrDay(const std::string& text) {
    const auto number = parseNumber(text);
    return number ? number : dayOfDate(text);
}

std::optional<std::pair<double, double>> parseRange(const std::string& text) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<std::string> ends = splitText(text, ':');
    if (ends.size() != 2) {
        return std::nullopt;
    }
    const auto low = ends[0].empty() ? -infinity : numberOrDay(ends[0]);
    const auto high = ends[1].empty() ? infinity : numberOrDay(ends[1]);
    return low && high ? std::optional(std::pair(*low, *high)) : std::nullopt;
}

}  // namespace

Condition Condition::parse(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals == 0) {
        throw UsageError("--where takes COLUMN=VALUES, such as SITE=NYU or AGE=18:30, not '{}'.", text);
    }
    const bool negated = text[equals - 1] == '!';
    return {text.substr(0, equals - (negated ? 1 : 0)), text.substr(equals + 1), negated};
}

bool Condition::isRange() const {
    return parseRange(values).has_value();
}

RowTest::RowTest(const Condition& condition, const std::vector<std::string>& columns)
    : condition_(condition), column_(requireColumn(columns, condition.column)) {
    keys_.push_back(valueKey(condition.values));  // A value may itself hold a comma.
    for (const std::string& value : splitText(condition.values, ',')) {
        keys_.push_back(valueKey(value));
        if (const auto range = parseRange(value)) {
            ranges_.push_back(*range);
        }
    }
}

bool RowTest::holds(const std::vector<std::string>& row) const {
    const std::string key = valueKey(row[column_]);
    const double number = ranges_.empty() ? 0 : numberOrDay(key).value_or(std::nan(""));
    const bool listed =
        std::ranges::any_of(keys_,
                            [&](const std::string& one) { return one == key || (one == "*" && !key.empty()); }) ||
        std::ranges::any_of(ranges_,
                            [&](const auto& range) { return number >= range.first && number <= range.second; });
    return listed != condition_.negated;
}

void RowTest::requireKnownValues(const std::vector<std::vector<std::string>>& rows) const {
    std::set<std::string> cells;
    std::set<std::string> known = {"", "*"};
    for (const auto& row : rows) {
        if (!row[column_].empty() && cells.insert(row[column_]).second) {
            known.insert(valueKey(row[column_]));
        }
    }
    if (known.contains(keys_.front())) {
        return;
    }
    for (const std::string& value : splitText(condition_.values, ',')) {
        if (parseRange(value) && !cells.empty() &&
            std::ranges::none_of(cells, [](const std::string& cell) { return numberOrDay(cell).has_value(); })) {
            throw UsageError("The column '{}' holds '{}', and a range takes numbers, or dates written as 2021-03-31.",
                             condition_.column, *cells.begin());
        }
        if (!known.contains(valueKey(value)) && !parseRange(value)) {
            throw UsageError("No row has '{}' in the column '{}'. Its values are: {}.", value, condition_.column,
                             cells.empty() ? "none" : shortList({cells.begin(), cells.end()}, 20));
        }
    }
}

}  // namespace cohortex
