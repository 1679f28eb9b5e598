#include "ui/pages/train/graph_preview.h"

#include "engine/cohort/group_mean.h"
#include "engine/model/method.h"
#include "engine/model/network_graph.h"
#include "ui/figures/region_axis.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include "ui/figures/network_axes.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <numeric>

namespace cohortex {
namespace {

enum GraphPicture { kReach, kBetweenNetworks, kAsMatrix };
constexpr int kRegionSeries = 2;

QString neighbourTitle() {
    return QObject::tr("Neighbours");
}

QString addedTitle() {
    return QObject::tr("Added by walks");
}

void appendRegion(Series& series, const Region& region) {
    series.x.push_back((*region.position)[0]);
    series.y.push_back((*region.position)[1]);
}

/// The selected region's own edges.
Series edgeSeries(const QString& name, int colour, const Matrix& edges, const Atlas& atlas, int selected) {
    Series series{.name = name, .colour = colour};
    for (int from = 0; from < atlas.size(); ++from) {
        for (int to = 0; to < from; ++to) {
            if (edges(from, to) != 0 && (selected == from || selected == to)) {
                appendRegion(series, atlas.regions[from]);
                appendRegion(series, atlas.regions[to]);
                series.x.push_back(series.x.back());
                series.y.push_back(kUnknown);
            }
        }
    }
    return series;
}

/// The other regions that lie at most `hops` edges away.
Series reachedRegions(const GroupGraph& graph, const Atlas& atlas, int selected, int hops) {
    const Matrix adjacency = graph.adjacency();
    Matrix reached = Matrix::Zero(1, atlas.size());
    reached(0, selected) = 1;
    for (int hop = 0; hop < hops; ++hop) {
        reached = ((reached + reached.lazyProduct(adjacency)).array() > 0).cast<float>().eval();
    }
    Series series{.name = QObject::tr("In reach"), .mark = Mark::Points, .colour = 2};
    for (int region = 0; region < atlas.size(); ++region) {
        if (region != selected && reached(0, region) > 0) {
            appendRegion(series, atlas.regions[region]);
            series.labels.append(qText(atlas.regions[region].name));
        }
    }
    return series;
}

Figure reachFromAbove(const GroupGraph& graph, const Atlas& atlas, int selected, int hops) {
    Series regions{.mark = Mark::Points, .colour = kMutedColour, .labels = regionAxis(atlas).hoverNames};
    for (const Region& region : atlas.regions) {
        appendRegion(regions, region);
    }
    const auto [left, right] = std::ranges::minmax(regions.x);
    const auto [back, front] = std::ranges::minmax(regions.y);
    const double halfWidth = 0.54 * std::max({right - left, front - back, 1.0});
    const auto around = [halfWidth](double middle) { return Range{middle - halfWidth, middle + halfWidth}; };
    Figure figure{.x = {.label = QObject::tr("Left – right (mm)"), .range = around((left + right) / 2)},
                  .y = {.label = QObject::tr("Back – front (mm)"), .range = around((back + front) / 2)},
                  .series = {edgeSeries(neighbourTitle(), 0, graph.base, atlas, selected),
                             edgeSeries(addedTitle(), 1, graph.added, atlas, selected), regions},
                  .hoverLines = false};
    const Series reached = figure.series.emplace_back(reachedRegions(graph, atlas, selected, hops));
    appendRegion(figure.series.emplace_back(Series{.mark = Mark::Points, .colour = kInkColour, .ringed = true}),
                 atlas.regions[selected]);
    figure.title = QObject::tr("Reach of one region");
    figure.caption = QObject::tr("%1 reaches %2 of the %3 others.")
                         .arg(qText(atlas.regions[selected].name), QString::number(reached.x.size()),
                              QString::number(atlas.size() - 1));
    return figure;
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
                .classes = {QObject::tr("None"), neighbourTitle(), addedTitle()}};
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
                      {tr("A region's reach"), tr("Between networks"), tr("As a matrix")})),
      count_(plainLabel({}, TextStyle::Body, "edgeCount")), plot_(new Plot("groupGraph")) {
    count_->setToolTip(plainToolTip(tr("This preview is made from all subjects. In training, each split builds its "
                                       "own graph from its training subjects. Click a region to see its edges.")));
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 0, 0);
    row->addWidget(count_, 1);
    row->addWidget(view_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(plot_, 1);
    column->addLayout(row);

    const auto toggleRegion = [this](int region) {
        workspace_.selectRegion(region == workspace_.selectedRegion() ? -1 : region);
    };
    connect(plot_, &Plot::pointClicked, this, [this, toggleRegion](int series, int point) {
        // Several series hold the same region.
        const auto& all = plot_->figure().series;
        for (int region = 0; region < all[kRegionSeries].x.size(); ++region) {
            if (all[kRegionSeries].x[region] == all[series].x[point] &&
                all[kRegionSeries].y[region] == all[series].y[point]) {
                toggleRegion(region);
                return;
            }
        }
    });
    connect(plot_, &Plot::cellClicked, this, [this, toggleRegion](int line) {
        if (!rows_.empty()) {
            toggleRegion(rows_[line]);
        }
    });
    connect(view_, &QComboBox::activated, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::regionSelected, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::planChanged, this, &GraphPreview::compute);
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        task_.clear();
        cohortMean_ = std::make_shared<Memo>();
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
        [cohort = workspace_.cohort(), memo = cohortMean_, method, plan = workspace_.plan()](const TaskJob&) {
            const Settings settings = method->resolve(plan.overrides);
            const auto mean = memo->get("mean", [&] { return groupMean(*cohort); });
            return Previewed{
                networkGraph(*mean, *cohort->atlas, GraphSettings(settings, cohort->regionCount()), Random(plan.seed)),
                regionNetworks(*cohort->atlas), settings.integer("order") - 1};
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
        plot_->setFigure({});
        return;
    }
    const Cohort& cohort = *workspace_.cohort();
    const int base = edgeCount(graph_->graph.base);
    const int added = edgeCount(graph_->graph.added);
    count_->setText(tr("%1 edges, and %2 added by the walks").arg(base).arg(added));

    const auto& [graph, networks, hops] = *graph_;
    const int selected = workspace_.selectedRegion();
    view_->setVisible(!networks.empty());
    const int picture = networks.empty() ? kAsMatrix : view_->currentIndex();
    rows_.clear();
    Figure figure;
    if (picture == kReach) {
        figure = reachFromAbove(graph, *cohort.atlas, std::max(selected, 0), hops);
    } else if (picture == kBetweenNetworks) {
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
