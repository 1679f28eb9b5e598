#include "ui/pages/sweep/sweep_page.h"

#include "engine/analysis/study/study.h"
#include "engine/analysis/study/study_cost.h"
#include "ui/cluster/cluster_dialog.h"
#include "ui/pages/sweep/sweep_curves.h"
#include "ui/pages/sweep/sweep_form.h"
#include "ui/pages/sweep/sweep_history.h"
#include "ui/pages/sweep/sweep_results.h"
#include "ui/project/project_dialogs.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace cohortex {
namespace {

int finishedPercent(const StudyResult& sweep) {
    std::size_t finished = 0;
    for (const MethodResult& entry : sweep.methods) {
        finished += entry.summary.finishedSplits;
    }
    return static_cast<int>(100 * finished / (sweep.methods.size() * sweep.splits.size()));
}

}  // namespace

SweepPage::SweepPage(Workspace& workspace)
    : CohortGate(workspace, tr("A sweep trains with many settings, and shows which of them matter."), new QWidget),
      workspace_(workspace), form_(new SweepForm(workspace)), results_(new SweepResults(workspace)),
      message_(new Banner("sweepMessage")), run_(primaryButton(tr("Run sweep"), "sweepRun")),
      pause_(plainButton({}, "sweepPause")), cancel_(plainButton(tr("Cancel"), "sweepCancel")),
      cluster_(plainButton(tr("Run on a cluster…"), "sweepCluster")),
      history_(choiceBox(tr("Sweep shown"), "sweepHistory")), remove_(plainButton(tr("Remove…"), "removeSweep")),
      bar_(new QProgressBar), status_(plainLabel({}, TextStyle::Muted, "sweepStatus")),
      sweeping_(workspace.jobs(), tr("Sweep")) {
    auto* left = new QVBoxLayout;
    left->addWidget(form_, 1);
    left->addLayout(runControls());
    auto* right = new QVBoxLayout;
    right->addLayout(historyRow());
    right->addWidget(message_);
    right->addWidget(results_, 1);
    auto* row = new QHBoxLayout(widget(1));
    row->setContentsMargins(0, 0, 0, 0);
    row->addLayout(left);
    row->addLayout(right, 1);

    connect(form_, &SweepForm::changed, this, &SweepPage::refresh);
    connect(form_, &SweepForm::presetChosen, run_, &QPushButton::click);
    connect(&sweeping_, &BackgroundTask::progressed, status_, &QLabel::setText);
    connect(&sweeping_, &BackgroundTask::cancelled, this, [this] {
        if (!paused_) {
            stop();
        }
    });
    connect(&sweeping_, &BackgroundTask::failed, this, [this](const QString& message) {
        stop();
        emit workspace_.errorRaised(message);
    });
    connect(&workspace, &Workspace::cohortChanged, this, &SweepPage::stop);
    connect(&workspace, &Workspace::shownSweepChanged, this, &SweepPage::followShownSweep);
    connect(&workspace, &Workspace::runsChanged, this, &SweepPage::refresh);
    connect(&results_->curves(), &SweepCurves::sentencesChanged, this, &SweepPage::showMessage);
    followShownSweep();
}

QLayout* SweepPage::runControls() {
    bar_->setObjectName("sweepProgress");
    bar_->setAccessibleName(tr("Progress of the sweep"));
    bar_->setTextVisible(false);
    bar_->setFixedSize(120, 10);
    status_->setWordWrap(false);
    connect(run_, &QPushButton::clicked, this, [this] { start(*form_->plan()); });
    connect(pause_, &QPushButton::clicked, this, &SweepPage::togglePause);
    connect(cancel_, &QPushButton::clicked, this, &SweepPage::stop);
    connect(cluster_, &QPushButton::clicked, this, [this] { ClusterDialog::offer(workspace_, *form_->plan(), this); });

    auto* grid = new QGridLayout;
    grid->addWidget(run_, 0, 0);
    grid->addWidget(pause_, 0, 1);
    grid->addWidget(cancel_, 0, 2);
    grid->addWidget(cluster_, 1, 0, 1, 3);
    return grid;
}

QLayout* SweepPage::historyRow() {
    connect(history_, &QComboBox::activated, this, [this](int index) {
        const RunPtr run = sweepsOf(workspace_).at(index);
        workspace_.showRun(run);
        followShownSweep();
    });
    connect(remove_, &QPushButton::clicked, this, [this] {
        confirmRemoval(*this, tr("Remove"), tr("Remove this sweep from the project? This cannot be undone."),
                       [this, sweep = workspace_.shownSweep()] { workspace_.removeRun(sweep); });
    });

    auto* row = new QHBoxLayout;
    row->addWidget(history_, 3);
    row->addWidget(bar_);
    row->addWidget(status_);
    row->addWidget(results_->curves().overlayButton(), 1);
    row->addWidget(remove_);
    return row;
}

