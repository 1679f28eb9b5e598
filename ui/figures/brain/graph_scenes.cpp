#include "ui/figures/brain/graph_scenes.h"

#include "ui/figures/brain/region_scene.h"

#include <QObject>

#include <cmath>

namespace cohortex {
namespace {

/// Paints each other region's share of the weights. One that has none stays grey.
void paintReach(Scene& scene, const GroupGraph& graph, RowVector weights, int seed, const QString& meaning) {
    weights *= weights.sum() > 0 ? 100 / weights.sum() : 0;
    weights[seed] = 0;
    const float high = weights.maxCoeff();
    paintRegionValues(scene, (weights.array() > 0).select(weights, NAN), 0, high > 0 ? high : 1, meaning);
    paintSeed(scene.nodes[seed]);
    for (int other = 0; other < weights.size(); ++other) {
        if (graph.added(seed, other) > 0) {
            scene.links.push_back({seed, other, QColor(0xe69f00), 1.4F});
            scene.nodes[other].remarks.append(QObject::tr("Linked by the walks"));
        } else if (graph.base(seed, other) > 0) {
            scene.links.push_back({seed, other, QColor(0x1b7fc2), 1.4F});
            scene.nodes[other].remarks.append(QObject::tr("A neighbour"));
        }
    }
}

}  // namespace

Scene walkScene(Scene scene, const GroupGraph& graph, const Matrix& coVisits, int seed) {
    paintReach(scene, graph, coVisits.row(seed), seed, QObject::tr("Share of steps (%)"));
    for (int other = 0; other < graph.added.cols(); ++other) {
        scene.nodes[other].marked = graph.added(seed, other) > 0;
    }
    scene.title = QObject::tr("The walks around %1").arg(scene.nodes[seed].name);
    const auto linked = (graph.added.row(seed).array() > 0).count();
    scene.footnote = linked == 0
                         ? QObject::tr("The walks give it no new link. Click another region.")
                         : QObject::tr("The walks link it to the %1 rimmed regions. Click another.").arg(linked);
    return scene;
}

Scene filterScene(Scene scene, const GroupGraph& graph, const Matrix& filter, int seed) {
    paintReach(scene, graph, filter.row(seed), seed, QObject::tr("Weight (%)"));
    scene.title = QObject::tr("The filter of %1").arg(scene.nodes[seed].name);
    scene.footnote = QObject::tr("It keeps %1% itself. These weights smooth the communities; a network learns its own "
                                 "over the same regions.")
                         .arg(qRound(100 * filter(seed, seed) / filter.row(seed).sum()));
    return scene;
}

}  // namespace cohortex
