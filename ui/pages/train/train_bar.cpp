#include "ui/pages/train/train_bar.h"

#include "engine/analysis/study/study_cost.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

constexpr int kRetrainDelayMilliseconds = 120;

/// Beyond this, retraining at every move of a slider is no longer an offer worth making.
constexpr double kLongestRetrainingSeconds = 60;

}  // namespace

TrainBar::TrainBar(Workspace& workspace, Trainer& trainer)
    : workspace_(workspace), estimating_(workspace.jobs()), estimate_(plainLabel({}, TextStyle::Muted, "estimate")),
      retrain_(new QCheckBox(tr("Retrain as I move a slider"))), train_(primaryButton(tr("Train"), "train")),
      cancel_(plainButton(tr("Cancel"), "cancelTraining")) {
    retrain_->setObjectName("retrain");
    retrain_->setToolTip(plainToolTip(tr("Offered while a run is expected to take under a minute.")));
    train_->setToolTip(tr("Train the chosen methods and test them (F5)"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(train_, 2);
    buttons->addWidget(cancel_, 1);
    body()->addLayout(buttons);
    body()->addWidget(estimate_);
    body()->addWidget(retrain_);
    showRunning(false);

    retrainDelay_.setSingleShot(true);
    retrainDelay_.setInterval(kRetrainDelayMilliseconds);
    connect(&retrainDelay_, &QTimer::timeout, &trainer, [this, &trainer] {
        if (retrain_->isEnabled()) {
            trainer.start();
        }
    });
    connect(train_, &QPushButton::clicked, &trainer, &Trainer::start);
    connect(cancel_, &QPushButton::clicked, &trainer.task(), &BackgroundTask::cancel);
    connect(&trainer.task(), &BackgroundTask::runningChanged, this, &TrainBar::showRunning);
    connect(&workspace, &Workspace::cohortChanged, this, &TrainBar::estimate);
    connect(&workspace, &Workspace::planChanged, this, [this] {
        estimate();
        if (retrain_->isChecked() && isVisible()) {
            retrainDelay_.start();
        }
    });
    connect(&estimating_, &BackgroundTask::failed, estimate_, &QLabel::setText);
}

void TrainBar::estimate() {
    if (!workspace_.cohort()) {
        return;
    }
    estimating_.start([cohort = workspace_.cohort(),
                       plan = workspace_.plan()](const TaskJob&) { return estimateStudy(*cohort, plan); },
                      [this](const StudyCost& cost) {
                          estimate_->setText(qText(cost.text()));
                          retrain_->setEnabled(cost.seconds < kLongestRetrainingSeconds);
                      });
}

void TrainBar::showRunning(bool running) {
    // Disabling the button that has the focus would hand it to a setting, which a key press could then change.
    QPushButton* next = running ? cancel_ : train_;
    QPushButton* previous = running ? train_ : cancel_;
    next->setEnabled(true);
    if (previous->hasFocus()) {
        next->setFocus();
    }
    previous->setEnabled(false);
    train_->setText(running ? tr("Training…") : tr("Train"));
}

}  // namespace cohortex
