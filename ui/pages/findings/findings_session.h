#pragma once

#include "ui/figures/brain/scene.h"
#include "ui/figures/findings_figures.h"
#include "ui/state/workspace.h"

namespace cohortex {

/// What the panels of the Findings page share: the results of the workspace's request, and what is picked out of them.
class FindingsSession : public QObject {
    Q_OBJECT

public:
    explicit FindingsSession(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }
    BackgroundTask& task() { return task_; }

    /// Nothing is computed while nobody looks.
    void setWatched(bool watched);
    void setGraphsWanted(bool wanted);
    /// After a failure, or a cancellation.
    void retry();

    /// Null while there are none for this cohort and request.
    const FindingsPtr& findings() const { return findings_; }
    const Scene& blank() const { return prepared_->blank; }
    /// What can be tested or adjusted for, the target first; empty until the cohort has been looked at.
    Texts variables() const { return prepared_ ? prepared_->variables : Texts(); }
    /// The known covariates, for a form that has no model to show.
    Texts usualAdjustment() const { return prepared_ ? prepared_->covariates : Texts(); }
    const Texts& cautions() const { return cautions_; }

    const FindingsFocus& focus() const { return focus_; }
    void setCorrection(Correction correction);
    /// A pair of networks or a region also becomes the scope.
    void pick(FindingId id);
    void pickComponent(int component);
    void clearScope();

signals:
    void findingsChanged();
    void focusChanged();

private:
    struct Prepared {
        std::shared_ptr<Analyst> analyst;
        Scene blank;
        Texts variables;
        Texts covariates;
    };

    void refresh();
    void prepare();
    void compute(const FindingsRequest& request);
    void take(FindingsPtr findings, Texts cautions);
    void setFocus(const FindingsFocus& focus);

    Workspace& workspace_;
    BackgroundTask task_;
    std::optional<Prepared> prepared_;
    std::optional<FindingsRequest> asked_;
    FindingsPtr findings_;
    Texts cautions_;
    FindingsFocus focus_;
    bool watched_ = false;
    bool graphsWanted_ = false;
    bool taskHasGraphs_ = false;
};

}  // namespace cohortex
