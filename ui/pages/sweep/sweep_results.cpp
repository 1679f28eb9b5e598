#include "ui/pages/sweep/sweep_results.h"

#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

QString cellFiguresText(const MethodResult& entry, const Target& target) {
    const MethodSummary& summary = entry.summary;
    const Estimate& main = summary.metrics[target.mainMetric()];
    return QObject::tr("%1\n%2 %3 (%4 to %5)\nIn validation %6\n%7 of %8 splits; %9 edges from walks")
        .arg(methodTitle(entry.method), metricRow(target.mainMetric()).title, numberText(main.mean),
             numberText(main.low), numberText(main.high), numberText(summary.validationMetric),
             QString::number(summary.finishedSplits), QString::number(entry.outcomes.size()),
             numberText(summary.addedEdges, 0));
}

}  // namespace

SweepResults::SweepResults(Workspace& workspace)
    : workspace_(workspace), metric_(choiceBox(tr("Measure"), "sweepMetric")),
      style_(choiceBox(tr("Kind of figure"), "sweepStyle", {tr("Curves"), tr("Grouped bars"), tr("Heat map")})),
      method_(choiceBox(tr("Method shown"), "sweepShownMethod")), plot_(new Plot("sweepPlot")),
      cellHeading_(plainLabel({}, TextStyle::Heading, "sweepCell")),
      cellFigures_(plainLabel({}, TextStyle::Body, "sweepCellFigures")),
      rocKind_(choiceBox(tr("Kind of ROC curve"), "sweepRocKind", {tr("ROC of subjects"), tr("ROC of pairs")})),
      roc_(new Plot("sweepRoc")), adopt_(primaryButton({}, "sweepAdopt")), adopted_(new Banner("sweepAdopted")),
      replicationText_(plainLabel({}, TextStyle::Muted, "sweepReplication")),
      replicating_(workspace.jobs(), tr("Comparing halves of scans"), BackgroundTask::Scope::Window) {
    connect(&workspace, &Workspace::shownSweepChanged, this, &SweepResults::measureReplication);
    connect(&workspace, &Workspace::planChanged, this, &SweepResults::showAdoption);
    connect(adopted_->addButton(tr("Train with them"), "sweepTrain"), &QPushButton::clicked, this, [&workspace] {
        emit workspace.pageRequested("train");
        emit workspace.trainingRequested();
    });
    auto* row = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row, 1);
    column->addWidget(adopted_);
    row->addWidget(figureCard(), 9);
    row->addWidget(cellCard(), 5);
    setResult(nullptr);
}

void SweepResults::listMetrics(const Target& target) {
    if (std::exchange(metrics_, target.metrics()) == target.metrics()) {
        return;
    }
    metric_->clear();
    for (const Metric metric : metrics_) {
        metric_->addItem(qText(metricRow(metric).title));
    }
    metric_->addItem(validationTitle(target));
    for (const ReplicationMeasureRow& measure : kReplicationMeasures) {
        metric_->addItem(measure.title);
    }
    metric_->setCurrentText(metricRow(target.mainMetric()).title);
}

Card* SweepResults::figureCard() {
    connect(plot_, &Plot::pointClicked, this, &SweepResults::selectEntry);
    connect(plot_, &Plot::cellClicked, this, &SweepResults::selectEntry);

    auto* choices = new QHBoxLayout;
    for (QComboBox* box : {metric_, style_, method_}) {
        choices->addWidget(box);
        connect(box, &QComboBox::activated, this, &SweepResults::redraw);
    }
    auto* card = new Card;
    card->body()->addLayout(choices);
    card->body()->addWidget(plot_, 1);
    card->body()->addWidget(replicationText_);
    return card;
}

Card* SweepResults::cellCard() {
    roc_->setPlaceholder(tr("Click a point or a cell to see how it does."));
    adopt_->setToolTip(tr("Sets this cell's values on the Train page."));
    connect(rocKind_, &QComboBox::activated, this, &SweepResults::showCell);
    connect(adopt_, &QPushButton::clicked, this, [this] {
        // The best cell may still change while the sweep runs.
        selected_ = static_cast<int>(shownEntry() - result_->methods.data());
        workspace_.setPlan(planWithCell());
    });

    auto* card = new Card;
    card->body()->addWidget(cellHeading_);
    card->body()->addWidget(cellFigures_);
    card->body()->addWidget(rocKind_);
    card->body()->addWidget(roc_, 1);
    card->body()->addWidget(adopt_);
    return card;
}

