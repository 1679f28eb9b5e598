#include "ui/pages/visits/retest_panel.h"

#include "engine/store/tables/visit_tables.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/visit_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/table_exports.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>

namespace cohortex {

RetestPanel::RetestPanel()
    : sentence_(new Banner("retestSentence")),
      summary_(new TextTable(QObject::tr("What repeats"), "retestSummary", QList<int>{0})),
      connections_(new Plot("retestConnections")), networks_(new Plot("retestNetworks")), brain_(new SceneView) {
    brain_->setObjectName("retestBrain");
    brain_->setAccessibleName(QObject::tr("How well each region's connections repeat"));
    networks_->setPlaceholder(QObject::tr("Networks need the regions' coordinates."));
    QPushButton* tables = sentence_->addButton(QObject::tr("Export"), "visitsExport");
    tables->setMenu(new QMenu(tables));
    tables->menu()->setObjectName("visitsExport");
    addTableExports(*tables->menu(),
                    {{"flow", QObject::tr("Flow of participants (CSV)…")},
                     {"retest", QObject::tr("What repeats (CSV)…")},
                     {"reliability", QObject::tr("Every intraclass correlation (CSV)…")},
                     {"changes", QObject::tr("Each person's change (CSV)…")},
                     {"communities", QObject::tr("Communities at each visit (CSV)…")}},
                    [this] { return [results = results_] { return visitTables(results->retest, results->usual); }; });
    auto* brainCard = new Card({}, brain_);
    brainCard->body()->addWidget(new SceneControls({brain_}));
    auto* plots = new QHBoxLayout;
    plots->addWidget(new Card({}, connections_), 1);
    plots->addWidget(summary_, 1);
    auto* grid = new QGridLayout(this);
    grid->addWidget(sentence_, 0, 0, 1, 2);
    grid->addWidget(brainCard, 1, 0);
    grid->addWidget(new Card({}, networks_), 1, 1);
    grid->addLayout(plots, 2, 0, 1, 2);
    grid->setRowStretch(1, 2);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
}

void RetestPanel::present(const VisitResultsPtr& results) {
    results_ = results;
    const Retest& retest = results->retest;
    sentence_->setMessage(qText(retest.sentence()));
    summary_->setTable(retest.summaryTable());
    connections_->setFigure(retestHistogram(retest));
    networks_->setFigure(retestNetworksFigure(retest));
    Scene scene = results->blank;
    scene.title = QObject::tr("How well each region's connections repeat");
    paintRegionValues(scene, Eigen::RowVectorXd::Map(retest.regions.data(), std::ssize(retest.regions)).cast<float>(),
                      0, 1, QObject::tr("Median intraclass correlation"));
    brain_->setScene(std::move(scene));
}

}  // namespace cohortex
