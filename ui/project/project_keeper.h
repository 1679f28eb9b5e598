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

    /// False while there is a question to ask or a save to finish. It then closes the window itself afterwards.
    bool mayClose();

private:
    struct OpenProject {
        std::shared_ptr<LiveProject> project;
        QString name;
        QString path;          ///< Empty until the user names the project.
        bool edited = false;   ///< Holds work worth keeping, unlike an untouched demo.
        bool failing = false;  ///< The last attempt to save failed.

        bool hasUnnamedWork() const;
    };
    using OpenProjectPtr = std::shared_ptr<OpenProject>;
    using Callback = std::function<void()>;

    void openProject(const QString& path);
    void openResults(const QString& path);
    void show(const OpenProjectPtr& opened, Work work);
    void switchProject();
    void noteChange(bool edited);
    void flush();
    void chooseName(const OpenProjectPtr& opened, const Callback& saved, const Callback& declined);
    void askToSave(const OpenProjectPtr& opened, const QString& failure, const Callback& afterwards);
    void release(const OpenProjectPtr& opened, bool discard, const Callback& afterwards);
    void updateTitle();

    /// Runs `work` in a task of its own, so that no later work cancels it.
    void runToCompletion(const std::function<void()>& work, const Callback& done,
                         const std::function<void(const QString&)>& failed);

    Workspace& workspace_;
    QWidget& window_;
    OpenProjectPtr current_;
    OpenProjectPtr incoming_;  ///< Becomes the current one when the workspace announces the opened work.
    BackgroundTask opening_;
    BackgroundTask saving_;
    QTimer retry_;
};

}  // namespace cohortex
