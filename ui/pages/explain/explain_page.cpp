#include "ui/pages/explain/explain_page.h"

#include "engine/analysis/study/remedies.h"
#include "engine/io/csv_writer.h"
#include "engine/store/tables/explanation_tables.h"
#include "ui/brain/region_view.h"
#include "ui/brain/scene_controls.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/explanation_scenes.h"
#include "ui/pages/explain/pair_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>
#include <fmt/ranges.h>

namespace cohortex {

ExplainPage::ExplainPage(Workspace& workspace)
    : RefitPage(workspace, "explain", tr("Explaining the model")), summary_(new Banner("explanationSummary")),
      cautions_(new Banner("explanationCautions")) {
    auto* splitter = new QSplitter;
    splitter->addWidget(makeBrain());
    splitter->addWidget(makeTables());
    splitter->setSizes({4300, 5700});
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins({});
    methodBox()->setMinimumContentsLength(16);
    grid->addWidget(methodBox(), 0, 0);
    grid->addWidget(summary_, 0, 1);
    grid->addWidget(cautions_, 1, 0, 1, 2);
    grid->addWidget(splitter, 2, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(2, 1);
    setContent(content);
}

QWidget* ExplainPage::makeBrain() {
    view_ = makeRegionView(workspace(), "explanation", tr("The explanation on the brain"));
    auto* controls = new SceneControls({view_});
    QMenu& menu = *controls->exportMenu();
    menu.addSeparator();
    menu.addAction(tr("The table (CSV)…"), this, &ExplainPage::exportTable)->setObjectName("exportExplanation");
    addCopyCommand(menu);
    auto* card = new Card({}, view_);
    card->body()->addWidget(controls);
    return card;
}

QWidget* ExplainPage::makeTables() {
    regions_ = new TextTable(tr("Regions by influence"), "influentialRegions", {1});
    connections_ = new TextTable(tr("Connections by influence"), "influentialConnections", {1, 2});
    pair_ = new PairPanel(workspace());
    tabs_ = new QTabWidget;
    tabs_->setObjectName("explanationTabs");
    regionSummary_ = plainLabel({}, TextStyle::Body, "regionSummary");
    auto* regionPage = new QWidget;
    auto* column = new QVBoxLayout(regionPage);
    column->addWidget(regionSummary_, 0, Qt::AlignTop);
    regionList_ = withSearch(regions_);
    column->addWidget(regionList_, 1);

    tabs_->addTab(withSearch(connections_), tr("Connections"));
    tabs_->addTab(regionPage, tr("Regions"));
    tabs_->addTab(pair_, tr("Two people"));

    connect(tabs_, &QTabWidget::currentChanged, this, [this] {
        connections_->followRow(-1);
        drawBrain();
    });
    connect(connections_, &QTableWidget::currentCellChanged, this, &ExplainPage::drawBrain);
    connect(pair_, &PairPanel::comparisonChanged, this, &ExplainPage::drawBrain);
    connect(regions_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (explanation_ && row >= 0) {
            workspace().selectRegion(explanation_->regions[row].region);
        }
    });
    connect(&workspace(), &Workspace::regionSelected, this, [this] {
        regions_->followRow(explanation_ ? rankOfRegion(explanation_->regions, workspace().selectedRegion()) : -1);
    });
    return tabs_;
}

void ExplainPage::analyse() {
    using Result = std::pair<ExplanationPtr, Scene>;
    task().start(
        [analyst = analyst(), request = request()](const Job& job) {
            const ExplanationPtr explanation = analyst->explanation(request, job);
            return Result(explanation, blankScene(*explanation->cohort));
        },
        [this](Result result) {
            std::tie(explanation_, blank_) = std::move(result);
            summary_->setMessage(qText(explanation_->summary()),
                                 explanation_->isTrustworthy() ? Tone::Neutral : Tone::Warning);
            const StudyResult& study = *run().result;
            const Texts confounds =
                convertAll(study.roster->confounds, [&](const Confound& one) { return confoundText(one, study); });
            cautions_->setMessage(qText(fmt::to_string(fmt::join(confounds, " "))), Tone::Warning);
            regionSummary_->setText(qText(explanation_->regionSummary()));
            regionList_->setVisible(explanation_->ranksRegions());
            regions_->setTable(regionInfluenceTable(*explanation_));
            connections_->setTable(connectionInfluenceTable(*explanation_));
            pair_->setExplanation(
                explanation_, [analyst = analyst(), request = request()](std::array<int, 2> subjects, const Job& job) {
                    return analyst->comparison(request, subjects, job);
                });
            showContent(explanation_->numerics);
        });
}

void ExplainPage::forget() {
    explanation_.reset();
    pair_->setExplanation(nullptr, {});
}

std::vector<std::string> ExplainPage::ownArguments() const {
    if (!pair_->comparison()) {
        return {};
    }
    const auto [first, second] = pair_->comparison()->subjects;
    const std::vector<Subject>& subjects = explanation_->cohort->subjects;
    return {"--compare", subjects[first].id, "--compare", subjects[second].id};
}

void ExplainPage::drawBrain() {
    if (!explanation_) {
        return;
    }
    if (tabs_->currentIndex() == Regions) {
        view_->setScene(influenceScene(blank_, *explanation_));
    } else if (tabs_->currentIndex() == Connections) {
        view_->setScene(connectionScene(blank_, *explanation_, connections_->currentRow()));
    } else {
        const auto& comparison = pair_->comparison();
        view_->setScene(comparison ? comparisonScene(blank_, *explanation_->cohort, *comparison) : blank_);
    }
}

void ExplainPage::exportTable() {
    if (tabs_->currentIndex() != TwoPeople) {
        const QString name = tabs_->currentIndex() == Regions ? "regions" : "connections";
        saveAs(*this, name, "csv", [explanation = explanation_, name] {
            return explanationTables(*explanation).at(name.toStdString() + ".csv");
        });
    } else if (pair_->comparison()) {
        saveAs(*this, "pair", "csv", [cohort = explanation_->cohort, comparison = *pair_->comparison()] {
            return csvText(pairTable(*cohort, comparison));
        });
    }
}

}  // namespace cohortex
