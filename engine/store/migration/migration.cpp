#include "engine/store/migration/migration.h"

#include "engine/store/migration/steps.h"
#include "engine/store/project/database.h"

namespace cohortex {

Record withFormat(Record record) {
    record.fields["format"] = double{kStoredFormat};
    return record;
}

Record upgraded(Stored kind, Record record, const CohortRows& cohorts) {
    const double format = record.getOr("format", 1.0);
    if (format > kStoredFormat) {
        throw Error("It was saved by a newer Cohortex, in format {}; this one reads up to format {}. Update Cohortex "
                    "to open it.",
                    format, kStoredFormat);
    }
    if (format < 2) {
        upgradeFrom1(kind, record, cohorts);
    }
    if (format < 3) {
        upgradeFrom2(kind, record);
    }
    return withFormat(std::move(record));
}

void forEachRecord(Record& record, const std::function<void(Record&)>& visit) {
    for (auto& [name, value] : record.fields) {
        if (auto* children = std::get_if<Records>(&value)) {
            std::ranges::for_each(*children, [&](Record& child) { forEachRecord(child, visit); });
        }
    }
    visit(record);
}

void upgradeTables(Database& database) {
    if (std::stoi(database.query("PRAGMA user_version").at(0)) < kStoredFormat) {
        database.query("CREATE TABLE IF NOT EXISTS analyses (key TEXT PRIMARY KEY NOT NULL, record BLOB NOT NULL)");
        database.query(fmt::format("PRAGMA user_version = {}", kStoredFormat));
    }
}

}  // namespace cohortex
