#include "ui/pages/explain/explain_page.h"

#include "engine/analysis/communities/community_space.h"
#include "engine/cohort/group_mean.h"
#include "engine/store/models/brain_tables.h"
#include "ui/brain/region_view.h"
#include "ui/brain/scene_controls.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/pages/explain/explanation_scenes.h"
#include "ui/pages/explain/pair_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

namespace cohortex {
namespace {

/// Regions with no coordinates stand near those whose connections are like their own.
Scene blankScene(const Cohort& cohort) {
    Scene scene;
    if (cohort.atlas->hasPositions()) {
        scene = regionScene(*cohort.atlas, nullptr);
    } else {
        const Matrix mean = groupMean(cohort);
        const Matrix layout = embeddingPositions(mean, principalAxes(mean));
        scene = regionScene(*cohort.atlas, &layout);
        scene.footnote = QObject::tr("No coordinates: placed by mean connectivity");
    }
    scene.simulated = cohort.simulated;
    return scene;
}

QString stabilityText(double share, const Explanation& explanation) {
    return QObject::tr("%1 of %2").arg(qRound(share * explanation.fits.size())).arg(explanation.fits.size());
}

}  // namespace

ExplainPage::ExplainPage(Workspace& workspace)
    : RefitPage(workspace, "explain", tr("Explaining the model")), summary_(new Banner("explanationSummary")) {
    auto* splitter = new QSplitter;
    splitter->addWidget(makeBrain());
    splitter->addWidget(makeTables());
    splitter->setSizes({5000, 5000});
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins({});
    methodBox()->setMinimumContentsLength(16);
    grid->addWidget(methodBox(), 0, 0);
    grid->addWidget(summary_, 0, 1);
    grid->addWidget(splitter, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(1, 1);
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
    regions_ = new TextTable(tr("Regions by influence"), "influentialRegions",
                             {tr("Rank"), tr("Region"), tr("Influence"), tr("Stability")}, {1});
    regions_->explainColumn(2, tr("The root mean square effect of its connections."));
    regions_->explainColumn(3, tr("In how many splits it is among the top tenth of regions."));
    connections_ = new TextTable(tr("Connections by influence"), "influentialConnections",
                                 {tr("Rank"), tr("Between"), tr("And"), tr("Effect"), tr("Stability")}, {1, 2});
    connections_->explainColumn(3, tr("Its correlation with the model's score among held-out people, as far as it also "
                                      "goes with their true group."));
    connections_->explainColumn(4, tr("In how many splits it is among the top twentieth, with the same sign."));
    pair_ = new PairPanel(workspace());
    tabs_ = new QTabWidget;
    tabs_->setObjectName("explanationTabs");
    tabs_->addTab(regions_, tr("Regions"));
    tabs_->addTab(connections_, tr("Connections"));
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

void ExplainPage::analyse(const CohortPtr& cohort, const StudyPlan& plan) {
    using Result = std::pair<std::shared_ptr<const Explanation>, Scene>;
    task().start(
        [cohort, plan](const Job& job) {
            const auto explanation = std::make_shared<const Explanation>(explain(cohort, plan, job));
            return Result(explanation, blankScene(*cohort));
        },
        [this](Result result) {
            std::tie(explanation_, blank_) = std::move(result);
            const bool doubtful = isNearChance(explanation_->subjectAuc, *explanation_->cohort);
            summary_->setMessage(qText(explanation_->summary()), doubtful ? Tone::Warning : Tone::Neutral);
            fillTables();
            pair_->setExplanation(explanation_);
            showContent();
        });
}

void ExplainPage::forget() {
    explanation_.reset();
    pair_->setExplanation(nullptr);
}

std::vector<std::string> ExplainPage::ownArguments() const {
    if (!pair_->comparison()) {
        return {};
    }
    const auto [first, second] = pair_->comparison()->subjects;
    const std::vector<Subject>& subjects = explanation_->cohort->subjects;
    return {"--compare", subjects[first].id, "--compare", subjects[second].id};
}

void ExplainPage::fillTables() {
    const auto name = [this](int region) { return blank_.nodes[region].name; };
    QList<QStringList> rows;
    for (const RegionInfluence& one : explanation_->regions) {
        rows.append({QString::number(rows.size() + 1), name(one.region), numberText(one.influence, 3),
                     stabilityText(one.stability, *explanation_)});
    }
    regions_->setRows(rows);
    rows.clear();
    for (const ConnectionInfluence& one : explanation_->connections) {
        rows.append({QString::number(rows.size() + 1), name(one.from), name(one.to), numberText(one.effect),
                     stabilityText(one.stability, *explanation_)});
    }
    connections_->setRows(rows);
}

void ExplainPage::drawBrain() {
    if (!explanation_) {
        return;
    }
    if (tabs_->currentWidget() == regions_) {
        view_->setScene(influenceScene(blank_, *explanation_));
    } else if (tabs_->currentWidget() == connections_) {
        view_->setScene(connectionScene(blank_, *explanation_, connections_->currentRow()));
    } else {
        const auto& comparison = pair_->comparison();
        view_->setScene(comparison ? comparisonScene(blank_, *explanation_->cohort, *comparison) : blank_);
    }
}

void ExplainPage::exportTable() {
    if (tabs_->currentWidget() != pair_) {
        const QString name = tabs_->currentWidget() == regions_ ? "regions" : "connections";
        saveAs(*this, name, "csv", [explanation = explanation_, name] {
            return explanationTables(*explanation).at(name.toStdString() + ".csv");
        });
    } else if (pair_->comparison()) {
        saveAs(*this, "pair", "csv", [cohort = explanation_->cohort, comparison = *pair_->comparison()] {
            return pairTable(*cohort, comparison);
        });
    }
}

}  // namespace cohortex
