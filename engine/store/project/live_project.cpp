#include "engine/store/project/live_project.h"

#include "engine/store/project/drafts.h"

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

}  // namespace

LiveProject::LiveProject(std::unique_ptr<Project> project) : project_(std::move(project)) {}

void LiveProject::setWork(Work work) {
    const std::scoped_lock lock(workMutex_);
    work_ = std::move(work);
    ++changes_;
}

void LiveProject::writeChanges() {
    if (!project_ || upToDate()) {
        return;
    }
    std::unique_lock lock(workMutex_);
    const Work work = work_;
    const long changes = changes_;
    lock.unlock();

    refused_ = true;
    if (project_->path().empty() || !project_->writable()) {
        moveToDraft(*project_);
    }
    project_->save(work);
    unsaved_.moveTo(*project_);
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
    const std::scoped_lock lock(fileMutex_);
    const OutcomePtr waiting = unsaved_.find(key);
    return waiting || !project_ ? waiting : project_->find(key);
}

void LiveProject::keep(const OutcomePtr& outcome) {
    const std::scoped_lock lock(fileMutex_);
    unsaved_.keep(outcome);
    gainedOutcomes_ = true;
    writeUnlessRefused();
}

StoredAnalysisPtr LiveProject::findAnalysis(const std::string& key) {
    const std::scoped_lock lock(fileMutex_);
    const StoredAnalysisPtr waiting = unsaved_.findAnalysis(key);
    return waiting || !project_ ? waiting : project_->findAnalysis(key);
}

void LiveProject::keepAnalysis(const StoredAnalysisPtr& analysis) {
    const std::scoped_lock lock(fileMutex_);
    unsaved_.keepAnalysis(analysis);
    writeUnlessRefused();
}

void LiveProject::writeUnlessRefused() {
    ++changes_;
    try {
        if (!refused_) {
            writeChanges();
        }
    } catch (const Error&) {
        // A full disk must not end the study. The next flush() tries again, and tells the user.
        return;
    }
}

}  // namespace cohortex
