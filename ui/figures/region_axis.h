#pragma once

#include "engine/cohort/atlas.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// An axis of a regions x regions heat map, which names the regions on hover.
inline FigureAxis regionAxis(const Atlas& atlas) {
    FigureAxis axis{.label = QStringLiteral("Region")};
    for (const Region& region : atlas.regions) {
        axis.hoverNames.append(QString::fromStdString(region.name));
    }
    return axis;
}

}  // namespace cohortex
