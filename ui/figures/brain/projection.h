#pragma once

#include "ui/figures/brain/camera.h"
#include "ui/figures/brain/scene.h"

#include <QSizeF>

namespace cohortex {

/// Half the side of the box in which a scene with axes is drawn, in the millimetres of the world.
constexpr float kHalfBox = 48;

/// Where a scene's bodies stand in the world and fall on a picture. Both renderers, the labels and picking share it.
struct SceneProjection {
    const Scene& scene;
    Camera camera;
    QSizeF size;

    /// The point of the world at the middle of the picture.
    QVector3D focus() const;
    double pixelsPerMillimetre() const;
    QPointF toPicture(const QVector3D& world) const;

    /// Larger is nearer to the viewer.
    float nearness(const QVector3D& world) const;

    QVector3D nodeCentre(int node) const;
    float nodeRadius(int node) const;
    static float linkRadius(const SceneLink& link);

    /// The nearest node that covers a point of the picture, or -1.
    int nodeAt(const QPointF& point) const;
};

}  // namespace cohortex
