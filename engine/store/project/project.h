#pragma once

#include "engine/store/project/work_tables.h"

#include <mutex>
#include <optional>

namespace cohortex {

constexpr std::string_view kProjectEnding = ".cohortex";

/// By its ending alone.
bool isProjectFile(const std::filesystem::path& path);

/// One SQLite file that holds a piece of work whole. Every change is one transaction, so a crash or a full disk leaves
/// the file as it was before the change or after it. Any thread may call any member.
class Project : public ResultStore {
public:
    enum class Access {
        Read,  ///< Shares the file with other readers.
        Write  ///< Keeps everyone else out. A protected file opens for reading instead; see writable().
    };

    /// An empty project in a temporary file, until saveAs().
    Project();

    /// Writes nothing. Throws FileInUse, DamagedFile, or Error if the file is from a newer version.
    Project(const std::filesystem::path& path, Access access);

    std::filesystem::path path() const;
    bool writable() const;

    /// Whether the next change will bring it to a format that the release which wrote it cannot open.
    bool hasOlderFormat();

    /// Quick, whatever the size of the cohort.
    WorkSummary summary();

    /// Throws DamagedFile unless the work's records match their checksums. Fits and analyses are read when asked for.
    Work load(const Job& job);

    /// Writes what is new since the last load() or save(), and nothing if nothing is. Removes what `work` no longer
    /// holds, with the fits that only the removed runs used.
    void save(const Work& work);

    /// Copies the project to `path`, in place of any file there, and goes on in the copy. After a failure it goes on
    /// where it was. Throws FileInUse if `path` is open elsewhere.
    void saveAs(const std::filesystem::path& path);

    OutcomePtr find(const std::string& key) override;
    void keep(const OutcomePtr& outcome) override;
    StoredAnalysisPtr findAnalysis(const std::string& key) override;
    void keepAnalysis(const StoredAnalysisPtr& analysis) override;
    void copyAnalysesTo(ResultStore& store);

    /// In one transaction.
    void keepAll(const std::vector<OutcomePtr>& outcomes, const std::vector<StoredAnalysisPtr>& analyses);

private:
    /// In one transaction, which first brings the tables of an older format up to date.
    void change(const std::function<void()>& write);

    mutable std::mutex mutex_;
    Database database_;
    RowKeys keys_;
    MemoryStore upgraded_;       ///< The analyses that an older format stored, under today's keys.
    std::optional<Work> saved_;  ///< As last loaded or saved.

    /// A fit that a study has found here must outlive the run that it came from, until that study is a run too.
    FitKeys reused_;
    bool reusedChanged_ = false;
};

}  // namespace cohortex
