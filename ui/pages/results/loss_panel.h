#pragma once

#include "ui/pages/results/result_panel.h"
#include "ui/state/workspace.h"

class QPushButton;
class QStackedLayout;

namespace cohortex {

class EmptyState;

/// Accuracy by loss function (Figure 7 of Ma et al.): the shown run's networks, trained once with each loss.
class LossPanel : public ResultPanel {
public:
    explicit LossPanel(Workspace& workspace);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    void compare();
    void refresh();

    Workspace& workspace_;
    BackgroundTask task_;
    QStackedLayout* stack_;
    EmptyState* offer_;
    QPushButton* start_;
    Plot* plot_;
};

}  // namespace cohortex
