#include "ui/pages/train/training_view.h"

#include "engine/analysis/statistics/verdict.h"
#include "ui/figures/study_figures.h"
#include "ui/pages/train/graph_preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/verdict_tiles.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QTabWidget>

namespace cohortex {
namespace {

constexpr int kDrawDelayMilliseconds = 200;

}  // namespace

TrainingView::TrainingView(Workspace& workspace, Trainer& trainer)
    : workspace_(workspace), training_(trainer.task()), tiles_(new VerdictTiles("training-")),
      status_(new Banner("trainingVerdict")), roc_(new Plot("trainingRoc")), loss_(new Plot("lossCurve")),
      validation_(new Plot("validationCurve")) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("trainingTabs");
    tabs->addTab(new GraphPreview(workspace), tr("The graph"));
    tabs->addTab(validation_, tr("While learning"));
    tabs->addTab(loss_, tr("Loss"));
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(new Card({}, roc_), 6);
    row->addWidget(new Card({}, tabs), 5);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(tiles_);
    column->addLayout(row, 1);
    column->addWidget(status_);

    connect(status_->addButton(tr("See results"), "seeResults"), &QPushButton::clicked, this,
            [&workspace] { emit workspace.pageRequested("results"); });
    connect(status_->addButton(tr("See the brain"), "seeCommunities"), &QPushButton::clicked, this,
            [&workspace] { emit workspace.pageRequested("communities"); });
    drawDelay_.setSingleShot(true);
    drawDelay_.setInterval(kDrawDelayMilliseconds);
    connect(&drawDelay_, &QTimer::timeout, this, &TrainingView::draw);
    connect(&workspace, &Workspace::shownRunChanged, this, &TrainingView::showRun);
    connect(&workspace, &Workspace::planChanged, this, &TrainingView::showVerdict);
    connect(&workspace, &Workspace::cohortChanged, this, &TrainingView::showVerdict);
    follow(trainer);
    showRun();
}

void TrainingView::follow(Trainer& trainer) {
    connect(&trainer, &Trainer::started, this, [this] {
        curves_ = LearningCurves(workspace_.plan().methods, workspace_.cohort()->simulated, workspace_.targetKind());
        result_ = nullptr;
        showVerdict();
        draw();
    });
    connect(&trainer, &Trainer::epochEnded, this,
            [this](const std::string& method, int split, const EpochReport& report) {
                if (split < LearningCurves::kMostSplits) {
                    curves_.add(method, split, report);
                    drawSoon();
                }
            });
    connect(&trainer, &Trainer::splitEnded, this, [this](const StudyResultPtr& partial) {
        const auto finishedSplits = [](const StudyResultPtr& study) {
            return study ? study->methods.front().summary.finishedSplits : 0;
        };
        const bool first = finishedSplits(result_) == 0 && finishedSplits(partial) > 0;
        result_ = partial;
        first ? draw() : drawSoon();
    });
    connect(&trainer, &Trainer::finished, this, &TrainingView::showRun);
    connect(&trainer.task(), &BackgroundTask::cancelled, this, [this] {
        emit workspace_.statusRaised(tr("Training was cancelled. Train again to go on from the splits that finished."));
        showRun();
    });
    connect(&trainer.task(), &BackgroundTask::failed, this, [this](const QString& message) {
        emit workspace_.errorRaised(message);
        showRun();
    });
}

void TrainingView::showRun() {
    if (training_.running()) {
        return;
    }
    result_ = workspace_.shownRun() ? workspace_.shownRun()->result : nullptr;
    curves_ = result_ ? LearningCurves(*result_) : LearningCurves();
    showVerdict();
    draw();
}

void TrainingView::showVerdict() {
    const RunPtr& run = workspace_.shownRun();
    tiles_->setVisible(run != nullptr);
    if (run != tiled_ && run) {
        tiles_->setPoints(verdictPoints(*run->result));
    }
    tiled_ = run;
    if (!run) {
        status_->setMessage({});
    } else if (training_.running()) {
        status_->setMessage(tr("Training. The answers above are of run %1 until this one ends.").arg(run->number));
    } else if (const QString change = workspace_.changeSince(*run->result); !change.isEmpty()) {
        status_->setMessage(tr("This is run %1. %2").arg(run->number).arg(change), Tone::Warning);
    } else if (run->result->notes.empty() && run->result->roster->confounds.empty()) {
        status_->setMessage(tr("This is run %1, tested on people whom the models never saw.").arg(run->number));
    } else {
        status_->setMessage(tr("This is run %1. Read the caution on the Results page.").arg(run->number),
                            Tone::Warning);
    }
}

void TrainingView::drawSoon() {
    if (!drawDelay_.isActive()) {
        drawDelay_.start();
    }
}

void TrainingView::draw() {
    const bool running = training_.running();
    const bool finished = result_ && !running;
    roc_->setPlaceholder(running ? tr("The results appear as the first split ends.")
                                 : tr("Click Train. The results for unseen people appear here."));
    loss_->setPlaceholder(finished ? tr("None of these methods learns in epochs.")
                                   : tr("The loss appears here as the networks learn."));
    validation_->setPlaceholder(finished ? tr("These methods hold nobody out while they learn.")
                                         : tr("How they do on held-out people appears here as the networks learn."));
    roc_->setFigure(result_ ? mainFigure(*result_) : Figure());
    loss_->setFigure(curves_.lossFigure());
    validation_->setFigure(curves_.validationFigure());
}

}  // namespace cohortex
