#pragma once

#include "engine/analysis/findings/cautions.h"
#include "ui/figures/brain/scene.h"
#include "ui/figures/findings_figures.h"
#include "ui/state/watched_task.h"
#include "ui/state/workspace.h"

namespace cohortex {

/// What the panels of the Findings page share: the results of the workspace's request, and what is picked out of them.
class FindingsSession : public QObject {
    Q_OBJECT

public:
    /// It computes only while `page` is shown.
    FindingsSession(Workspace& workspace, QWidget& page);

    Workspace& workspace() const { return workspace_; }
    WatchedTaskBase& task() { return task_; }

    void setGraphsWanted(bool wanted);
    /// Changes the workspace's request.
    void editRequest(const std::function<void(FindingsRequest&)>& change);

    /// Null while there are none for this cohort and request.
    const FindingsPtr& findings() const { return findings_; }
    const Scene& blank() const { return prepared_->blank; }
    /// What can be tested or adjusted for, the target first; empty until the page has been shown for this cohort.
    Texts variables() const { return prepared_ ? prepared_->variables : Texts(); }
    /// The cohort's covariates, which the form ticks until there are findings.
    Texts usualAdjustment() const { return prepared_ ? prepared_->covariates : Texts(); }
    /// Empty for a quantity.
    Texts classesOf(const std::string& variable) const;
    Texts focusNames() const { return prepared_ ? prepared_->focusNames : Texts(); }
    const std::vector<FindingsCaution>& cautions() const { return cautions_; }

    const FindingsFocus& focus() const { return focus_; }

    /// Picking a pair of networks or a region also narrows the lists and pictures to its connections.
    void pick(FindingId id);
    void pickComponent(int component);
    void clearScope();

signals:
    void findingsChanged();
    void focusChanged();

private:
    /// What all requests on one cohort share.
    struct Prepared {
        std::shared_ptr<Analyst> analyst;
        Scene blank;
        Texts variables;
        Texts covariates;
        Texts focusNames;
        std::map<std::string, Texts> classes;
    };

    struct Request {
        FindingsRequest findings;
        bool withGraphs = false;

        bool operator==(const Request&) const = default;
    };

    void refresh();
    void setFindings(FindingsPtr findings, std::vector<FindingsCaution> cautions);
    void setFocus(const FindingsFocus& focus);

    Workspace& workspace_;
    WatchedTask<Request> task_;
    std::optional<Prepared> prepared_;
    FindingsPtr findings_;
    std::vector<FindingsCaution> cautions_;
    FindingsFocus focus_;
    ConnectionFocus numbering_;  ///< Of the findings that `focus_` picks from.
    bool graphsWanted_ = false;
};

}  // namespace cohortex
