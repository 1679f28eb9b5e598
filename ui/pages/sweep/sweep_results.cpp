#include "ui/pages/sweep/sweep_results.h"

#include "ui/figures/study_figures.h"
#include "ui/pages/sweep/sweep_curves.h"
#include "ui/pages/sweep/sweep_film.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

namespace cohortex {
namespace {

QString cellFiguresText(const MethodResult& entry, const Target& target) {
    const MethodSummary& summary = entry.summary;
    const Estimate& main = summary.metrics[target.kind().main];
    return QObject::tr("%1\n%2 %3 (%4 to %5)\nIn validation %6\n%7 of %8 splits; %9 edges from walks")
        .arg(methodTitle(entry.method), metricRow(target.kind().main).title, numberText(main.mean),
             numberText(main.low), numberText(main.high), numberText(summary.validationMetric),
             QString::number(summary.finishedSplits), QString::number(entry.outcomes.size()),
             numberText(summary.addedEdges, 0));
}

}  // namespace

SweepResults::SweepResults(Workspace& workspace)
    : workspace_(workspace), curves_(new SweepCurves(workspace)), film_(new SweepFilm(workspace, *this)),
      picture_(new QStackedWidget), cellHeading_(plainLabel({}, TextStyle::Heading, "sweepCell")),
      cellFigures_(plainLabel({}, TextStyle::Body, "sweepCellFigures")),
      pictureKind_(choiceBox(tr("Picture of the cell"), "sweepPicture",
                             {tr("Communities"), tr("Prediction of subjects"), tr("ROC of pairs")})),
      roc_(new Plot("sweepRoc")), adopt_(primaryButton({}, "sweepAdopt")), adopted_(new Banner("sweepAdopted")) {
    connect(&workspace, &Workspace::planChanged, this, &SweepResults::showAdoption);
    connect(curves_, &SweepCurves::entryClicked, this, [this](int entry) {
        selected_ = entry;
        showCell();
    });
    connect(&Theme::instance(), &Theme::changed, this, &SweepResults::showCell);
    connect(film_, &SweepFilm::scrubbed, this, &SweepResults::selectPosition);
    connect(adopted_->addButton(tr("Train with them"), "sweepTrain"), &QPushButton::clicked, this, [&workspace] {
        emit workspace.pageRequested("train");
        emit workspace.trainingRequested();
    });
    picture_->addWidget(film_->brain());
    picture_->addWidget(roc_);
    picture_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    auto* above = new Card({}, curves_);
    above->body()->addWidget(film_->strip());
    auto* below = new QHBoxLayout;
    below->addWidget(new Card({}, picture_), 2);
    below->addWidget(cellCard(), 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(above, 4);
    column->addLayout(below, 3);
    column->addWidget(adopted_);
    setResult(nullptr, nullptr);
}

Card* SweepResults::cellCard() {
    adopt_->setToolTip(tr("Sets this cell's values on the Train page."));
    connect(pictureKind_, &QComboBox::activated, this, &SweepResults::showCell);
    connect(adopt_, &QPushButton::clicked, this, [this] {
        // The best cell may still change while the sweep runs.
        selected_ = static_cast<int>(shownEntry() - result_->methods.data());
        workspace_.setPlan(planWithCell());
    });

    auto* card = new Card;
    card->body()->addWidget(cellHeading_);
    card->body()->addWidget(cellFigures_);
    card->body()->addStretch();
    card->body()->addWidget(pictureKind_);
    card->body()->addWidget(adopt_);
    return card;
}

void SweepResults::setResult(StudyResultPtr result, CohortPtr cohort) {
    if (!result || !result_ || result_->plan != result->plan) {
        selected_ = -1;
    }
    result_ = std::move(result);
    cohort_ = std::move(cohort);
    curves_->setResult(result_, cohort_);
    showCell();
}

void SweepResults::selectPosition(int position) {
    const MethodResult& shown = *shownEntry();
    Cell cell = shown.cell;
    cell.front() = result_->plan.axes.front().values[position];
    selected_ = static_cast<int>(result_->find(shown.method, cell) - result_->methods.data());
    showCell();
}

const MethodResult* SweepResults::shownEntry() const {
    if (!result_) {
        return nullptr;
    }
    return &result_->methods[selected_ >= 0 ? selected_ : result_->finished() ? std::max(result_->best, 0) : 0];
}

void SweepResults::showCell() {
    enum Picture { kCommunities, kSubjects, kPairs };
    const MethodResult* entry = shownEntry();
    showAdoption();
    pictureKind_->setEnabled(entry != nullptr);
    cellFigures_->setText(entry ? cellFiguresText(*entry, result_->roster->target) : QString());
    if (!entry) {
        cellHeading_->setText(tr("No cell chosen"));
        roc_->setFigure({});
        film_->clear();
        return;
    }
    const bool isContinuous = result_->roster->target.isContinuous();
    offerItem(*pictureKind_, kCommunities, cohort_ != nullptr);
    offerItem(*pictureKind_, kPairs, !isContinuous);
    if (const int kind = pictureKind_->currentIndex();
        (kind == kCommunities && !cohort_) || (kind == kPairs && isContinuous)) {
        pictureKind_->setCurrentIndex(kSubjects);
    }
    const QString title = qText(cellText(result_->plan.axes, entry->cell));
    const bool best = result_->finished() && entry - result_->methods.data() == result_->best;
    cellHeading_->setText(best ? tr("%1 (best by validation)").arg(title) : title);
    film_->showCell(cohort_, result_->plan, entry->cell);
    picture_->setCurrentIndex(pictureKind_->currentIndex() == kCommunities ? 0 : 1);
    Figure figure = pictureKind_->currentIndex() == kPairs ? rocFigure(*result_, Metric::PairAuc, entry->cell)
                                                           : mainFigure(*result_, entry->cell);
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
