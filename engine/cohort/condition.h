#pragma once

#include <string>
#include <vector>

namespace cohortex {

/// What a subject's value in one column must be.
struct Condition {
    std::string column;
    /// Separated by commas: values, ranges such as "18:30" (ends included, either may be left out), or "*" for any.
    std::string values;
    bool negated = false;

    /// From COLUMN=VALUES or COLUMN!=VALUES. Throws UsageError.
    static Condition parse(const std::string& text);
    static Condition hasValue(std::string column) { return {std::move(column), "*"}; }

    std::string text() const { return column + (negated ? "!=" : "=") + values; }
    bool isRange() const;

    bool operator==(const Condition&) const = default;
};

/// A condition, ready for the rows of one table.
class RowTest {
public:
    /// Throws UsageError if the table has no such column.
    RowTest(const Condition& condition, const std::vector<std::string>& columns);

    bool holds(const std::vector<std::string>& row) const;

    /// Throws UsageError for a listed value that none of the rows has, which is most likely misspelt.
    void requireKnownValues(const std::vector<std::vector<std::string>>& rows) const;

private:
    Condition condition_;
    int column_;
    std::vector<std::string> keys_;
    std::vector<std::pair<double, double>> ranges_;
};

}  // namespace cohortex
