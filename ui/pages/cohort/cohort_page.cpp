#include "ui/pages/cohort/cohort_page.h"

#include "ui/pages/cohort/choices_bar.h"
#include "ui/pages/cohort/cohort_notes.h"
#include "ui/pages/cohort/connectivity_panel.h"
#include "ui/pages/cohort/counts_panel.h"
#include "ui/pages/cohort/score_groups_panel.h"
#include "ui/pages/cohort/subject_list.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

namespace cohortex {

CohortPage::CohortPage(Workspace& workspace) : editor_(workspace) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("cohortTabs");
    tabs->setAccessibleName(tr("Views of the cohort"));
    tabs->addTab(new ConnectivityPanel(workspace), tr("Connectivity"));
    tabs->addTab(new CountsPanel(workspace), tr("Counts"));
    tabs->addTab(new ScoreGroupsPanel(editor_), tr("Groups from scores"));
    tabs->addTab(new CohortNotes(workspace), tr("Notes"));

    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(10);
    halves->addWidget(new Card({}, new SubjectList(editor_)));
    halves->addWidget(new Card({}, tabs));
    halves->setSizes({5800, 4200});

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(new ChoicesBar(editor_));
    column->addWidget(new ConfoundWarning(workspace));
    column->addWidget(halves, 1);
    (new QVBoxLayout(this))
        ->addWidget(
            new CohortGate(workspace, tr("Open a folder of scans to see its subjects, or try the demo."), content));
}

}  // namespace cohortex
