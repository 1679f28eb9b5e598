#pragma once

#include "engine/core/record.h"
#include "engine/store/project/database.h"

#include <optional>

namespace cohortex {

// Every table of a project maps a key to bytes. SQLite takes at most 1 GB in a row, so longer contents go on in the
// rows KEY#1, KEY#2 and so on.

constexpr std::size_t kRowBytes = 16 << 20;

void putRow(Database& database, const char* table, const std::string& key, std::string_view bytes);
std::optional<std::string> findRow(Database& database, const char* table, const std::string& key);
void removeRow(Database& database, const char* table, const std::string& key);
Texts keysIn(Database& database, const char* table);

/// Removes the rows that were written first, until the table holds at most `bytes` or a single key.
void trimTable(Database& database, const char* table, std::size_t bytes);

}  // namespace cohortex
