#pragma once

#include "engine/cohort/score_groups.h"
#include "ui/state/workspace.h"

namespace cohortex {

/// How the analysed cohort comes from the imported one.
struct CohortChoices {
    std::string labelColumn;
    ScoreGrouping scores;  ///< If it names columns, the groups come from these in place of the label.
    std::string positive;  ///< Inferred if empty.
    Selection selection;
};

/// Changes the workspace's groups and selection in the background. Changes in quick succession add up.
class CohortEditor : public QObject {
    Q_OBJECT

public:
    explicit CohortEditor(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }

    /// Including a change that is still under way.
    CohortChoices choices() const;

    /// A change that the cohort does not allow raises an error and is forgotten.
    void change(const std::function<void(CohortChoices&)>& edit);

signals:
    void choicesChanged();

private:
    Workspace& workspace_;
    BackgroundTask task_;
    CohortChoices pending_;
};

}  // namespace cohortex
