#pragma once

#include "ui/figures/brain/projection.h"

class QPainter;

namespace cohortex {

struct SideMark {
    QString text;
    QPointF centre;
};

/// The marks of the left and of the right hemisphere. They stay inside the picture at any zoom.
std::array<SideMark, 2> sideMarks(const Projection& projection);

/// Draws what is not a body, in the painter's font: the title, footnote and legend, and the axes or the side marks.
void paintSceneLabels(QPainter& painter, const Projection& projection, const QColor& ink);

/// Rings a node and writes its description beside it.
void paintNodeCallout(QPainter& painter, const Projection& projection, int node, const QColor& ink,
                      const QColor& paper);

}  // namespace cohortex
