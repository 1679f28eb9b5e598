#include "ui/pages/sweep/sweep_curves.h"

#include "ui/figures/study_figures.h"
#include "ui/pages/sweep/sweep_history.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/tick_button.h"

#include <QBoxLayout>
#include <QComboBox>

namespace cohortex {
namespace {

/// A smaller range of the main metric is of no consequence, however certain.
constexpr double kNoticeableGain = 0.02;

bool accuracyMoves(const StudyResult& sweep) {
    const auto [least, most] = std::ranges::minmax(convertAll(sweep.methods, [&](const MethodResult& entry) {
        return entry.summary.metrics[sweep.roster->target.kind().main].mean;
    }));
    return sweep.finished() && !sweep.withinNoise && most - least >= kNoticeableGain;
}

}  // namespace

SweepCurves::SweepCurves(Workspace& workspace)
    : workspace_(workspace), metric_(choiceBox(tr("Measure of accuracy"), "sweepMetric")),
      measure_(choiceBox(tr("Measure of the communities"), "sweepMeasure")),
      style_(choiceBox(tr("Kind of figure"), "sweepStyle", {tr("Curves"), tr("Grouped bars"), tr("Heat map")})),
      method_(choiceBox(tr("Method shown"), "sweepShownMethod")),
      overlays_(new TickButton(tr("Earlier sweeps to lay over this one"), "sweepOverlays", tr("Lay over it…"))),
      plots_{new Plot("sweepPlot"), new Plot("sweepReplication")}, row_(new QHBoxLayout(this)),
      replicating_(*this, workspace.jobs()) {
    for (const ReplicationMeasureRow& measure : kReplicationMeasures) {
        measure_->addItem(tr("Communities: %1").arg(QString(measure.title).toLower()));
        measure_->setItemData(measure_->count() - 1, plainToolTip(measure.meaning), Qt::ToolTipRole);
    }
    row_->setContentsMargins({});
    const std::array<QList<QComboBox*>, 2> boxes{{{metric_, method_}, {measure_, style_}}};
    for (int side = 0; side < 2; ++side) {
        auto* choices = new QHBoxLayout;
        for (QComboBox* box : boxes[side]) {
            choices->addWidget(box);
            connect(box, &QComboBox::activated, this, &SweepCurves::redraw);
        }
        auto* column = new QVBoxLayout;
        column->addLayout(choices);
        column->addWidget(plots_[side], 1);
        row_->addLayout(column, 1);
        const auto click = [this, side](int outer, int inner) {
            if (outer < std::ssize(entries_[side])) {
                emit entryClicked(entries_[side][outer].at(inner));
            }
        };
        connect(plots_[side], &Plot::pointClicked, this, click);
        connect(plots_[side], &Plot::cellClicked, this, click);
    }
    plots_[0]->setPlaceholder(tr("Ask one of the papers' questions, or drag a range and press Run sweep."));
    const auto follow = [this] {
        listOverlays();
        measureReplication();
        redraw();
    };
    connect(overlays_, &TickButton::edited, this, follow);
    connect(&workspace, &Workspace::runsChanged, this, follow);
    connect(&replicating_, &WatchedTaskBase::stopped, plots_[1], &Plot::setPlaceholder);
}

QWidget* SweepCurves::overlayButton() const {
    return overlays_;
}

void SweepCurves::setResult(StudyResultPtr result, CohortPtr cohort) {
    if (result && (!result_ || result_->plan != result->plan)) {
        if (!result_ || usualSweepStyle(result_->plan) != usualSweepStyle(result->plan)) {
            style_->setCurrentIndex(static_cast<int>(usualSweepStyle(result->plan)));
        }
        method_->clear();
        for (const std::string& method : result->plan.methods) {
            method_->addItem(methodTitle(method));
        }
    }
    result_ = std::move(result);
    cohort_ = std::move(cohort);
    listMetrics(result_ ? result_->roster->target : Target());
    listOverlays();
    measureReplication();
    for (QComboBox* box : {metric_, measure_, style_}) {
        box->setEnabled(result_ != nullptr);
    }
    method_->setVisible(result_ && result_->plan.axes.size() > 1 && result_->plan.methods.size() > 1);
    redraw();
}

void SweepCurves::listMetrics(const Target& target) {
    if (std::exchange(metrics_, target.kind().metrics) == target.kind().metrics) {
        return;
    }
    metric_->clear();
    for (const Metric metric : metrics_) {
        metric_->addItem(qText(metricRow(metric).title));
    }
    metric_->addItem(validationTitle(target));
    metric_->setCurrentText(metricRow(target.kind().main).title);
}

void SweepCurves::listOverlays() {
    Texts titles;
    for (const RunPtr& run : sweepsOf(workspace_)) {
        if (result_ && run->result != result_ && canLayOver(result_->plan, run->result->plan) &&
            run->result->roster->target.kind().metrics == metrics_) {
            titles.push_back(sweepTitle(*run).toStdString());
        }
    }
    overlays_->setItems(titles, overlays_->ticked());
    overlays_->setEnabled(!titles.empty());
}

std::vector<RunPtr> SweepCurves::overlaid() const {
    std::vector<RunPtr> runs = sweepsOf(workspace_);
    std::erase_if(runs, [ticked = overlays_->ticked()](const RunPtr& run) {
        return !contains(ticked, sweepTitle(*run).toStdString());
    });
    return runs;
}

void SweepCurves::measureReplication() {
    std::vector<Swept> wanted =
        convertAll(overlaid(), [](const RunPtr& run) { return Swept(run->cohort, run->result->plan); });
    if (result_) {
        wanted.emplace_back(cohort_, result_->plan);
    }
    std::erase_if(wanted, [](const Swept& swept) { return !swept.first; });
    const bool asked = replicating_.ask(
        wanted,
        [wanted, store = workspace_.resultStore()](const Job& job) {
            return convertAll(wanted, [&](const Swept& swept) {
                const auto& [cohort, plan] = swept;
                const auto roster = std::make_shared<const Roster>(makeRoster(*cohort));
                return std::pair(swept, Analyst(cohort, roster, store).replicationSweep(plan, job));
            });
        },
        [this](std::vector<std::pair<Swept, ReplicationSweep>> replications) {
            replications_ = std::move(replications);
            if (const ReplicationSweep* own = result_ ? replicationOf({cohort_, result_->plan}) : nullptr) {
                plots_[1]->setPlaceholder(qText(own->summary()));
            }
            redraw();
            emit sentencesChanged();
        });
    if (asked) {
        plots_[1]->setPlaceholder(cohort_ ? tr("Comparing the communities in two halves of each scan…") : QString());
    }
}

const ReplicationSweep* SweepCurves::replicationOf(const Swept& swept) const {
    const auto found = std::ranges::find(replications_, swept, &std::pair<Swept, ReplicationSweep>::first);
    return found == replications_.end() ? nullptr : &found->second;
}

bool SweepCurves::communitiesLead() const {
    const ReplicationSweep* replication = result_ ? replicationOf({cohort_, result_->plan}) : nullptr;
    return replication != nullptr && replication->moves(kReliability) && !accuracyMoves(*result_);
}

QString SweepCurves::sentences() const {
    const ReplicationSweep* replication = replicationOf({cohort_, result_->plan});
    if (replication == nullptr || replication->cells.empty() || result_->plan.isLearningCurve()) {
        return qText(result_->verdict);
    }
    const std::string communities = replication->summary();
    return qText(communitiesLead() ? communities + ' ' + result_->verdict : result_->verdict + ' ' + communities);
}

SweepFigure SweepCurves::draw(const StudyResult& sweep, const CohortPtr& cohort, bool communities) const {
    SweepView view{.style = static_cast<SweepStyle>(style_->currentIndex()),
                   .method = sweep.plan.methods[sweep.plan.axes.size() > 1 ? method_->currentIndex() : 0],
                   .measure = measure_->currentIndex()};
    if (metric_->currentIndex() < std::ssize(metrics_)) {
        view.metric = metrics_[metric_->currentIndex()];
    }
    if (communities) {
        view.replication = replicationOf({cohort, sweep.plan});
        if (view.replication == nullptr || view.replication->cells.empty()) {
            return {};
        }
    }
    return sweepFigure(sweep, view);
}

void SweepCurves::redraw() {
    for (int side = 0; side < 2; ++side) {
        SweepFigure drawn = result_ ? draw(*result_, cohort_, side == 1) : SweepFigure();
        if (!drawn.figure.empty() && static_cast<SweepStyle>(style_->currentIndex()) == SweepStyle::Curves) {
            for (const RunPtr& run : overlaid()) {
                layOver(drawn.figure, draw(*run->result, run->cohort, side == 1).figure,
                        tr("Sweep %1").arg(run->number));
            }
        }
        drawn.figure.title.clear();  // The box above it says the same, and the curves need the room.
        entries_[side] = std::move(drawn.entries);
        plots_[side]->setFigure(std::move(drawn.figure));
    }
    row_->setDirection(communitiesLead() ? QBoxLayout::RightToLeft : QBoxLayout::LeftToRight);
}

}  // namespace cohortex
