#include "engine/store/project/live_project.h"

#include "engine/store/project/drafts.h"

#include <optional>
#include <ranges>
#include <utility>

namespace cohortex {
namespace {

void moveToDraft(Project& project) {
    const std::filesystem::path draft = newDraftFile();
    try {
        project.saveAs(draft);
    } catch (const Error&) {
        removeProjectFile(draft);
        throw;
    }
}

template <typename Pointer>
Pointer findWaiting(std::mutex& mutex, const std::map<std::string, Pointer>& waiting, const std::string& key) {
    const std::scoped_lock lock(mutex);
    const auto found = waiting.find(key);
    return found == waiting.end() ? nullptr : found->second;
}

template <typename Pointer>
std::vector<Pointer> allWaiting(const std::map<std::string, Pointer>& waiting) {
    const auto values = std::views::values(waiting);
    return {values.begin(), values.end()};
}

template <typename Pointer>
void forgetWritten(std::map<std::string, Pointer>& waiting, const std::vector<Pointer>& written) {
    for (const Pointer& item : written) {
        waiting.erase(item->key);
    }
}

}  // namespace

LiveProject::LiveProject(std::unique_ptr<Project> project) : project_(std::move(project)) {}

void LiveProject::setWork(Work work) {
    const std::scoped_lock lock(waitingMutex_);
    work_ = std::move(work);
    workChange_ = ++changes_;
}

void LiveProject::writeChanges() {
    if (!project_ || upToDate()) {
        return;
    }
    std::unique_lock lock(waitingMutex_);
    const std::optional<Work> work = workChange_ > savedChanges_ ? std::optional(work_) : std::nullopt;
    const std::vector<OutcomePtr> outcomes = allWaiting(outcomes_);
    const std::vector<StoredAnalysisPtr> analyses = allWaiting(analyses_);
    const long changes = changes_;
    lock.unlock();

    refused_ = true;
    if (project_->path().empty() || !project_->writable()) {
        moveToDraft(*project_);
    }
    if (work) {
        project_->save(*work);
    }
    // Looking at a page computes analyses, which is no reason to upgrade the project. They wait for a real change.
    if (!outcomes.empty() || (!analyses.empty() && !project_->hasOlderFormat())) {
        project_->keepAll(outcomes, analyses);
        lock.lock();
        forgetWritten(outcomes_, outcomes);
        forgetWritten(analyses_, analyses);
    }
    refused_ = false;
    savedChanges_ = changes;
}

void LiveProject::flush() {
    const std::scoped_lock lock(fileMutex_);
    writeChanges();
}

void LiveProject::saveAs(const std::filesystem::path& path) {
    const std::scoped_lock lock(fileMutex_);
    if (!project_) {
        throw Cancelled();
    }
    const std::filesystem::path former = project_->path();
    project_->saveAs(path);
    writeChanges();
    if (isDraft(former) && former != project_->path()) {
        removeProjectFile(former);
    }
}

void LiveProject::close() {
    const std::scoped_lock lock(fileMutex_);
    writeChanges();
    project_.reset();
}

void LiveProject::discard() {
    const std::scoped_lock lock(fileMutex_);
    if (project_) {
        const std::filesystem::path path = project_->path();
        project_.reset();
        if (isDraft(path)) {
            removeProjectFile(path);
        }
    }
}

OutcomePtr LiveProject::find(const std::string& key) {
    if (OutcomePtr waiting = findWaiting(waitingMutex_, outcomes_, key)) {
        return waiting;
    }
    const std::scoped_lock lock(fileMutex_);
    return project_ ? project_->find(key) : nullptr;
}

void LiveProject::keep(const OutcomePtr& outcome) {
    {
        const std::scoped_lock lock(waitingMutex_);
        outcomes_[outcome->key] = outcome;
        ++changes_;
    }
    gainedOutcomes_ = true;
    writeUnlessRefused();
}

StoredAnalysisPtr LiveProject::findAnalysis(const std::string& key) {
    if (StoredAnalysisPtr waiting = findWaiting(waitingMutex_, analyses_, key)) {
        return waiting;
    }
    const std::scoped_lock lock(fileMutex_);
    return project_ ? project_->findAnalysis(key) : nullptr;
}

void LiveProject::keepAnalysis(const StoredAnalysisPtr& analysis) {
    {
        const std::scoped_lock lock(waitingMutex_);
        analyses_[analysis->key] = analysis;
        ++changes_;
    }
    writeUnlessRefused();
}

/// One job writes for all, so that the others go on computing and what they finish meanwhile shares a transaction.
void LiveProject::writeUnlessRefused() {
    std::unique_lock lock(waitingMutex_);
    if (std::exchange(writing_, true)) {
        return;
    }
    for (bool written = true; written && !upToDate();) {
        lock.unlock();
        written = tryToWrite();
        lock.lock();
    }
    writing_ = false;
}

bool LiveProject::tryToWrite() {
    const std::scoped_lock lock(fileMutex_);
    if (refused_ || !project_) {
        return false;
    }
    try {
        writeChanges();
    } catch (const std::exception&) {
        // A full disk must not end the study. The next flush() tries again, and tells the user.
        return false;
    }
    return true;
}

}  // namespace cohortex
