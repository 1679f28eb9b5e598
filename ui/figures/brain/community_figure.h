#pragma once

#include "engine/analysis/communities/communities.h"

#include <QImage>

namespace cohortex {

/// Each group's consensus communities as 2D projections on white, one row per group, with titles and a legend.
/// It names no subject, needs neither OpenGL nor a display, and may be drawn on any thread.
QImage communityFigure(const Communities& communities, int width);

}  // namespace cohortex
