#pragma once

#include "ui/state/background_task.h"

#include <QTimer>
#include <QWidget>

namespace cohortex {

class LiveProject;
class Workspace;
struct Work;

/// Saves the workspace's work as it changes, in its project or else as a draft, and asks before any of it is given up.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    ProjectKeeper(Workspace& workspace, QWidget& window);
    ~ProjectKeeper() override;

    /// A project, a draft or a result folder.
    void open(const QString& path);

    /// Asks for a name if the work has none; a project with a name is saved already.
    void save();
    void saveAs();

    /// If it says no, it has a question for the user or a save to finish, and closes the window itself afterwards.
    bool mayClose();

private:
    struct Session {
        std::shared_ptr<LiveProject> project;
        QString name;
        QString path;          ///< Empty until the user names the project.
        bool edited = false;   ///< Holds something that a click would not bring back.
        bool failing = false;  ///< The last attempt to save failed.

        bool hasUnnamedWork() const;
    };
    using SessionPtr = std::shared_ptr<Session>;
    using Sequel = std::function<void()>;

    void openProject(const QString& path);
    void openResults(const QString& path);
    void show(const SessionPtr& session, Work work);
    void beginSession();
    void noteChange(bool edited);
    void flush();
    void chooseName(const SessionPtr& session, const Sequel& saved, const Sequel& declined);
    void ask(const SessionPtr& session, const QString& failure, const Sequel& sequel);
    void release(const SessionPtr& session, bool discard, const Sequel& sequel);
    void updateTitle();

    /// Unlike a member task's, this work is never superseded.
    void perform(const std::function<void()>& work, const Sequel& done,
                 const std::function<void(const QString&)>& failed);

    Workspace& workspace_;
    QWidget& window_;
    SessionPtr session_;
    SessionPtr incoming_;  ///< Of the work that is being put into the workspace.
    BackgroundTask opening_;
    BackgroundTask saving_;
    QTimer retry_;
};

}  // namespace cohortex
