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

bool ProjectKeeper::Session::hasUnnamedWork() const {
    return path.isEmpty() && (edited || project->gainedOutcomes());
}

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window), opening_(workspace.jobs(), tr("Opening"), BackgroundTask::Scope::Window),
      saving_(workspace.jobs(), {}, BackgroundTask::Scope::Window) {
    connect(&workspace, &Workspace::opened, this, &ProjectKeeper::beginSession);
    connect(&workspace, &Workspace::planChanged, this, [this] { noteChange(false); });
    connect(&workspace, &Workspace::viewChanged, this, [this] { noteChange(false); });
    connect(&workspace, &Workspace::runAdded, this, [this] { noteChange(true); });
    connect(&workspace, &Workspace::modelAdded, this, [this] { noteChange(true); });
    connect(&workspace, &Workspace::newcomersChanged, this, [this] {
        // People can be scored with a model alone, before any cohort is open.
        if (!session_) {
            beginSession();
        }
        noteChange(true);
    });
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        const Work& work = workspace_.work();
        noteChange(work.subset.analysed != work.imported);
    });
    connect(&saving_, &BackgroundTask::failed, this, [this](const QString& message) {
        if (session_) {
            session_->failing = true;
            emit workspace_.errorRaised(tr("Your latest work is not saved. %1 Make room on the disk, or choose File > "
                                           "Save project as.")
                                            .arg(message));
        }
    });
    connect(&retry_, &QTimer::timeout, this, &ProjectKeeper::flush);
    retry_.start(kSaveRetryInterval);
}

/// Without a question having been asked, as when the desktop session ends, unnamed work stays as a draft.
ProjectKeeper::~ProjectKeeper() {
    try {
        if (session_ && (session_->hasUnnamedWork() || !session_->path.isEmpty())) {
            session_->project->close();
        } else if (session_) {
            session_->project->discard();
        }
    } catch (const std::exception& error) {
        qWarning("%s", error.what());
    }
}

void ProjectKeeper::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    if (session_ && absolute == session_->path) {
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
        const Session session{std::make_shared<LiveProject>(std::move(project)), {}, named ? path : "", draft};
        return std::pair(std::make_shared<Session>(session), std::move(work));
    };
    opening_.start(load, [this, path](std::pair<SessionPtr, Work> loaded) {
        const bool draft = loaded.first->edited;
        if (!draft) {
            rememberWork(path);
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
            return std::pair(SessionPtr(), std::move(work));
        }
        auto project = std::make_unique<Project>();
        keepOutcomes(result, *project);
        return std::pair(std::make_shared<Session>(std::make_shared<LiveProject>(std::move(project))), std::move(work));
    };
    opening_.start(load, [this, path, cohort](std::pair<SessionPtr, Work> loaded) {
        auto& [session, work] = loaded;
        rememberWork(path);
        if (session) {
            show(session, std::move(work));
        } else {
            workspace_.addRun(cohort, work.runs.front()->result);
            emit workspace_.pageRequested(pageFor(work));
        }
    });
}

void ProjectKeeper::show(const SessionPtr& session, Work work) {
    const QString page = pageFor(work);
    incoming_ = session;
    workspace_.restore(std::move(work));
    emit workspace_.pageRequested(page);
}

void ProjectKeeper::beginSession() {
    saving_.cancel();
    opening_.cancel();
    if (const SessionPtr former = std::exchange(session_, std::exchange(incoming_, nullptr))) {
        const bool unnamed = former->hasUnnamedWork();
        release(former, former->path.isEmpty() && !unnamed, [this, unnamed, name = former->name] {
            if (unnamed) {
                emit workspace_.statusRaised(tr("Your unsaved work on %1 waits on the Start page.").arg(name));
            }
        });
    }
    if (!session_) {
        const CohortPtr& imported = workspace_.work().imported;
        session_ = std::make_shared<Session>(std::make_shared<LiveProject>());
        session_->edited = imported && !imported->simulated;
    }
    session_->name = qText(workspace_.work().name());
    workspace_.setResultStore(session_->project);
    updateTitle();
}

