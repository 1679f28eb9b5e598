#pragma once

#include "engine/core/error.h"

#include <QLockFile>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;

namespace cohortex {

/// Another window or command holds the file.
class FileInUse : public Error {
public:
    using Error::Error;
};

/// The file is cut short or overwritten, or is no project at all.
class DamagedFile : public Error {
public:
    using Error::Error;
};

/// Also removes the journal and the lock that a crash may have left beside it.
void removeProjectFile(const std::filesystem::path& path);

/// Keeps other windows and commands from the project, which need not exist. Throws FileInUse.
std::unique_ptr<QLockFile> lockProjectFile(const std::filesystem::path& path);

/// A connection to the SQLite file of a project, whose failures are worded for the user. One thread at a time.
class Database {
public:
    /// The file must exist. An empty path gives a temporary database that vanishes with the connection.
    explicit Database(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }

    /// Runs one statement. It takes and gives bytes: the first column of every row.
    std::vector<std::string> query(const std::string& sql, const std::vector<std::string_view>& parameters = {});

    /// All of the work reaches the disk, or none of it.
    void transaction(const std::function<void()>& work);

    /// Keeps everyone else out until the connection or the process ends. Writes nothing to a file that has contents.
    void lock();

    bool readOnly() const;

    /// Throws DamagedFile if the pages and indices do not fit together.
    void checkIntegrity();

    /// Takes the contents of `source` in place of its own, in one transaction.
    void replaceWith(Database& source);

private:
    void check(int status) const;

    std::filesystem::path path_;
    std::unique_ptr<QLockFile> lockFile_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace cohortex
