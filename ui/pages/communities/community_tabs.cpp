#include "ui/pages/communities/community_tabs.h"

#include "engine/store/tables/community_tables.h"
#include "ui/figures/brain/flow_picture.h"
#include "ui/pages/communities/brain_gallery.h"
#include "ui/pages/communities/measure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/list_search.h"
#include "ui/widgets/text_table.h"

#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QVBoxLayout>

namespace cohortex {
namespace {

class FlowView : public QWidget {
public:
    explicit FlowView(const FoundCommunities& found) : found_(found) {
        setObjectName("communityFlow");
        setAccessibleName(tr("How regions move between communities from A to B"));
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (found_.layout) {
            QPainter painter(this);
            painter.setRenderHint(QPainter::Antialiasing);
            paintFlow(painter, rect().adjusted(0, 0, 0, -6), found_.pair, {"A", "B"});
        }
    }

    const FoundCommunities& found_;
};

QWidget* captionedTab(QWidget* content, QLabel* caption) {
    auto* tab = new QWidget;
    auto* column = new QVBoxLayout(tab);
    column->setContentsMargins(8, 4, 8, 4);
    column->setSpacing(2);
    column->addWidget(content, 1);
    column->addWidget(caption);
    return tab;
}

QString movedText(const BrainPair& pair) {
    const int regions = pair.cohort->regionCount();
    const double same = agreement(pair.brains[0].partition, pair.brains[1].partition);
    return QObject::tr("%1 of %2 regions lie in another community in B than in A. Some always do, so this is no test.")
        .arg(qRound((1 - same) * regions))
        .arg(regions);
}

QString regionsCaption(const Communities& communities) {
    return communities.differingRegions().empty()
               ? qText(groupComparisonText(communities))
               : QObject::tr("The share of each group in whom the region lies in the named community.");
}

}  // namespace

CommunityTabs::CommunityTabs(CommunityFinder& finder, QWidget* brains)
    : finder_(finder), measures_(new MeasurePanel), findings_(plainLabel({}, TextStyle::Body, "communityFindings")),
      flow_(new FlowView(finder.found())), moved_(plainLabel({}, TextStyle::Muted, "movedRegions")),
      regions_(new TextTable(tr("Regions that differ between the groups"), "differingRegions", {0, 1})),
      regionsText_(plainLabel({}, TextStyle::Muted, "differingRegionsText")) {
    setObjectName("communityTabs");
    auto* gallery = new BrainGallery(finder);
    connect(gallery, &BrainGallery::personChosen, this, [this, brains] { setCurrentWidget(brains); });
    addTab(brains, tr("Brains"));
    addTab(gallery, tr("Gallery"));
    addTab(captionedTab(measures_, findings_), tr("Groups"));
    addTab(captionedTab(flow_, moved_), tr("From A to B"));
    addTab(captionedTab(withSearch(regions_), regionsText_), tr("Regions that differ"));

    findings_->setToolTip(plainToolTip(
        tr("Silhouette: how well a person's communities are separated. Modularity: how much of their connectivity lies "
           "inside communities. Agreement: the share of their regions that have the cohort's usual community.")));

    auto* flowMenu = new QMenu(this);
    QAction* exportFlow = flowMenu->addAction(tr("Export a figure…"), this, [this] {
        finder_.changeView([](CommunityView& view) { view.figure.panels.insert(SheetPanel::Flow); });
        finder_.composeFigure();
    });
    connect(&finder, &CommunityFinder::foundChanged, exportFlow,
            [this, exportFlow] { exportFlow->setEnabled(finder_.found().communities != nullptr); });
    showOnRightClick(*flow_, *flowMenu);

    Workspace& workspace = finder.workspace();
    connect(measures_, &MeasurePanel::subjectClicked, this,
            [&workspace](int subject) { workspace.selectSubject(workspace.cohort()->subjects[subject].id); });
    connect(regions_, &QTableWidget::cellClicked, this, [this](int row) {
        finder_.workspace().selectRegion(finder_.found().communities->differingRegions().at(row));
    });
    connect(&finder, &CommunityFinder::foundChanged, this, &CommunityTabs::showFound);
}

void CommunityTabs::showFound() {
    const auto& [layout, pair, communities, adjusted, moved] = finder_.found();
    flow_->update();
    moved_->setText(layout ? movedText(pair) : QString());
    if (!communities) {
        measures_->clear();
        regions_->setRows({});
        findings_->clear();
        regionsText_->clear();
        return;
    }
    measures_->setMeasures(*communities, adjusted, pair.choices);
    findings_->setText(qText(groupComparisonText(*communities)));
    regions_->setTable(regionDifferencesTable(*communities));
    regionsText_->setText(regionsCaption(*communities));
}

}  // namespace cohortex