void ProjectKeeper::noteChange(bool edited) {
    if (session_) {
        session_->edited |= edited;
        session_->project->setWork(workspace_.work());
        flush();
    }
}

void ProjectKeeper::flush() {
    if (session_ && !session_->project->upToDate()) {
        saving_.start([project = session_->project](const TaskJob&) { project->flush(); },
                      [this, session = std::weak_ptr(session_)] {
                          if (const SessionPtr saved = session.lock(); saved && std::exchange(saved->failing, false)) {
                              emit workspace_.errorRaised({});
                              emit workspace_.statusRaised(tr("Your work is saved again."));
                          }
                      });
    }
}

void ProjectKeeper::save() {
    if (session_ && !session_->path.isEmpty() && !session_->failing) {
        emit workspace_.statusRaised(tr("Every change is saved in %1 as you work.").arg(session_->path));
    } else {
        saveAs();
    }
}

void ProjectKeeper::saveAs() {
    if (session_) {
        chooseName(session_, [] {}, [] {});
    }
}

void ProjectKeeper::chooseName(const SessionPtr& session, const Sequel& saved, const Sequel& declined) {
    const auto failed = [this, declined](const QString& message) {
        emit workspace_.errorRaised(message);
        declined();
    };
    const auto write = [this, session, saved, failed](const QString& path) {
        const auto done = [this, session, saved, path] {
            session->path = path;
            session->failing = false;
            rememberWork(path);
            updateTitle();
            emit workspace_.errorRaised({});
            emit workspace_.statusRaised(tr("Saved as %1. From now on every change is saved there.").arg(path));
            emit workspace_.storedWorkChanged();
            saved();
        };
        emit workspace_.statusRaised(tr("Saving…"));
        perform([project = session->project, path] { project->saveAs(chosenPath(path)); }, done, failed);
    };
    askProjectName(window_, session->name, write, declined);
}

bool ProjectKeeper::mayClose() {
    const auto closeWindow = [this] {
        session_.reset();
        window_.close();
    };
    if (session_ && session_->hasUnnamedWork()) {
        ask(session_, {}, closeWindow);
        return false;
    }
    if (session_ && !session_->path.isEmpty() && !session_->project->upToDate()) {
        release(session_, false, closeWindow);
        return false;
    }
    return true;
}

void ProjectKeeper::ask(const SessionPtr& session, const QString& failure, const Sequel& sequel) {
    const UnsavedWork work{session->name, failure, session == session_};
    askAboutUnsavedWork(window_, work, [this, session, failure, sequel](UnsavedAnswer answer) {
        if (answer == UnsavedAnswer::Save) {
            chooseName(
                session, [=, this] { release(session, false, sequel); }, [=, this] { ask(session, failure, sequel); });
        } else {
            release(session, answer == UnsavedAnswer::Discard, sequel);
        }
    });
}

void ProjectKeeper::release(const SessionPtr& session, bool discard, const Sequel& sequel) {
    const auto done = [this, sequel] {
        emit workspace_.storedWorkChanged();
        sequel();
    };
    perform([project = session->project, discard] { discard ? project->discard() : project->close(); }, done,
            [=, this](const QString& message) { ask(session, message, sequel); });
}

void ProjectKeeper::updateTitle() {
    const bool named = session_ && !session_->path.isEmpty();
    window_.setWindowTitle(named ? QFileInfo(session_->path).completeBaseName() + " – Cohortex" : "Cohortex");
}

void ProjectKeeper::perform(const std::function<void()>& work, const Sequel& done,
                            const std::function<void(const QString&)>& failed) {
    auto* task = new BackgroundTask(workspace_.jobs(), {}, BackgroundTask::Scope::Window);
    task->setParent(this);
    connect(task, &BackgroundTask::failed, this, failed);
    task->start([work](const TaskJob&) { work(); }, done);
    connect(task, &BackgroundTask::runningChanged, task, &QObject::deleteLater);
}

}  // namespace cohortex
