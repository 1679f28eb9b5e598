#pragma once

#include "ui/pages/cohort/cohort_panel.h"

namespace cohortex {

class Plot;
class TextTable;

/// How many subjects each group has at each site.
class CountsPanel : public CohortPanel {
public:
    explicit CountsPanel(Workspace& workspace);

private:
    void showCohort(const CohortPtr& cohort) override;

    TextTable* table_;
    Plot* plot_;
};

}  // namespace cohortex
