#pragma once

#include "ui/pages/cohort/cohort_panel.h"
#include "ui/pages/cohort/connectivity_figure.h"

class QComboBox;

namespace cohortex {

class Plot;

/// The heat map of the selected subject, of a group's mean or of a difference between groups.
class ConnectivityPanel : public CohortPanel {
public:
    explicit ConnectivityPanel(Workspace& workspace);

private:
    void showCohort(const CohortPtr& cohort) override;
    void showEvent(QShowEvent* event) override;
    void compute();
    void draw();

    BackgroundTask task_;
    std::shared_ptr<Memo> means_;
    std::vector<ConnectivityChoice> offered_;
    ConnectivityPicture picture_;
    QComboBox* source_;
    QComboBox* order_;
    Plot* plot_;
};

}  // namespace cohortex
