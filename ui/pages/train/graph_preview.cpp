#include "ui/pages/train/graph_preview.h"

#include "engine/cohort/group_mean.h"
#include "engine/model/method.h"
#include "engine/model/network_graph.h"
#include "ui/figures/region_axis.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace cohortex {
namespace {

/// More lines than this are a smudge, and slow to draw.
constexpr int kMostEdgesDrawn = 4000;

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

/// All edges, or with a selected region only its own.
Series edgeSeries(const QString& name, int colour, const Matrix& edges, const Atlas& atlas, int selected) {
    Series series{.name = name, .colour = colour, .faint = selected < 0};
    for (int from = 0; from < atlas.size(); ++from) {
        for (int to = 0; to < from; ++to) {
            if (edges(from, to) != 0 && (selected < 0 || selected == from || selected == to)) {
                appendRegion(series, atlas.regions[from]);
                appendRegion(series, atlas.regions[to]);
                series.x.push_back(series.x.back());
                series.y.push_back(kUnknown);
            }
        }
    }
    return series;
}

Figure graphFromAbove(const GroupGraph& graph, const Atlas& atlas, int selected) {
    Series regions{.mark = Mark::Points, .colour = kInkColour, .labels = regionAxis(atlas).hoverNames};
    for (const Region& region : atlas.regions) {
        appendRegion(regions, region);
    }
    const auto [left, right] = std::ranges::minmax(regions.x);
    const auto [back, front] = std::ranges::minmax(regions.y);
    const double reach = 0.54 * std::max({right - left, front - back, 1.0});
    const auto around = [reach](double middle) { return Range{middle - reach, middle + reach}; };
    Figure figure{.x = {.label = QObject::tr("Left – right (mm)"), .range = around((left + right) / 2)},
                  .y = {.label = QObject::tr("Back – front (mm)"), .range = around((back + front) / 2)},
                  .series = {edgeSeries(neighbourTitle(), 0, graph.base, atlas, selected),
                             edgeSeries(addedTitle(), 1, graph.added, atlas, selected), regions},
                  .hoverLines = false};
    if (selected >= 0) {
        appendRegion(figure.series.emplace_back(Series{.mark = Mark::Points, .colour = kInkColour, .ringed = true}),
                     atlas.regions[selected]);
    }
    return figure;
}

Figure graphAsMatrix(const GroupGraph& graph, const Atlas& atlas, int selected) {
    HeatMap map{.values = (graph.base.array() != 0).cast<float>() + 2 * (graph.added.array() != 0).cast<float>(),
                .label = QObject::tr("Edge"),
                .classes = {QObject::tr("None"), neighbourTitle(), addedTitle()}};
    if (selected >= 0) {
        map.outlined = {QRect(0, selected, atlas.size(), 1)};
    }
    return {.x = regionAxis(atlas), .y = regionAxis(atlas), .heatMap = std::move(map)};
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
    : workspace_(workspace), task_(workspace.jobs()),
      view_(choiceBox(tr("View of the graph"), "graphView", {tr("From above"), tr("As a matrix")})),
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
    connect(plot_, &Plot::pointClicked, this, [toggleRegion](int /*series*/, int region) { toggleRegion(region); });
    connect(plot_, &Plot::cellClicked, this, toggleRegion);
    connect(view_, &QComboBox::activated, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::regionSelected, this, &GraphPreview::draw);
    connect(&workspace, &Workspace::planChanged, this, &GraphPreview::compute);
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        cohortMean_ = std::make_shared<Memo>();
        graph_.reset();
        draw();
        compute();
    });
    connect(&task_, &BackgroundTask::failed, this, [this](const QString& message) {
        graph_.reset();
        plot_->setPlaceholder(message);
        draw();
    });
}

void GraphPreview::showEvent(QShowEvent* /*event*/) {
    compute();
}

void GraphPreview::compute() {
    if (!isVisible() || !workspace_.cohort()) {
        return;
    }
    const Method* method = previewedMethod(workspace_.plan());
    plot_->setPlaceholder(method ? tr("Building the group graph…") : tr("None of these methods uses a graph."));
    if (!method) {
        task_.cancel();
        graph_.reset();
        draw();
        return;
    }
    task_.start(
        [cohort = workspace_.cohort(), memo = cohortMean_, settings = method->resolve(workspace_.plan().overrides),
         seed = workspace_.plan().seed](const TaskJob&) {
            const auto mean = memo->get("mean", [&] { return groupMean(*cohort); });
            return networkGraph(*mean, *cohort->atlas, GraphSettings(settings, cohort->regionCount()), Random(seed));
        },
        [this](GroupGraph graph) {
            graph_ = std::move(graph);
            draw();
        });
}

void GraphPreview::draw() {
    view_->setVisible(graph_.has_value());
    if (!graph_ || graph_->base.rows() != workspace_.cohort()->regionCount()) {
        count_->clear();
        plot_->setFigure({});
        return;
    }
    const Cohort& cohort = *workspace_.cohort();
    const int base = edgeCount(graph_->base);
    const int added = edgeCount(graph_->added);
    count_->setText(tr("%1 edges, and %2 added by the walks").arg(base).arg(added));

    const bool drawable = cohort.atlas->hasPositions() && base + added <= kMostEdgesDrawn;
    view_->setVisible(drawable);
    const auto build = drawable && view_->currentIndex() == 0 ? graphFromAbove : graphAsMatrix;
    Figure figure = build(*graph_, *cohort.atlas, workspace_.selectedRegion());
    figure.title = tr("Group graph");
    figure.simulated = cohort.simulated;
    figure.square = true;
    plot_->setFigure(std::move(figure));
}

}  // namespace cohortex
