#include "ui/pages/train/graph_preview.h"

#include "engine/cohort/group_mean.h"
#include "engine/model/method.h"
#include "engine/model/network_graph.h"
#include "ui/figures/region_axis.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include "engine/analysis/communities/community_space.h"
#include "ui/brain/region_view.h"
#include "ui/brain/scene_controls.h"
#include "ui/figures/brain/blank_scene.h"
#include "ui/figures/brain/graph_scenes.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/network_axes.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <algorithm>
#include <numeric>

namespace cohortex {
namespace {

enum GraphPicture { kWalks, kFilter, kBetweenNetworks, kAsMatrix };

/// Until one is clicked, the region nearest to the left angular gyrus: it is in sight, and its connections reach far.
int usualSeed(const Scene& scene) {
    const auto distance = [](const SceneNode& node) { return node.position.distanceToPoint({-50, -58, 32}); };
    return static_cast<int>(std::ranges::min_element(scene.nodes, {}, distance) - scene.nodes.begin());
}

Figure graphBetweenNetworks(const GroupGraph& graph, const std::vector<RegionNetwork>& networks) {
    Figure figure = networkMeansFigure(100 * (graph.adjacency().array() != 0).cast<float>(), networks);
    figure.title = QObject::tr("Edges between networks");
    figure.heatMap->label = QObject::tr("Pairs linked (%)");
    figure.heatMap->range = {0, 100};
    figure.heatMap->decimals = 0;
    return figure;
}

Figure graphAsMatrix(const GroupGraph& graph, const Atlas& atlas) {
    HeatMap map{.values = (graph.base.array() != 0).cast<float>() + 2 * (graph.added.array() != 0).cast<float>(),
                .label = QObject::tr("Edge"),
                .classes = {QObject::tr("None"), QObject::tr("Neighbours"), QObject::tr("Added by walks")}};
    return {
        .title = QObject::tr("Group graph"), .x = regionAxis(atlas), .y = regionAxis(atlas), .heatMap = std::move(map)};
}

/// The first method that walks, or else the first that has a graph; null if none has.
const Method* previewedMethod(const StudyPlan& plan) {
    const Method* previewed = nullptr;
    for (const std::string& name : plan.methods) {
        if (const Method& method = findMethod(name);
            method.family->learnsGraphFilters && (previewed == nullptr || (method.walks && !previewed->walks))) {
            previewed = &method;
        }
    }
    return previewed;
}

}  // namespace

GraphPreview::GraphPreview(Workspace& workspace)
    : workspace_(workspace), task_(*this, workspace.jobs()),
      view_(choiceBox(tr("View of the graph"), "graphView",
                      {tr("A region's walks"), tr("A region's filter"), tr("Between networks"), tr("As a matrix")})),
      count_(plainLabel({}, TextStyle::Body, "edgeCount")), plot_(new Plot("groupGraph")),
      brain_(makeRegionView(workspace, "graphBrain", tr("The group graph on the brain"))), brainPanel_(new QWidget) {
    auto* panel = new QVBoxLayout(brainPanel_);
    panel->setContentsMargins({});
    panel->addWidget(brain_, 1);
    panel->addWidget(new SceneControls({brain_}));
    brainPanel_->hide();
    view_->setMinimumContentsLength(15);
    count_->setToolTip(plainToolTip(tr("This preview is made from all subjects. In training, each split builds its "
                                       "own graph from its training subjects. ")));
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 0, 0);
    row->addWidget(count_, 1);
    row->addWidget(view_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(row);
    column->addWidget(plot_, 1);
    column->addWidget(brainPanel_, 1);

    connect(plot_, &Plot::cellClicked, this, [this](int line) {
        if (!rows_.empty()) {
            workspace_.selectRegion(rows_[line] == workspace_.selectedRegion() ? -1 : rows_[line]);
        }
    });
    connect(view_, &QComboBox::activated, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::regionSelected, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::planChanged, this, &GraphPreview::compute);
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        task_.clear();
        ofCohort_ = std::make_shared<Memo>();
        graph_.reset();
        draw();
        compute();
    });
    connect(&task_, &WatchedTaskBase::requested, this,
            [this] { plot_->setPlaceholder(tr("Building the group graph…")); });
    connect(&task_, &WatchedTaskBase::stopped, this, [this](const QString& message) {
        graph_.reset();
        plot_->setPlaceholder(message);
        draw();
    });
}

