#include "engine/store/project/database.h"

#include "engine/core/platform.h"
#include "engine/io/lock_file.h"

#include <QFile>
#include <cerrno>
#include <sqlite3.h>

namespace cohortex {
namespace {

/// Long enough for another window's glance at the file, and short enough to refuse promptly.
constexpr int kLockWaitMilliseconds = 200;

std::filesystem::path lockPath(const std::filesystem::path& project) {
    std::error_code unreachable;
    return std::filesystem::weakly_canonical(project, unreachable) += "-lock";
}

/// Call it straight after the failure: SQLite reports "no locks available" as a busy file, and only errno differs.
bool lacksLocks(sqlite3* connection, int status) {
    if (status == SQLITE_BUSY) {
        return errno == ENOLCK;
    }
    if (status != SQLITE_IOERR) {
        return false;
    }
    const int cause = sqlite3_extended_errcode(connection);
    return cause == SQLITE_IOERR_LOCK || cause == SQLITE_IOERR_RDLOCK || cause == SQLITE_IOERR_UNLOCK ||
           cause == SQLITE_IOERR_CHECKRESERVEDLOCK;
}

}  // namespace

void removeProjectFile(const std::filesystem::path& path) {
    for (const auto& file : {path, std::filesystem::path(path) += "-journal", lockPath(path)}) {
        QFile::remove(file);
    }
}

// POSIX drops SQLite's own lock as soon as any code of the process, even a file dialog, opens and closes the file.
std::unique_ptr<QLockFile> lockProjectFile(const std::filesystem::path& path) {
    auto file = takeLock(lockPath(path));
    if (!file) {
        throw FileInUse("{} is open in another window or command. Close it there first. If that was on another "
                        "computer and has crashed, delete {}.",
                        utf8(path), utf8(lockPath(path).filename()));
    }
    return file;
}

Database::Database(std::filesystem::path path) : path_(std::move(path)), connection_(nullptr, sqlite3_close_v2) {
    if (!path_.empty() && QFile::exists(lockPath(path_))) {
        lockProjectFile(path_);
    }
    // An absolute path cannot be taken for one of SQLite's special names. Opening for writing lets even a reader roll
    // back what a crash left half done; SQLite falls back to reading if the file is protected.
    const std::string name = path_.empty() ? "" : utf8(std::filesystem::absolute(path_));
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, kLockWaitMilliseconds);

    // Projects come from other people, so nothing in the file may run as code.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(connection, feature, 0, nullptr);
    }
    // They also go to other people, so what was removed must be gone.
    query("PRAGMA secure_delete = ON");
}

std::vector<std::string> Database::query(const std::string& sql, const std::vector<std::string_view>& parameters) {
    errno = 0;
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int index = 0; index < std::ssize(parameters); ++index) {
        const std::string_view bytes = parameters[index];
        check(sqlite3_bind_blob64(statement, index + 1, bytes.data(), bytes.size(), SQLITE_STATIC));
    }
    std::vector<std::string> column;
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, 0));
        column.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, 0));
    }
    check(status);
    return column;
}

void Database::transaction(const std::function<void()>& work) {
    query("BEGIN");
    try {
        work();
        query("COMMIT");
    } catch (...) {
        // On a full disk SQLite may have rolled back already, so this can fail harmlessly.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::lock() {
    lockFile_ = lockProjectFile(path_);
    query("PRAGMA locking_mode = EXCLUSIVE");
    query("PRAGMA synchronous = FULL");
    // A locked connection reuses its journal, which would otherwise keep the size and data of the largest change.
    query("PRAGMA journal_size_limit = 0");
    query("BEGIN EXCLUSIVE");
    query("COMMIT");
}

bool Database::readOnly() const {
    return sqlite3_db_readonly(connection_.get(), "main") == 1;
}

void Database::checkIntegrity() {
    if (query("PRAGMA integrity_check(1)") != std::vector<std::string>{"ok"}) {
        check(SQLITE_CORRUPT);
    }
}

void Database::replaceWith(Database& source) {
    sqlite3_backup* backup = sqlite3_backup_init(connection_.get(), "main", source.connection_.get(), "main");
    if (backup == nullptr) {
        check(sqlite3_errcode(connection_.get()));
    }
    const int copied = sqlite3_backup_step(backup, -1);
    const int finished = sqlite3_backup_finish(backup);
    check(copied);
    check(finished);
}

void Database::check(int status) const {
    const bool lockless = lacksLocks(connection_.get(), status);
    const std::string name = path_.empty() ? "the temporary project" : utf8(path_);
    if (lockless) {
        throw Error("Cannot use {}: its file system does not support locks, as on some network drives. Keep the "
                    "project on a local disk.",
                    name);
    }
    // The upper bits of an extended code only refine the cause.
    switch (status & 0xff) {
    case SQLITE_OK:
    case SQLITE_DONE:
        return;
    case SQLITE_BUSY:
        throw FileInUse("{} is open in another window or command. Close it there first.", name);
    case SQLITE_NOTADB:
        throw DamagedFile("{} is not a Cohortex project, or its beginning is damaged. It was left as it is.", name);
    case SQLITE_ERROR:  // A table is missing.
    case SQLITE_CORRUPT:
        throw DamagedFile("{} is damaged, as by a copy that broke off. It was left as it is; use another copy.", name);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        throw Error("Cannot use {}: the disk is full or failing. What was saved before is intact.", name);
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        throw Error("Cannot use {}: it is missing, or it or its folder is protected.", name);
    default:
        throw Error("Cannot use {}: {}.", name, sqlite3_errstr(status));
    }
}

}  // namespace cohortex
