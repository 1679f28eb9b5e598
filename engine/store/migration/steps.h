#pragma once

#include "engine/store/migration/migration.h"

// Each step takes a record to the next format.
namespace cohortex {

void upgradeFrom1(Stored kind, Record& record, const CohortRows& cohorts);
void upgradeFrom2(Stored kind, Record& record);
void upgradeModelFrom2(Record& model);

inline Record& childOf(Record& record, const std::string& name) {
    return const_cast<Record&>(record.child(name));
}

/// Calls `visit` on the record and all below it, the children first.
void forEachRecord(Record& record, const std::function<void(Record&)>& visit);

/// Removes a field, and gives its value.
template <typename Type>
Type takeField(Record& record, const std::string& name) {
    Type value = record.get<Type>(name);
    record.fields.erase(name);
    return value;
}

/// Format 2 marked a scanner's number as a class by a prefix.
std::string withoutScannerMark(const std::string& name);

}  // namespace cohortex
