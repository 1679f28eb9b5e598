#pragma once

#include "ui/figures/brain/brain_surface.h"
#include "ui/figures/brain/camera.h"
#include <QSize>
#include <array>
#include <limits>

namespace cohortex {

/// The nearest point of a surface under one pixel.
struct Fragment {
    int firstCorner = -1;            ///< Of its triangle, in BrainSurface::corners; -1 beside the surface.
    std::array<float, 3> weights{};  ///< Of the three corners.
    float nearness = std::numeric_limits<float>::lowest();
};

/// Row by row. `focus` falls on the middle of the picture. It needs no OpenGL, and gives the same pixels everywhere.
std::vector<Fragment> rasterise(const BrainSurface& surface, const Camera& camera, const QVector3D& focus,
                                float pixelsPerMillimetre, const QSize& size);

QVector3D normalAt(const BrainSurface& surface, const Fragment& fragment);

}  // namespace cohortex
