#include "ui/pages/results/follow_up_panel.h"

#include "engine/analysis/study/study.h"
#include "engine/model/method.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/plot.h"

#include <QPushButton>
#include <QStackedLayout>

namespace cohortex {

FollowUp FollowUp::losses() {
    const auto plan = [](const StudyResult& run) {
        StudyPlan sweep = run.plan;
        std::erase_if(sweep.methods, [&](const std::string& method) {
            return run.roster->target.isContinuous() || !findMethod(method).heeds("loss");
        });
        sweep.overrides.unset("loss");
        sweep.axes = {{"loss", findParameter("loss").choices}};
        sweep.permutations = 0;
        return sweep;
    };
    return {"lossBars",
            QObject::tr("Does the loss function matter?"),
            QObject::tr("This trains the run's networks once more with each of the other losses, on the same splits. "
                        "It takes about three times as long as the run did."),
            QObject::tr("Compare the losses"),
            QObject::tr("This run has no network that tells groups apart, so it has no loss to vary."),
            plan,
            lossFigure};
}

FollowUp FollowUp::learningCurve() {
    return {"learningCurve",
            QObject::tr("What would more people buy?"),
            QObject::tr("This trains again on a quarter, a half and three quarters of each training set, and tests on "
                        "the same people. It takes about three times as long as the run did."),
            QObject::tr("Draw the learning curve"),
            {},
            [](const StudyResult& run) { return learningCurveOf(run.plan); },
            learningCurveFigure};
}

FollowUpPanel::FollowUpPanel(Workspace& workspace, FollowUp followUp)
    : workspace_(workspace), followUp_(std::move(followUp)), task_(workspace.jobs(), tr("Training")),
      stack_(new QStackedLayout), offer_(new EmptyState(followUp_.name + "Offer", {}, {})),
      start_(offer_->addButton(followUp_.action, followUp_.name + "Start", [this] { start(); })),
      plot_(new Plot(followUp_.name)) {
    (new QVBoxLayout(this))->addLayout(stack_);
    stack_->addWidget(offer_);
    stack_->addWidget(new Card({}, plot_));
    connect(&task_, &BackgroundTask::runningChanged, this, &FollowUpPanel::refresh);
    connect(&workspace, &Workspace::runsChanged, this, &FollowUpPanel::refresh);
}

void FollowUpPanel::present(const StudyResult& /*result*/, const MethodResult& /*chosen*/) {
    refresh();
}

void FollowUpPanel::start() {
    const RunPtr& run = workspace_.shownRun();
    task_.start([cohort = run->cohort, plan = followUp_.plan(*run->result),
                 store = workspace_.resultStore()](const TaskJob& job) { return runStudy(*cohort, plan, *store, job); },
                [this, cohort = run->cohort](const StudyResultPtr& sweep) { workspace_.addRun(cohort, sweep); });
}

void FollowUpPanel::refresh() {
    const RunPtr& run = workspace_.shownRun();
    if (!run) {
        return;
    }
    const StudyPlan plan = followUp_.plan(*run->result);
    const RunPtr sweep = workspace_.findRun(*run->result->roster, plan);
    plot_->setFigure(sweep ? followUp_.figure(*sweep->result) : Figure());
    stack_->setCurrentIndex(sweep ? 1 : 0);
    start_->setEnabled(!task_.running() && run->cohort && !plan.methods.empty());
    offer_->setText(task_.running() ? tr("Training…") : followUp_.question,
                    plan.methods.empty() ? followUp_.unsuited
                    : !run->cohort       ? tr("This run came without its scans, so it cannot be trained again.")
                                         : followUp_.explanation);
}

}  // namespace cohortex
