#include "engine/store/project/project.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/store/migration.h"

#include <QFile>

namespace cohortex {
namespace {

namespace fs = std::filesystem;

constexpr int kProjectApplicationId = 0x43525458;  // "CRTX"

int firstInteger(Database& database, const std::string& sql) {
    return std::stoi(database.query(sql).at(0));
}

void checkIsProject(Database& database) {
    const std::string name = utf8(database.path());
    if (firstInteger(database, "PRAGMA application_id") != kProjectApplicationId) {
        throw DamagedFile("{} is not a Cohortex project. It was left as it is.", name);
    }
    if (const int version = firstInteger(database, "PRAGMA user_version"); version > kStoredFormat) {
        throw Error("{} was saved by a newer Cohortex: its format is {}, and this one reads up to {}. It was left as "
                    "it is; update Cohortex to open it.",
                    name, version, kStoredFormat);
    }
}

Database lockedCopy(Database& source, const fs::path& path) {
    Database copy(path);
    copy.lock();
    copy.replaceWith(source);
    return copy;
}

Database copyToNewFile(Database& source, const fs::path& path) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly)) {
        throw Error("Cannot write {}: {}.", utf8(path), file.errorString().toStdString());
    }
    file.close();
    try {
        return lockedCopy(source, path);
    } catch (const Error&) {
        removeProjectFile(path);
        throw;
    }
}

/// A database is overwritten from within, so that its lock is heeded and a crash leaves the old contents.
Database copyOverFile(Database& source, const fs::path& path) {
    try {
        return lockedCopy(source, path);
    } catch (const DamagedFile&) {
        removeProjectFile(path);
        return copyToNewFile(source, path);
    }
}

}  // namespace

bool isProjectFile(const fs::path& path) {
    return lowered(utf8(path.extension())) == kProjectEnding;
}

Project::Project() : database_({}) {
    database_.query(fmt::format("PRAGMA application_id = {}", kProjectApplicationId));
    database_.query(fmt::format("PRAGMA user_version = {}", kStoredFormat));
    createTables(database_);
}

Project::Project(const fs::path& path, Access access) : database_(path) {
    checkIsProject(database_);
    if (access == Access::Write && !database_.readOnly()) {
        database_.lock();
    } else {
        database_.query("PRAGMA query_only = ON");
    }
}

fs::path Project::path() const {
    const std::scoped_lock lock(mutex_);
    return database_.path();
}

bool Project::writable() const {
    const std::scoped_lock lock(mutex_);
    return !database_.readOnly();
}

WorkSummary Project::summary() {
    const std::scoped_lock lock(mutex_);
    return readSummary(database_);
}

Work Project::load(const Job& job) {
    const std::scoped_lock lock(mutex_);
    Work work;
    database_.transaction([&] {
        database_.checkIntegrity();
        work = readWork(database_, keys_, job);
    });
    return work;
}

void Project::save(const Work& work) {
    const std::scoped_lock lock(mutex_);
    RowKeys keys;
    change([&] { keys = writeWork(database_, work, keys_); });
    keys_ = std::move(keys);
}

void Project::saveAs(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    if (std::error_code absent; !fs::equivalent(path, database_.path(), absent)) {
        database_ = fs::exists(path, absent) ? copyOverFile(database_, path) : copyToNewFile(database_, path);
    }
}

OutcomePtr Project::find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return readOutcome(database_, key);
}

void Project::keep(const OutcomePtr& outcome) {
    const std::scoped_lock lock(mutex_);
    change([&] { writeOutcome(database_, *outcome); });
}

StoredAnalysisPtr Project::findAnalysis(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    return readAnalysis(database_, key);
}

void Project::keepAnalysis(const StoredAnalysisPtr& analysis) {
    const std::scoped_lock lock(mutex_);
    change([&] { writeAnalysis(database_, *analysis); });
}

void Project::copyAnalysesTo(ResultStore& store) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& key : analysisKeys(database_)) {
        store.keepAnalysis(readAnalysis(database_, key));
    }
}

void Project::change(const std::function<void()>& write) {
    database_.transaction([&] {
        upgradeTables(database_);
        write();
    });
}

}  // namespace cohortex
