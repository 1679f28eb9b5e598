#pragma once

#include "ui/figures/brain/scene.h"
#include <QRectF>

class QPainter;

namespace cohortex {

/// The nodes on a circle, network by network or else by category, with the links as curves. Text takes the painter's
/// pen and font.
std::vector<RegionSpot> paintRing(QPainter& painter, const QRectF& area, const Scene& scene);

}  // namespace cohortex
