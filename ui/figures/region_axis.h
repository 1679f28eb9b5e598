#pragma once

#include "engine/cohort/atlas.h"
#include "engine/cohort/region_titles.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// An axis of a regions x regions heat map, which names the regions on hover.
inline FigureAxis regionAxis(const Atlas& atlas) {
    FigureAxis axis{.label = QStringLiteral("Region")};
    for (const Region& region : atlas.regions) {
        axis.hoverNames.append(QString::fromStdString(regionTitle(region)));
    }
    return axis;
}

}  // namespace cohortex
