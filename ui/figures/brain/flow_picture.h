#pragma once

#include "engine/analysis/communities/brain_pair.h"
#include <QRectF>
#include <QStringList>

class QPainter;

namespace cohortex {

/// How the regions move between communities from brain A, on the left, to brain B. A ribbon's width is its number of
/// regions. Text takes the painter's pen and font.
void paintFlow(QPainter& painter, const QRectF& area, const BrainPair& pair, const QStringList& headings);

}  // namespace cohortex
