#include "ui/pages/visits/visits_page.h"

#include "engine/analysis/visits/participant_flow.h"
#include "ui/pages/visits/course_panel.h"
#include "ui/pages/visits/retest_panel.h"
#include "ui/pages/visits/visit_questions.h"
#include "ui/widgets/task_gate.h"

namespace cohortex {

VisitsPage::VisitsPage(Workspace& workspace)
    : workspace_(workspace), retest_(new RetestPanel), course_(new CoursePanel(workspace)),
      gates_{new TaskGate("retest", tr("Comparing the visits"), retest_),
             new TaskGate("course", tr("Comparing the visits"), course_)},
      task_(*this, workspace.jobs(), tr("Comparing the visits")) {
    addTab(new VisitQuestions(workspace), tr("The question"));
    addTab(gates_[0], tr("Retest"));
    addTab(gates_[1], tr("One person over time"));
    for (TaskGate* gate : gates_) {
        gate->follow(task_);
    }
    connect(&task_, &WatchedTaskBase::asked, this, [this](const Ambiguity& question) {
        emit workspace_.questionRaised(question, workspace_.work().subset.choices());
    });
    connect(this, &QTabWidget::currentChanged, this, &VisitsPage::refresh);
    connect(&workspace, &Workspace::opened, this, [this] { setCurrentIndex(0); });
    connect(&workspace, &Workspace::pageRequested, this, [this] { setCurrentIndex(0); });
    for (const auto changed : {&Workspace::cohortChanged, &Workspace::viewChanged, &Workspace::planChanged}) {
        connect(&workspace, changed, this, &VisitsPage::refresh);
    }
}

void VisitsPage::refresh() {
    const Work& work = workspace_.work();
    if (currentIndex() == 0 || !work.subset.analysed) {
        return;
    }
    const Settings settings = work.communities.graphRequest(work.plan).plan.overrides;
    const auto compute = [imported = work.imported, subset = work.subset, settings](const TaskJob& job) {
        return std::make_shared<const VisitResults>(changeCohort(imported, subset), settings, job);
    };
    const auto setReady = [this](bool ready) {
        for (TaskGate* gate : gates_) {
            gate->setReady(ready);
        }
    };
    if (task_.ask({work.subset.analysed, settings}, compute, [this, setReady](const VisitResultsPtr& results) {
            retest_->present(results);
            course_->present(results);
            setReady(true);
        })) {
        setReady(false);
    }
}

}  // namespace cohortex
