#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/recipe.h"
#include "ui/project/project_keeper.h"
#include "ui/state/background_task.h"

#include <QWidget>

namespace cohortex {

class Workspace;

/// Every way of bringing something into the window.
class Opener : public QObject {
public:
    Opener(Workspace& workspace, QWidget& window);

    /// A project, a result folder or a cohort, whichever it is.
    void openPath(const QString& path);

    /// Through the import assistant. The path may be empty.
    void openCohort(const Recipe& recipe);

    /// Fetches ABIDE, and hands it to the assistant.
    void download();

    /// Imports at once, without the assistant.
    void load(const Recipe& recipe);

    /// Starts new work on a cohort that has been read.
    void adopt(const CohortPtr& cohort);

    ProjectKeeper& keeper() { return keeper_; }

private:
    Workspace& workspace_;
    QWidget& window_;
    ProjectKeeper keeper_;
    BackgroundTask task_;
};

}  // namespace cohortex
