#pragma once

#include "ui/state/workspace.h"

namespace cohortex {

/// Changes the workspace's groups and selection in the background. Changes in quick succession add up.
class CohortEditor : public QObject {
    Q_OBJECT

public:
    explicit CohortEditor(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }

    /// The latest choices, even if they are still being applied.
    Choices choices() const;

    /// A change that the cohort does not allow raises an error and is forgotten.
    void change(const std::function<void(Choices&)>& edit);

signals:
    void choicesChanged();

private:
    Workspace& workspace_;
    BackgroundTask task_;
    Choices pending_;
};

}  // namespace cohortex
