#include "engine/store/project/project.h"

#include "engine/analysis/study/study.h"
#include "engine/core/numerics.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/store/migration/migration.h"

#include <QFile>
#include <algorithm>
#include <tuple>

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

/// The file has its name only once it is whole, so a crash leaves nothing that could be taken for the project.
void copyToNewFile(Database& source, const fs::path& path) {
    const fs::path unfinished = fs::path(path) += "-unfinished";
    const auto lock = lockProjectFile(path);
    removeProjectFile(unfinished);
    QFile file(unfinished);
    const auto require = [&](bool done) {
        if (!done) {
            throw Error("Cannot write {}: {}.", utf8(path), file.errorString().toStdString());
        }
    };
    try {
        require(file.open(QIODevice::WriteOnly | QIODevice::NewOnly));
        file.close();
        lockedCopy(source, unfinished);
        // The journal of a deleted project of this name would be rolled back into the new one.
        QFile::remove(fs::path(path) += "-journal");
        require(file.rename(path));
    } catch (const Error&) {
        removeProjectFile(unfinished);
        throw;
    }
}

/// A database is overwritten from within, so that its lock is heeded and a crash leaves the old contents.
Database copyToFile(Database& source, const fs::path& path) {
    if (std::error_code absent; fs::exists(path, absent)) {
        try {
            return lockedCopy(source, path);
        } catch (const DamagedFile&) {
            removeProjectFile(path);
        }
    }
    copyToNewFile(source, path);
    Database copy(path);
    copy.lock();
    return copy;
}

/// Cohorts, runs and models never change, so their addresses tell whether they are the same.
auto comparable(const Work& work) {
    const auto& [imported, subset, plan, runs, models, newcomers, methods, findings, keptFindings, triedFindings,
                 communities, figures, selectedSubject, exploration, robustness, armsSetAside, triedOn] = work;
    const auto& [grouped, selection, analysed] = subset;
    return std::tie(imported, grouped, selection, analysed, plan, runs, models, newcomers, methods, findings,
                    keptFindings, triedFindings, communities, figures, selectedSubject, exploration, robustness,
                    armsSetAside, triedOn);
}

template <typename Item>
std::vector<Item> missingFrom(const std::vector<Item>& others, std::vector<Item> items) {
    std::erase_if(items, [&](const Item& item) { return std::ranges::find(others, item) != others.end(); });
    return items;
}

FitKeys fitKeys(const std::vector<RunPtr>& runs) {
    FitKeys keys;
    for (const RunPtr& run : runs) {
        const StudyResult& study = *run->result;
        for (const MethodResult& entry : study.methods) {
            for (const OutcomePtr& outcome : entry.outcomes) {
                if (outcome) {
                    keys.insert(outcome->key);
                }
            }
        }
        // A result does not list its fits on shuffled labels.
        if (study.plan.permutations > 0 && run->cohort && study.numerics == currentNumerics()) {
            const StudyTasks listed = listTasks(*run->cohort, study.plan);
            for (const Task& task : listed.tasks) {
                keys.insert(task.key);
            }
        }
    }
    return keys;
}

void removeFitsOf(Database& database, const std::vector<RunPtr>& removed, const std::vector<RunPtr>& kept,
                  const FitKeys& reused) {
    const FitKeys needed = fitKeys(kept);
    for (const std::string& key : fitKeys(removed)) {
        if (!needed.contains(key) && !reused.contains(key)) {
            removeOutcome(database, key);
        }
    }
}

/// Has SQLite give free pages back with every commit. A file that was made without this is rewritten once.
void enableShrinking(Database& database) {
    try {
        if (firstInteger(database, "PRAGMA auto_vacuum") == 0) {
            database.query("PRAGMA auto_vacuum = FULL");
            database.query("VACUUM");
        }
    } catch (const Error&) {
        // With no room for the rewriting the file is still whole, and reuses its free pages.
        return;
    }
}

}  // namespace

bool isProjectFile(const fs::path& path) {
    return lowered(utf8(path.extension())) == kProjectEnding;
}

Project::Project() : database_({}) {
    enableShrinking(database_);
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

bool Project::hasOlderFormat() {
    const std::scoped_lock lock(mutex_);
    return firstInteger(database_, "PRAGMA user_version") < kStoredFormat;
}

WorkSummary Project::summary() {
    const std::scoped_lock lock(mutex_);
    return readSummary(database_);
}

Work Project::load(const Job& job) {
    std::unique_lock lock(mutex_);
    Work work;
    database_.transaction([&] {
        database_.checkIntegrity();
        work = readWork(database_, keys_, job);
        reused_ = readReusedFits(database_);
    });
    saved_ = work;
    lock.unlock();
    upgradeAnalyses(work, *this, upgraded_);
    return work;
}

void Project::save(const Work& work) {
    const std::scoped_lock lock(mutex_);
    if (saved_ && comparable(*saved_) == comparable(work)) {
        return;
    }
    const Work before = saved_.value_or(Work());
    if (!reused_.empty()) {
        for (const std::string& key : fitKeys(missingFrom(before.runs, work.runs))) {
            reusedChanged_ |= reused_.erase(key) > 0;
        }
    }
    const std::vector<RunPtr> removed = missingFrom(work.runs, before.runs);
    RowKeys keys;
    change([&] {
        keys = writeWork(database_, work, keys_);
        if (!removed.empty()) {
            removeFitsOf(database_, removed, work.runs, reused_);
        }
    });
    keys_ = std::move(keys);
    saved_ = work;
    if (!removed.empty() || !missingFrom(work.models, before.models).empty()) {
        enableShrinking(database_);
    }
}

void Project::saveAs(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    if (std::error_code absent; !fs::equivalent(path, database_.path(), absent)) {
        database_ = copyToFile(database_, path);
    }
}

OutcomePtr Project::find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    OutcomePtr outcome = readOutcome(database_, key);
    if (outcome && reused_.insert(key).second) {
        reusedChanged_ = true;
    }
    return outcome;
}

void Project::keep(const OutcomePtr& outcome) {
    keepAll({outcome}, {});
}

StoredAnalysisPtr Project::findAnalysis(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const StoredAnalysisPtr stored = readAnalysis(database_, key);
    return stored ? stored : upgraded_.findAnalysis(key);
}

void Project::keepAnalysis(const StoredAnalysisPtr& analysis) {
    keepAll({}, {analysis});
}

void Project::keepAll(const std::vector<OutcomePtr>& outcomes, const std::vector<StoredAnalysisPtr>& analyses) {
    const std::scoped_lock lock(mutex_);
    change([&] {
        for (const OutcomePtr& outcome : outcomes) {
            writeOutcome(database_, *outcome);
        }
        for (const StoredAnalysisPtr& analysis : analyses) {
            writeAnalysis(database_, *analysis);
        }
    });
}

void Project::copyAnalysesTo(ResultStore& store) {
    const std::scoped_lock lock(mutex_);
    for (const StoredAnalysisPtr& analysis : upgraded_.analyses()) {
        store.keepAnalysis(analysis);
    }
    for (const std::string& key : analysisKeys(database_)) {
        if (const StoredAnalysisPtr analysis = readAnalysis(database_, key)) {
            store.keepAnalysis(analysis);
        }
    }
}

void Project::change(const std::function<void()>& write) {
    database_.transaction([&] {
        upgradeTables(database_);
        write();
        if (reusedChanged_) {
            writeReusedFits(database_, reused_);
        }
    });
    reusedChanged_ = false;
}

}  // namespace cohortex
