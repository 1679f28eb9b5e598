#include "engine/cohort/column_titles.h"

#include "engine/cohort/visit_columns.h"
#include "engine/core/lists.h"
#include "engine/core/text.h"

namespace cohortex {

std::string columnTitle(const std::string& name) {
    const std::size_t mark = name.rfind('@');
    if (mark == std::string::npos || mark == 0 || mark + 1 == name.size()) {
        return name;
    }
    const std::string column = name.substr(0, mark);
    if (name.ends_with(kChangeEnding)) {
        return "change in " + column;
    }
    return name.ends_with(kCourseEnding) ? "course of " + column : column + " at " + name.substr(mark + 1);
}

std::string quotedColumn(const std::string& name) {
    const std::string title = columnTitle(name);
    return title == name ? fmt::format("'{}'", name) : title;
}

std::string spokenColumns(const Texts& names) {
    return spokenList(convertAll(names, columnTitle));
}

}  // namespace cohortex
