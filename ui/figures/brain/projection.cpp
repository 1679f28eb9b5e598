#include "ui/figures/brain/projection.h"

#include <QLineF>
#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr QVector3D kBrainCentre(0, -17, 6);

/// The brain is 180 mm long; the rest leaves room for the labels around it.
constexpr double kVisibleWidth = 212;
constexpr double kVisibleHeight = 212;

/// Small spheres can be hit from this far away, in pixels.
constexpr double kLeastPickRadius = 5;

}  // namespace

QVector3D SceneProjection::focus() const {
    return (scene.axes ? QVector3D() : kBrainCentre) + camera.right() * camera.pan.x() + camera.up() * camera.pan.y();
}

double SceneProjection::pixelsPerMillimetre() const {
    return camera.zoom * std::min(size.width() / kVisibleWidth, size.height() / kVisibleHeight);
}

QPointF SceneProjection::toPicture(const QVector3D& world) const {
    const QVector3D offset = (world - focus()) * pixelsPerMillimetre();
    return {size.width() / 2 + QVector3D::dotProduct(offset, camera.right()),
            size.height() / 2 - QVector3D::dotProduct(offset, camera.up())};
}

float SceneProjection::nearness(const QVector3D& world) const {
    return QVector3D::dotProduct(world, camera.towardsViewer());
}

QVector3D SceneProjection::nodeCentre(int node) const {
    QVector3D centre = scene.nodes[node].position;
    if (scene.axes) {
        for (int index = 0; index < 3; ++index) {
            const SceneAxis& axis = (*scene.axes)[index];
            centre[index] = kHalfBox * (2 * (centre[index] - axis.minimum) / (axis.maximum - axis.minimum) - 1);
        }
    }
    return centre;
}

float SceneProjection::nodeRadius(int node) const {
    // The spheres fill about the same share of the volume, however many there are.
    const float usual = std::min(19 / std::cbrt(static_cast<float>(scene.nodes.size())), 5.0F);
    return scene.nodes[node].size * usual * (scene.axes ? 0.65F : 1);
}

float SceneProjection::linkRadius(const SceneLink& link) {
    return 0.5F * link.size;
}

int SceneProjection::nodeAt(const QPointF& point) const {
    int found = -1;
    for (int node = 0; node < scene.nodes.size(); ++node) {
        const QVector3D centre = nodeCentre(node);
        const double pickRadius = std::max(nodeRadius(node) * pixelsPerMillimetre(), kLeastPickRadius);
        if (QLineF(point, toPicture(centre)).length() <= pickRadius &&
            (found < 0 || nearness(centre) > nearness(nodeCentre(found)))) {
            found = node;
        }
    }
    return found;
}

}  // namespace cohortex
