#include "ui/pages/results/loss_panel.h"

#include "engine/analysis/study.h"
#include "engine/model/method.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QStackedLayout>

namespace cohortex {
namespace {

StudyPlan lossSweep(StudyPlan plan) {
    std::erase_if(plan.methods, [](const std::string& method) { return !findMethod(method).heeds("loss"); });
    plan.overrides.unset("loss");
    plan.axes = {{"loss", findParameter("loss").choices}};
    plan.permutations = 0;
    return plan;
}

}  // namespace

LossPanel::LossPanel(Workspace& workspace)
    : workspace_(workspace), task_(workspace.jobs(), tr("Comparing the losses")), stack_(new QStackedLayout),
      offer_(new EmptyState("lossOffer", {}, {})),
      start_(offer_->addButton(tr("Compare the losses"), "compareLosses", [this] { compare(); })),
      plot_(new Plot("lossBars")) {
    (new QVBoxLayout(this))->addLayout(stack_);
    stack_->addWidget(offer_);
    stack_->addWidget(new Card({}, plot_));
    connect(&task_, &BackgroundTask::runningChanged, this, &LossPanel::refresh);
    connect(&workspace, &Workspace::runsChanged, this, &LossPanel::refresh);
}

void LossPanel::present(const StudyResult& /*result*/, const MethodResult& /*chosen*/) {
    refresh();
}

void LossPanel::compare() {
    const RunPtr& run = workspace_.shownRun();
    task_.start([cohort = run->cohort, plan = lossSweep(run->result->plan),
                 store = workspace_.resultStore()](const TaskJob& job) { return runStudy(*cohort, plan, *store, job); },
                [this, cohort = run->cohort](const StudyResultPtr& sweep) { workspace_.addRun(cohort, sweep); });
}

void LossPanel::refresh() {
    const RunPtr& run = workspace_.shownRun();
    if (!run) {
        return;
    }
    const StudyPlan plan = lossSweep(run->result->plan);
    const RunPtr sweep = workspace_.findRun(*run->result->roster, plan);
    plot_->setFigure(sweep ? lossFigure(*sweep->result) : Figure());
    stack_->setCurrentIndex(sweep ? 1 : 0);
    start_->setEnabled(!task_.running() && run->cohort && !plan.methods.empty());
    offer_->setText(task_.running() ? tr("Training with each loss…") : tr("Does the loss function matter?"),
                    plan.methods.empty() ? tr("This run has no network, so it has no loss to vary.")
                    : !run->cohort       ? tr("This run came without its scans, so it cannot be trained again.")
                                         : tr("This trains the run's networks once more with each of the other losses, "
                                                    "on the same splits. It takes about three times as long as the run did."));
}

}  // namespace cohortex
