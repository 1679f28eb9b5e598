#pragma once

#include "ui/pages/cohort/cohort_panel.h"

class QPlainTextEdit;

namespace cohortex {

class Banner;

/// Whatever was decided, repaired or left out on the way to the analysed cohort.
class CohortNotes : public CohortPanel {
public:
    explicit CohortNotes(Workspace& workspace);

private:
    void showCohort(const CohortPtr& cohort) override;

    QPlainTextEdit* text_;
};

/// Says so when something other than the brain tells the analysed groups apart.
class ConfoundWarning : public CohortPanel {
public:
    explicit ConfoundWarning(Workspace& workspace);

private:
    void showCohort(const CohortPtr& cohort) override;

    BackgroundTask task_;
    Banner* banner_;
};

}  // namespace cohortex
