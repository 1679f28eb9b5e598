#include "ui/project/project_keeper.h"

#include "engine/store/project/drafts.h"
#include "engine/store/project/live_project.h"
#include "engine/store/project/loading.h"
#include "engine/store/result_folder.h"
#include "ui/project/project_dialogs.h"
#include "ui/project/recent_work.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

namespace cohortex {
namespace {

constexpr std::chrono::seconds kSaveRetryInterval{15};

QString pageFor(const Work& work) {
    if (work.runs.empty()) {
        return work.imported && work.newcomers.empty() ? "cohort" : "person";
    }
    return work.runs.back()->result->plan.isSweep() ? "sweep" : "results";
}

}  // namespace

bool ProjectKeeper::OpenProject::hasUnnamedWork() const {
    return path.isEmpty() && (edited || project->gainedOutcomes());
}

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window), opening_(workspace.jobs(), tr("Opening"), BackgroundTask::Scope::Window),
      saving_(workspace.jobs(), {}, BackgroundTask::Scope::Window) {
    connect(&workspace, &Workspace::opened, this, &ProjectKeeper::switchProject);
    for (const auto changed : {&Workspace::planChanged, &Workspace::viewChanged, &Workspace::subjectSelected}) {
        connect(&workspace, changed, this, [this] { noteChange(false); });
    }
    connect(&workspace, &Workspace::runAdded, this, [this] { noteChange(true); });
    for (const auto changed : {&Workspace::runRemoved, &Workspace::modelAdded, &Workspace::modelRemoved}) {
        connect(&workspace, changed, this, [this] { noteChange(true); });
    }
    connect(&workspace, &Workspace::newcomersChanged, this, [this] {
        // People can be scored with a model alone, before any cohort is open.
        if (!current_) {
            switchProject();
        }
        noteChange(true);
    });
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        const Work& work = workspace_.work();
        noteChange(work.subset.analysed != work.imported);
    });
    connect(&saving_, &BackgroundTask::failed, this, [this](const QString& message) {
        if (current_) {
            current_->failing = true;
            emit workspace_.errorRaised(tr("Your latest work is not saved. %1 Make room on the disk, or choose File > "
                                           "Save project as.")
                                            .arg(message));
        }
    });
    connect(&retry_, &QTimer::timeout, this, &ProjectKeeper::flush);
    retry_.start(kSaveRetryInterval);
}

/// If the window closes without asking, as when the user logs out, unnamed work stays as a draft.
ProjectKeeper::~ProjectKeeper() {
    try {
        if (current_ && (current_->hasUnnamedWork() || !current_->path.isEmpty())) {
            current_->project->close();
        } else if (current_) {
            current_->project->discard();
        }
    } catch (const std::exception& error) {
        qWarning("%s", error.what());
    }
}

void ProjectKeeper::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (current_ && absolute == current_->path) {
        emit workspace_.pageRequested(pageFor(workspace_.work()));
    } else if (isProjectFile(chosenPath(absolute))) {
        openProject(absolute);
    } else {
        openResults(absolute);
    }
}

void ProjectKeeper::openProject(const QString& path) {
    const auto load = [path](const TaskJob& job) {
        auto project = std::make_unique<Project>(chosenPath(path), Project::Access::Write);
        Work work = project->load(job);
        const bool draft = isDraft(project->path());
        const bool named = !draft && project->writable();
        const OpenProject opened{std::make_shared<LiveProject>(std::move(project)), {}, named ? path : "", draft};
        return std::pair(std::make_shared<OpenProject>(opened), std::move(work));
    };
    opening_.start(load, [this, path](std::pair<OpenProjectPtr, Work> loaded) {
        const bool draft = loaded.first->edited;
        if (!draft) {
            rememberWork(path, loaded.second);
        }
        show(loaded.first, std::move(loaded.second));
        if (!draft && loaded.first->path.isEmpty()) {
            emit workspace_.statusRaised(tr("The project is write-protected, so you are working on a copy."));
        }
    });
}

void ProjectKeeper::openResults(const QString& path) {
    const CohortPtr cohort = workspace_.cohort();
    // Results on the open cohort join its history. Any others get a project of their own.
    const auto load = [path, cohort, store = workspace_.resultStore()](const TaskJob& job) {
        Work work = loadWork(chosenPath(path), job);
        const StudyResult& result = *work.runs.front()->result;
        if (cohort && makeRoster(*cohort).fingerprint == result.roster->fingerprint) {
            keepOutcomes(result, *store);
            return std::pair(OpenProjectPtr(), std::move(work));
        }
        auto project = std::make_unique<Project>();
        keepOutcomes(result, *project);
        return std::pair(std::make_shared<OpenProject>(std::make_shared<LiveProject>(std::move(project))),
                         std::move(work));
    };
    opening_.start(load, [this, path, cohort](std::pair<OpenProjectPtr, Work> loaded) {
        auto& [opened, work] = loaded;
        rememberWork(path, work);
        if (opened) {
            show(opened, std::move(work));
        } else {
            workspace_.addRun(cohort, work.runs.front()->result);
            emit workspace_.pageRequested(pageFor(work));
        }
    });
}

