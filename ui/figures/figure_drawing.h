#pragma once

#include "ui/figures/colours.h"
#include "ui/figures/figure.h"

class QCustomPlot;

namespace cohortex {

/// Replaces whatever the canvas holds. The layout suits the canvas's present viewport.
void drawFigure(QCustomPlot& canvas, const Figure& figure, const Colours& colours);

// The parts of drawFigure().
void drawSeries(QCustomPlot& canvas, const Figure& figure, const Colours& colours);
void drawGuides(QCustomPlot& canvas, const Figure& figure, const Colours& colours);
void drawHeatMap(QCustomPlot& canvas, const HeatMap& map, const Colours& colours);

}  // namespace cohortex
