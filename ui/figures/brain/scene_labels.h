#pragma once

#include "ui/figures/brain/projection.h"

class QPainter;

namespace cohortex {

struct SideMark {
    QString text;
    QPointF centre;
};

/// The marks of the left and of the right hemisphere. They stay inside the picture at any zoom.
std::array<SideMark, 2> sideMarks(const SceneProjection& projection);

/// Draws what is not a body, in the painter's font: the title, footnote and legend, and the axes or the side marks.
void paintSceneLabels(QPainter& painter, const SceneProjection& projection, const QColor& ink);

/// Rings a point and writes a text beside it, or at the foot of a flat picture, which it would otherwise hide.
void paintCallout(QPainter& painter, const SceneProjection& projection, const QPointF& centre, double radius,
                  const QString& text, const QColor& ink, const QColor& paper);

}  // namespace cohortex
