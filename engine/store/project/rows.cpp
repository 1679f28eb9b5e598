#include "engine/store/project/rows.h"

namespace cohortex {
namespace {

std::string pieceKey(const std::string& key, std::size_t piece) {
    return piece == 0 ? key : fmt::format("{}#{}", key, piece);
}

}  // namespace

void putRow(Database& database, const char* table, const std::string& key, std::string_view bytes) {
    removeRow(database, table, key);
    for (std::size_t start = 0; start < bytes.size(); start += kRowBytes) {
        database.query(fmt::format("INSERT INTO {} VALUES (CAST(? AS TEXT), ?)", table),
                       {pieceKey(key, start / kRowBytes), bytes.substr(start, kRowBytes)});
    }
}

std::optional<std::string> findRow(Database& database, const char* table, const std::string& key) {
    std::string bytes;
    for (std::size_t piece = 0; bytes.size() == piece * kRowBytes; ++piece) {
        for (const std::string& row : database.query(
                 fmt::format("SELECT record FROM {} WHERE key = CAST(? AS TEXT)", table), {pieceKey(key, piece)})) {
            bytes += row;
        }
    }
    return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
}

void removeRow(Database& database, const char* table, const std::string& key) {
    // '$' follows '#', and no key holds a character that comes before it.
    database.query(fmt::format("DELETE FROM {} WHERE key >= CAST(? AS TEXT) AND key < CAST(? AS TEXT)", table),
                   {key, key + '$'});
}

Texts keysIn(Database& database, const char* table) {
    return database.query(fmt::format("SELECT key FROM {} WHERE instr(key, '#') = 0", table));
}

void trimTable(Database& database, const char* table, std::size_t bytes) {
    const std::string size = fmt::format("SELECT coalesce(sum(length(record)), 0) FROM {}", table);
    const Texts keys =
        database.query(fmt::format("SELECT key FROM {} WHERE instr(key, '#') = 0 ORDER BY rowid", table));
    for (std::size_t oldest = 0; oldest + 1 < keys.size() && std::stoull(database.query(size).at(0)) > bytes;
         ++oldest) {
        removeRow(database, table, keys[oldest]);
    }
}

}  // namespace cohortex
