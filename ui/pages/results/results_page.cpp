#include "ui/pages/results/results_page.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/store/result_folder.h"
#include "ui/figures/score_figures.h"
#include "ui/figures/study_figures.h"
#include "ui/figures/subject_figures.h"
#include "ui/pages/results/against_panel.h"
#include "ui/pages/results/confound_list.h"
#include "ui/pages/results/follow_up_panel.h"
#include "ui/pages/results/history_panel.h"
#include "ui/pages/results/measures_panel.h"
#include "ui/pages/results/overview_panel.h"
#include "ui/pages/results/result_tabs.h"
#include "ui/pages/results/subjects_panel.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/disclosure.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/verdict_tiles.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QStackedLayout>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// Adapts a figure of the whole study to FigurePanel.
template <typename Build, typename... Arguments>
auto ofStudy(Build build, const Arguments&... arguments) {
    return [=](const StudyResult& result, const MethodResult& /*chosen*/) { return build(result, arguments...); };
}

QWidget* noResults(Workspace& workspace) {
    auto* empty = new EmptyState("noResults", QObject::tr("Nothing has been trained yet"),
                                 QObject::tr("Train the methods, and their results on unseen people appear here."));
    empty->addButton(QObject::tr("Train now"), "trainNow", [&workspace] {
        emit workspace.pageRequested("train");
        emit workspace.trainingRequested();
    });
    return new CohortGate(workspace, QObject::tr("Open a cohort and train on it, and the results appear here."), empty);
}

}  // namespace

ResultsPage::ResultsPage(Workspace& workspace)
    : workspace_(workspace), exporting_(workspace.jobs(), tr("Exporting"), BackgroundTask::Scope::Window),
      stack_(new QStackedLayout(this)), runs_(choiceBox(tr("Run"), "runChoice")),
      method_(choiceBox(tr("Method to look at"), "methodChoice")),
      restore_(plainButton(tr("Restore its settings"), "restoreSettings")), stale_(new Banner("staleResults")),
      tiles_(new VerdictTiles), verdict_(new Banner("verdict")), confounds_(new ConfoundList(workspace)),
      notes_(new Banner("resultNotes")), tabs_(new ResultTabs([this] { presentTab(); })) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(makeRunRow());
    column->addWidget(stale_);
    column->addWidget(tiles_);
    auto* sentence = new QWidget;
    (new QVBoxLayout(sentence))->setContentsMargins({});
    sentence->layout()->addWidget(verdict_);
    column->addWidget(new Disclosure(tr("In a sentence"), "verdictSentence", sentence));
    column->addWidget(confounds_);
    column->addWidget(notes_);
    column->addWidget(tabs_, 1);
    stack_->addWidget(noResults(workspace));
    stack_->addWidget(content);
    addTabs();

    for (const auto signal :
         {&Workspace::shownRunChanged, &Workspace::runRemoved, &Workspace::planChanged, &Workspace::cohortChanged}) {
        connect(&workspace, signal, this, &ResultsPage::refresh);
    }

    connect(method_, &QComboBox::activated, this, &ResultsPage::presentTab);
}

QLayout* ResultsPage::makeRunRow() {
    QPushButton* save = plainButton(tr("Export results…"), "exportResults");
    save->setToolTip(plainToolTip(tr("Writes a folder of CSV tables, with all that is needed to repeat the run.")));
    restore_->setToolTip(plainToolTip(tr("Puts this run's methods and settings back on the Train page.")));
    auto* row = new QHBoxLayout;
    row->addWidget(runs_, 1);
    method_->setMinimumContentsLength(16);
    row->addWidget(method_);
    row->addWidget(restore_);
    row->addWidget(save);
    connect(runs_, &QComboBox::activated, this,
            [this](int index) { workspace_.showRun(evaluations(workspace_)[index]); });
    connect(restore_, &QPushButton::clicked, this, [this] { workspace_.setPlan(workspace_.shownRun()->result->plan); });
    connect(save, &QPushButton::clicked, this, &ResultsPage::exportRun);
    return row;
}

