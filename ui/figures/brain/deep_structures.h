#pragma once

#include "ui/figures/brain/scene.h"
#include <QRectF>

class QPainter;

namespace cohortex {

/// The regions that are not on the cortex: a list with a left and a right disc if they are few, else seen from above.
void paintDeepStructures(QPainter& painter, const QRectF& area, const Scene& scene, std::vector<RegionSpot>& spots);

}  // namespace cohortex
