#include "engine/cohort/columns.h"
#include "engine/cohort/condition.h"
#include "engine/io/text/column_table.h"
#include "tests/fuzz/fuzz_input.h"

#include <algorithm>

void cohortex::test::fuzz(std::string_view input) {
    const ColumnTable table =
        readColumnTable(DelimitedText("input.csv", std::string(input)), input.size() % 2 == 0 ? "id" : "");
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        std::vector<std::string> values = unifiedSpellings(table.column(column));
        std::ranges::sort(values, naturalLess);
    }
    // The last line doubles as a --where.
    const RowTest condition(Condition::parse(std::string(input.substr(input.rfind('\n') + 1))), table.columns);
    for (const auto& row : table.rows) {
        condition.holds(row);
    }
}