void ProjectKeeper::show(const OpenProjectPtr& opened, Work work) {
    const QString page = pageFor(work);
    incoming_ = opened;
    workspace_.restore(std::move(work));
    emit workspace_.pageRequested(page);
}

void ProjectKeeper::switchProject() {
    saving_.cancel();
    opening_.cancel();
    if (const OpenProjectPtr former = std::exchange(current_, std::exchange(incoming_, nullptr))) {
        const bool unnamed = former->hasUnnamedWork();
        release(former, former->path.isEmpty() && !unnamed, [this, unnamed, name = former->name] {
            if (unnamed) {
                emit workspace_.statusRaised(tr("Your unsaved work on %1 waits on the Start page.").arg(name));
            }
        });
    }
    if (!current_) {
        const CohortPtr& imported = workspace_.work().imported;
        current_ = std::make_shared<OpenProject>(std::make_shared<LiveProject>());
        current_->edited = imported && !imported->simulated;
    }
    current_->name = qText(workspace_.work().name());
    workspace_.setResultStore(current_->project);
    updateTitle();
}

void ProjectKeeper::noteChange(bool edited) {
    if (current_) {
        current_->edited |= edited;
        current_->project->setWork(workspace_.work());
        flush();
    }
}

void ProjectKeeper::flush() {
    if (current_ && !current_->project->upToDate()) {
        saving_.start([project = current_->project](const TaskJob&) { project->flush(); },
                      [this, opened = std::weak_ptr(current_)] {
                          if (const OpenProjectPtr saved = opened.lock();
                              saved && std::exchange(saved->failing, false)) {
                              emit workspace_.errorRaised({});
                              emit workspace_.statusRaised(tr("Your work is saved again."));
                          }
                      });
    }
}

void ProjectKeeper::save() {
    if (current_ && !current_->path.isEmpty() && !current_->failing) {
        emit workspace_.statusRaised(tr("Every change is saved in %1 as you work.").arg(current_->path));
    } else {
        saveAs();
    }
}

void ProjectKeeper::saveAs() {
    if (current_) {
        chooseName(current_, [] {}, [] {});
    }
}

void ProjectKeeper::chooseName(const OpenProjectPtr& opened, const Callback& saved, const Callback& declined) {
    const auto failed = [this, declined](const QString& message) {
        emit workspace_.errorRaised(message);
        declined();
    };
    const auto write = [this, opened, saved, failed](const QString& path) {
        const auto done = [this, opened, saved, path] {
            opened->path = path;
            opened->failing = false;
            rememberWork(path, opened == current_ ? workspace_.work() : Work());
            updateTitle();
            emit workspace_.errorRaised({});
            emit workspace_.statusRaised(tr("Saved as %1. From now on every change is saved there.").arg(path));
            emit workspace_.storedWorkChanged();
            saved();
        };
        emit workspace_.statusRaised(tr("Saving…"));
        runToCompletion([project = opened->project, path] { project->saveAs(chosenPath(path)); }, done, failed);
    };
    askProjectName(window_, opened->name, write, declined);
}

bool ProjectKeeper::mayClose() {
    const auto closeWindow = [this] {
        current_.reset();
        window_.close();
    };
    if (current_ && current_->hasUnnamedWork()) {
        askToSave(current_, {}, closeWindow);
        return false;
    }
    if (current_ && !current_->path.isEmpty() && !current_->project->upToDate()) {
        release(current_, false, closeWindow);
        return false;
    }
    return true;
}

void ProjectKeeper::askToSave(const OpenProjectPtr& opened, const QString& failure, const Callback& afterwards) {
    const UnsavedWork work{opened->name, failure, opened == current_};
    askAboutUnsavedWork(window_, work, [this, opened, failure, afterwards](UnsavedAnswer answer) {
        if (answer == UnsavedAnswer::Save) {
            chooseName(
                opened, [=, this] { release(opened, false, afterwards); },
                [=, this] { askToSave(opened, failure, afterwards); });
        } else {
            release(opened, answer == UnsavedAnswer::Discard, afterwards);
        }
    });
}

void ProjectKeeper::release(const OpenProjectPtr& opened, bool discard, const Callback& afterwards) {
    const auto done = [this, afterwards] {
        emit workspace_.storedWorkChanged();
        afterwards();
    };
    runToCompletion([project = opened->project, discard] { discard ? project->discard() : project->close(); }, done,
                    [=, this](const QString& message) { askToSave(opened, message, afterwards); });
}

void ProjectKeeper::updateTitle() {
    const bool named = current_ && !current_->path.isEmpty();
    window_.setWindowTitle(named ? QFileInfo(current_->path).completeBaseName() + " – Cohortex" : "Cohortex");
}

void ProjectKeeper::runToCompletion(const std::function<void()>& work, const Callback& done,
                                    const std::function<void(const QString&)>& failed) {
    auto* task = new BackgroundTask(workspace_.jobs(), {}, BackgroundTask::Scope::Window);
    task->setParent(this);
    connect(task, &BackgroundTask::failed, this, failed);
    task->start([work](const TaskJob&) { work(); }, done);
    connect(task, &BackgroundTask::runningChanged, task, &QObject::deleteLater);
}

}  // namespace cohortex
