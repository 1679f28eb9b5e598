#pragma once

#include "ui/state/cohort_editor.h"

#include <QPushButton>

namespace cohortex {

/// Names the further covariates, and opens a list in which columns are ticked as such.
class CovariateButton : public QPushButton {
public:
    explicit CovariateButton(Workspace& workspace);

private:
    void showChoices();
    void ask();

    CohortEditor editor_;
};

}  // namespace cohortex