void ResultsPage::addTabs() {
    const auto ofScore = [](const StudyResult& result) { return result.roster->target.isContinuous(); };
    const auto ofGroups = std::not_fn(ofScore);
    const auto ofSites = [](const StudyResult& result) { return result.roster->siteCount() > 1; };
    const auto ofMeasures = [](const StudyResult& result) { return result.roster->measures.has_value(); };
    auto* curves = new FigurePanel({{"subjectRoc", ofStudy(rocFigure, Metric::SubjectAuc, Cell())},
                                    {"pairRoc", ofStudy(rocFigure, Metric::PairAuc, Cell())}});
    auto* scores = new FigurePanel({{"pairScores", pairScoresFigure}, {"confusionMatrix", confusionFigure}});
    auto* evidence = new FigurePanel(
        {{"differences", ofStudy(differencesFigure), tr("Train two methods or more to see how they differ.")},
         {"permutationTest", permutationFigure,
          tr("No permutation test was run for this method. For a p-value, set Permutations on the Train page and "
             "train again.")}});
    auto* splits = new FigurePanel({{"splits", ofStudy(splitsFigure)}});
    const auto* picture = splits->findChild<Plot*>();
    connect(picture, &Plot::cellClicked, this, [this, picture](int /*split*/, int column) {
        workspace_.selectSubject(picture->figure().x.hoverNames[column].toStdString());
    });

    tabs_->addViews(tr("Overview"), {{.panel = new OverviewPanel}});
    tabs_->addViews(tr("Predictions"), {{tr("ROC curves"), "rocView", curves, false, ofGroups},
                                        {tr("Scores and errors"), "scoresView", scores, true, ofGroups},
                                        {tr("Against the truth"), "truthView",
                                         new FigurePanel({{"predictions", predictionFigure}}), true, ofScore},
                                        {tr("By column"), "columnView", new AgainstPanel(workspace_), true},
                                        {tr("Subjects"), "subjectsView", new SubjectsPanel(workspace_), true}});
    tabs_->addViews(tr("Measures"), {{.panel = new MeasuresPanel, .perMethod = true, .suits = ofMeasures}});
    tabs_->addViews(tr("Checks"),
                    {{tr("Methods and chance"), "evidenceView", evidence, true},
                     {tr("Sites"), "sitesView", new FigurePanel({{"siteResults", siteFigure}}), true, ofSites},
                     {tr("Splits"), "splitsView", splits}});
    tabs_->addViews(
        tr("What would help"),
        {{tr("More people"), "learningCurveView", new FollowUpPanel(workspace_, FollowUp::learningCurve())},
         {tr("Another loss"), "lossesView", new FollowUpPanel(workspace_, FollowUp::losses()), false, ofGroups}});
    tabs_->addViews(tr("History"), {{.panel = new HistoryPanel(workspace_)}});
}

void ResultsPage::exportRun() {
    const RunPtr run = workspace_.shownRun();
    askSavePath(*this, QStringLiteral("run-%1").arg(run->number), {}, [this, run](const QString& path) {
        exporting_.start(
            [path, run](const TaskJob&) {
                writeResultFolder(chosenPath(path), false, *run->result, Inputs::of(*run->result->roster));
            },
            [this, path] { emit workspace_.statusRaised(tr("The results are in %1").arg(path)); });
    });
}

void ResultsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ResultsPage::refresh() {
    if (!isVisible()) {
        return;
    }
    const RunPtr& shown = workspace_.shownRun();
    stack_->setCurrentIndex(shown ? 1 : 0);
    if (!shown) {
        return;
    }
    runs_->clear();
    for (const RunPtr& run : evaluations(workspace_)) {
        runs_->addItem(runTitle(*run));
        if (run == shown) {
            runs_->setCurrentIndex(runs_->count() - 1);
        }
    }
    const StudyResult& result = *shown->result;
    const QString change = workspace_.changeSince(result);
    stale_->setMessage(change.isEmpty() ? change : tr("These results are out of date. %1").arg(change), Tone::Warning);
    restore_->setEnabled(result.plan != workspace_.plan());
    tiles_->setPoints(verdictPoints(result));
    verdict_->setMessage(qText(result.verdict + ' ' + result.measuresVerdict).trimmed(),
                         result.answers.covariates == Answer::No ? Tone::Warning : Tone::Neutral);
    confounds_->showRun(result);
    notes_->setMessage(qText(fmt::format("{}", fmt::join(result.notes, " "))), Tone::Warning);

    const QString chosen = method_->currentText();
    method_->clear();
    for (const MethodResult& method : result.methods) {
        method_->addItem(methodTitle(method.method));
    }
    method_->setCurrentText(chosen);
    tabs_->offerFor(result);
    presentTab();
}

void ResultsPage::presentTab() {
    const StudyResult& result = *workspace_.shownRun()->result;
    const ResultTabs::View& view = tabs_->currentView();
    method_->setVisible(view.perMethod);
    view.panel->present(result, result.methods[method_->currentIndex()]);
}

}  // namespace cohortex
