#pragma once

#include "ui/pages/results/result_panel.h"
#include "ui/state/workspace.h"

class QPushButton;
class QStackedLayout;

namespace cohortex {

class EmptyState;

/// A sweep that asks one more question of the shown run.
struct FollowUp {
    QString name;  ///< Of the plot; its button is NAME + "Start".
    QString question;
    QString explanation;
    QString action;
    QString unsuited;                                       ///< Why a run has no such sweep.
    std::function<StudyPlan(const StudyResult& run)> plan;  ///< With no methods if the run is unsuited.
    std::function<Figure(const StudyResult& sweep)> figure;

    /// Accuracy by loss function (Figure 7 of Ma et al.).
    static FollowUp losses();
    static FollowUp learningCurve();
};

/// Offers a follow-up, runs it on request, and shows its figure.
class FollowUpPanel : public ResultPanel {
public:
    FollowUpPanel(Workspace& workspace, FollowUp followUp);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    void start();
    void refresh();

    Workspace& workspace_;
    FollowUp followUp_;
    BackgroundTask task_;
    QStackedLayout* stack_;
    EmptyState* offer_;
    QPushButton* start_;
    Plot* plot_;
};

}  // namespace cohortex