void GraphPreview::compute() {
    if (!workspace_.cohort()) {
        return;
    }
    const Method* method = previewedMethod(workspace_.plan());
    if (!method) {
        plot_->setPlaceholder(tr("None of these methods uses a graph."));
        task_.clear();
        graph_.reset();
        draw();
        return;
    }
    task_.ask(
        workspace_.plan(),
        [cohort = workspace_.cohort(), memo = ofCohort_, method, plan = workspace_.plan()](const TaskJob&) {
            const Settings settings = method->resolve(plan.overrides);
            const auto mean = memo->get("mean", [&] { return groupMean(*cohort); });
            const GraphSettings options(settings, cohort->regionCount());
            const GroupGraph graph = networkGraph(*mean, *cohort->atlas, options, Random(plan.seed));
            return Previewed{graph, *memo->get("blank", [&] { return blankScene(*cohort); }),
                             options.walks ? expectedCoVisits(graph.base, *options.walks) : Matrix(),
                             smoothingFilter(graph.adjacency(), settings.integer("order"), kSmoothingStep)};
        },
        [this](Previewed graph) {
            graph_ = std::move(graph);
            draw();
        });
}

void GraphPreview::draw() {
    view_->setVisible(graph_.has_value());
    if (!graph_ || graph_->graph.base.rows() != workspace_.cohort()->regionCount()) {
        count_->clear();
        brainPanel_->hide();
        plot_->show();
        plot_->setFigure({});
        return;
    }
    const Cohort& cohort = *workspace_.cohort();
    const int base = edgeCount(graph_->graph.base);
    const int added = edgeCount(graph_->graph.added);
    count_->setText(tr("%1 edges + %2 by walks").arg(base).arg(added));

    const auto& [graph, blank, coVisits, filter] = *graph_;
    const std::vector<RegionNetwork>& networks = blank.layout->networks;
    const int selected = workspace_.selectedRegion();
    offerItem(*view_, kWalks, coVisits.size() > 0);
    offerItem(*view_, kBetweenNetworks, !networks.empty());
    int picture = view_->currentIndex();
    if ((picture == kWalks && coVisits.size() == 0) || (picture == kBetweenNetworks && networks.empty())) {
        view_->setCurrentIndex(++picture);
    }
    rows_.clear();
    plot_->setVisible(picture > kFilter);
    brainPanel_->setVisible(picture <= kFilter);
    if (picture <= kFilter) {
        const int seed = selected >= 0 && selected < cohort.regionCount() ? selected : usualSeed(blank);
        brain_->setScene(picture == kWalks ? walkScene(blank, graph, coVisits, seed)
                                           : filterScene(blank, graph, filter, seed));
        return;
    }
    Figure figure;
    if (picture == kBetweenNetworks) {
        figure = graphBetweenNetworks(graph, networks);
    } else {
        figure = graphAsMatrix(graph, *cohort.atlas);
        rows_.resize(cohort.regionCount());
        std::iota(rows_.begin(), rows_.end(), 0);
        if (!networks.empty()) {
            rows_ = orderByNetwork(figure, networks);
        }
        if (selected >= 0) {
            figure.heatMap->outlined = {
                QRect(0, std::ranges::find(rows_, selected) - rows_.begin(), cohort.regionCount(), 1)};
        }
    }
    figure.simulated = cohort.simulated;
    figure.square = true;
    plot_->setFigure(std::move(figure));
}

}  // namespace cohortex
