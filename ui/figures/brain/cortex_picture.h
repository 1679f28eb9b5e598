#pragma once

#include "ui/figures/brain/scene.h"
#include <QRectF>

class QPainter;

namespace cohortex {

/// Paints each node's colour on its region: both hemispheres, lateral and medial, in one row if the area is wide and
/// else in two, with the deep structures beside them. Text takes the painter's pen and font.
std::vector<RegionSpot> paintCortex(QPainter& painter, const QRectF& area, const Scene& scene);

}  // namespace cohortex
