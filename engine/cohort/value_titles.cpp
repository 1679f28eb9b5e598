#include "engine/cohort/value_titles.h"

#include "engine/cohort/columns.h"
#include "engine/core/text.h"

#include <algorithm>

namespace cohortex {
namespace {

/// ABIDE's legend has 1 for male and 2 for female. Other studies differ, so no other code is guessed.
bool hasAbideSexCodes(const Cohort& cohort) {
    return nameKey(cohort.recipe.source.sexColumn) == "sex" &&
           std::ranges::all_of(std::array{"SUB_ID", "SITE_ID", "DX_GROUP"},
                               [&](const char* name) { return std::ranges::count(cohort.columns, name) > 0; });
}

}  // namespace

std::string plainValue(const std::string& cell) {
    const std::size_t point = cell.find_first_not_of("-0123456789");
    const bool whole = point != std::string::npos && point > 0 && cell.substr(point) == ".0";
    return whole ? cell.substr(0, point) : cell;
}

std::string sexLetter(const std::string& cell) {
    const std::string key = valueKey(cell);
    return key == "m" || key == "male" ? "M" : key == "f" || key == "female" ? "F" : cell;
}

std::string shortSexTitle(const Cohort& cohort, const std::string& cell) {
    const auto code = parseNumber(cell);
    if (!code) {
        return sexLetter(cell);
    }
    if ((*code == 1 || *code == 2) && hasAbideSexCodes(cohort)) {
        return *code == 1 ? "M" : "F";
    }
    return "code " + plainValue(cell);
}

std::string sexTitle(const Cohort& cohort, const std::string& cell) {
    const std::string title = shortSexTitle(cohort, cell);
    return title == "M" ? "males" : title == "F" ? "females" : "people with sex " + title;
}

}  // namespace cohortex