void SweepPage::start(const StudyPlan& plan) {
    active_ = plan;
    paused_ = false;
    status_->setText(tr("Training the first cells…"));
    const CohortPtr cohort = workspace_.cohort();
    sweeping_.start(
        [this, cohort, plan, store = workspace_.resultStore()](const TaskJob& job) {
            const auto showPartial = [&](const StudyResultPtr& partial) {
                job.post([this, cohort, partial] {
                    results_->setResult(partial, cohort);
                    refresh();
                });
            };
            return runStudy(*cohort, plan, *store, job, {.onPartial = showPartial});
        },
        [this, cohort](StudyResultPtr result) {
            active_.reset();
            if (const RunPtr run = workspace_.findRun(*result->roster, result->plan)) {
                results_->setResult(run->result, run->cohort);
                workspace_.showRun(run);
            } else {
                results_->setResult(result, cohort);
                workspace_.addRun(cohort, std::move(result));
            }
            refresh();
        });
    refresh();
}

void SweepPage::togglePause() {
    if (paused_) {
        start(StudyPlan(*active_));
        return;
    }
    paused_ = true;
    sweeping_.cancel();
    status_->setText(tr("Paused"));
    refresh();
}

void SweepPage::stop() {
    active_.reset();
    paused_ = false;
    sweeping_.cancel();
    refresh();
}

void SweepPage::followShownSweep() {
    const RunPtr& run = workspace_.shownSweep();
    // A sweep that has just finished here leaves the form as the user has it now.
    if (!run || run->result != results_->result()) {
        stop();
        results_->setResult(run ? run->result : nullptr, run ? run->cohort : nullptr);
        if (run) {
            form_->showPlan(run->result->plan);
        }
    }
    refresh();
}

void SweepPage::refresh() {
    const StudyResultPtr& result = results_->result();
    // A result folder can be shown without its scans.
    setCurrentIndex(workspace_.cohort() || result ? 1 : 0);
    form_->setEnabled(workspace_.cohort() != nullptr);
    run_->setEnabled(workspace_.cohort() && form_->plan() && form_->plan() != active_);
    cluster_->setEnabled(workspace_.cohort() && form_->plan());
    remove_->setVisible(!active_ && workspace_.shownSweep() && workspace_.shownSweep()->result == result);
    pause_->setText(paused_ ? tr("Resume") : tr("Pause"));
    pause_->setEnabled(active_.has_value());
    cancel_->setEnabled(active_.has_value());
    bar_->setVisible(active_.has_value());
    bar_->setValue(result && result->plan == active_ ? finishedPercent(*result) : 0);
    if (!active_) {
        status_->clear();
    }
    listSweeps();
    showMessage();
}

void SweepPage::listSweeps() {
    const std::vector<RunPtr> sweeps = sweepsOf(workspace_);
    QStringList titles;
    std::ranges::transform(sweeps, std::back_inserter(titles), [](const RunPtr& run) { return sweepTitle(*run); });
    // Filling the list again would close it under the user's hand, and results arrive many times a second.
    if (std::exchange(listed_, titles) != titles) {
        history_->clear();
        history_->addItems(titles);
    }
    const auto shown = std::ranges::find(sweeps, results_->result(), &Run::result);
    history_->setPlaceholderText(results_->result() ? tr("An unfinished sweep") : tr("No sweep yet"));
    history_->setCurrentIndex(shown == sweeps.end() ? -1 : static_cast<int>(shown - sweeps.begin()));
    history_->setEnabled(!sweeps.empty() && !active_);
}

void SweepPage::showMessage() {
    const StudyResultPtr& result = results_->result();
    if (!result || active_) {
        message_->setMessage({});
        return;
    }
    QStringList sentences;
    const bool otherCohort = workspace_.cohort() && !workspace_.matchesCohort(*result);
    if (otherCohort) {
        sentences.append(tr("This sweep was run on other subjects, groups, visits or measures than are chosen now."));
    }
    sentences.append(
        result->finished()
            ? results_->curves().sentences()
            : tr("The sweep was stopped at %1%. Run it again to go on from there.").arg(finishedPercent(*result)));
    std::ranges::transform(result->notes, std::back_inserter(sentences), qText);
    if (!otherCohort && workspace_.cohort() && form_->plan() && *form_->plan() != result->plan) {
        sentences.append(tr("The settings have changed since."));
    }
    message_->setMessage(sentences.join(' '), otherCohort ? Tone::Warning : Tone::Neutral);
}

}  // namespace cohortex