void SweepResults::setResult(StudyResultPtr result) {
    if (result && (!result_ || result_->plan != result->plan)) {
        selected_ = -1;
        if (!result_ || usualSweepStyle(result_->plan) != usualSweepStyle(result->plan)) {
            style_->setCurrentIndex(static_cast<int>(usualSweepStyle(result->plan)));
        }
        method_->clear();
        for (const std::string& method : result->plan.methods) {
            method_->addItem(methodTitle(method));
        }
    }
    result_ = std::move(result);
    listMetrics(result_ ? result_->roster->target : Target());
    measureReplication();
    metric_->setEnabled(result_ != nullptr);
    style_->setEnabled(result_ != nullptr);
    method_->setVisible(result_ && result_->plan.axes.size() > 1 && result_->plan.methods.size() > 1);
    redraw();
}

void SweepResults::measureReplication() {
    replicating_.cancel();
    replication_.reset();
    replicationText_->clear();
    const RunPtr& run = workspace_.shownSweep();
    if (!run || !run->cohort || !result_ || !result_->finished() || run->result->plan != result_->plan) {
        return;
    }
    replicating_.start(
        [run, store = workspace_.resultStore()](const Job& job) {
            return Analyst(run->cohort, run->result->roster, store).replicationSweep(run->result->plan, job);
        },
        [this](ReplicationSweep replication) {
            replicationText_->setText(qText(replication.summary()));
            replication_ = std::move(replication);
            redraw();
        });
}

void SweepResults::redraw() {
    SweepFigure drawn;
    if (result_) {
        SweepView view{static_cast<SweepStyle>(style_->currentIndex()), std::nullopt,
                       result_->plan.methods[method_->currentIndex()]};
        if (metric_->currentIndex() < std::ssize(metrics_)) {
            view.metric = metrics_[metric_->currentIndex()];
        }
        view.measure = metric_->currentIndex() - (metric_->count() - kReplicationMeasureCount);
        view.replication = view.measure >= 0 && replication_ && !replication_->cells.empty() ? &*replication_ : nullptr;
        if (view.measure < 0 || view.replication != nullptr) {
            drawn = sweepFigure(*result_, view);
        }
    }
    plot_->setPlaceholder(result_ ? tr("This is measured on halves of time series, once the sweep has finished.")
                                  : tr("Choose one of the paper's studies, or drag a range and press Run sweep."));
    entries_ = std::move(drawn.entries);
    plot_->setFigure(std::move(drawn.figure));
    showCell();
}

void SweepResults::selectEntry(int outer, int inner) {
    selected_ = entries_.at(outer).at(inner);
    showCell();
}

const MethodResult* SweepResults::shownEntry() const {
    const int index = !result_ ? -1 : (selected_ < 0 ? result_->best : selected_);
    return index < 0 ? nullptr : &result_->methods[index];
}

void SweepResults::showCell() {
    const MethodResult* entry = shownEntry();
    showAdoption();
    rocKind_->setEnabled(entry != nullptr);
    cellFigures_->setText(entry ? cellFiguresText(*entry, result_->roster->target) : QString());
    const bool isContinuous = result_ && result_->roster->target.isContinuous();
    rocKind_->setVisible(!isContinuous);
    if (!entry) {
        cellHeading_->setText(tr("No cell chosen"));
        roc_->setFigure({});
        return;
    }
    const QString title = qText(cellText(result_->plan.axes, entry->cell));
    const bool best = entry - result_->methods.data() == result_->best;
    cellHeading_->setText(best ? tr("%1 (best by validation)").arg(title) : title);
    Figure figure = isContinuous || rocKind_->currentIndex() == 0 ? mainFigure(*result_, entry->cell)
                                                                  : rocFigure(*result_, Metric::PairAuc, entry->cell);
    figure.title = title;
    roc_->setFigure(std::move(figure));
}

StudyPlan SweepResults::planWithCell() const {
    const MethodResult& entry = *shownEntry();
    StudyPlan plan = workspace_.plan();
    plan.overrides = withCell(result_->plan.overrides, result_->plan.axes, entry.cell);
    std::erase(plan.methods, entry.method);
    plan.methods.insert(plan.methods.begin(), entry.method);
    return plan;
}

void SweepResults::showAdoption() {
    const MethodResult* entry = shownEntry();
    const bool adopted = entry != nullptr && planWithCell() == workspace_.plan();
    adopt_->setEnabled(entry != nullptr && !adopted);
    adopt_->setText(adopted ? tr("These settings are in use") : tr("Use these settings"));
    adopted_->setMessage(adopted
                             ? tr("The Train page now has %1 with %2.")
                                   .arg(methodTitle(entry->method), qText(cellText(result_->plan.axes, entry->cell)))
                             : QString(),
                         Tone::Good);
}

}  // namespace cohortex
