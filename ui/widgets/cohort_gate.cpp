#include "ui/widgets/cohort_gate.h"

#include "ui/state/workspace.h"
#include "ui/widgets/empty_state.h"

namespace cohortex {

CohortGate::CohortGate(Workspace& workspace, const QString& purpose, QWidget* content) {
    auto* empty = new EmptyState("noCohort", tr("No cohort is open"), purpose);
    empty->addButton(tr("Open a cohort…"), "openCohort", [&workspace] { emit workspace.openRequested({}); });
    empty->addButton(tr("Open the demo"), "openDemo", [&workspace] { emit workspace.demoRequested(); });
    addWidget(empty);
    addWidget(content);
    connect(&workspace, &Workspace::cohortChanged, this,
            [this, &workspace] { setCurrentIndex(workspace.cohort() ? 1 : 0); });
}

}  // namespace cohortex
