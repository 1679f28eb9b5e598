#pragma once

#include "engine/store/project/project.h"

#include <atomic>
#include <map>
#include <mutex>

namespace cohortex {

/// The project behind a window. Until it has a name it is saved as a draft, and what a full disk refuses waits in
/// memory for the next flush(). The first four members never wait for the disk; call the others on a worker thread.
class LiveProject : public ResultStore {
public:
    /// Takes a project that has been loaded, or a new one. One that cannot be written goes on as a draft.
    explicit LiveProject(std::unique_ptr<Project> project = std::make_unique<Project>());

    /// What the next flush() is to save.
    void setWork(Work work);

    bool upToDate() const { return savedChanges_ == changes_; }

    /// Whether a fit has finished since the project was opened.
    bool gainedOutcomes() const { return gainedOutcomes_; }

    void flush();
    void saveAs(const std::filesystem::path& path);

    /// Saves and releases the file. After a failure it stays open.
    void close();

    /// Releases the file without saving, and removes it if it is a draft.
    void discard();

    OutcomePtr find(const std::string& key) override;
    void keep(const OutcomePtr& outcome) override;

    StoredAnalysisPtr findAnalysis(const std::string& key) override;
    void keepAnalysis(const StoredAnalysisPtr& analysis) override;

private:
    void writeChanges();
    void writeUnlessRefused();
    bool tryToWrite();

    /// Guards what waits to be written. It is never held while the disk is used.
    std::mutex waitingMutex_;
    Work work_;
    std::map<std::string, OutcomePtr> outcomes_;
    std::map<std::string, StoredAnalysisPtr> analyses_;
    bool writing_ = false;  ///< A job is in writeUnlessRefused(), and will write what others add meanwhile.
    long workChange_ = 0;   ///< The value of changes_ that came with work_.

    std::atomic<long> changes_ = 0;
    std::atomic<long> savedChanges_ = 0;
    std::atomic<bool> gainedOutcomes_ = false;

    std::mutex fileMutex_;
    std::unique_ptr<Project> project_;  ///< Null once released; jobs that are winding down may still call.
    bool refused_ = false;              ///< The last write failed.
};

}  // namespace cohortex
