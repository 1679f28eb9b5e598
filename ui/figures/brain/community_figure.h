#pragma once

#include "engine/store/project/community_view.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/figure_export.h"
#include <QImage>

namespace cohortex {

/// The view's figure of brains A and B, on white, marked with its resolution.
/// It needs neither OpenGL nor a display, and may be drawn on any thread.
QImage communityFigure(const Communities& communities, const RegionLayoutPtr& layout, const CommunityView& view,
                       double dotsPerInch = kPrintDpi);

}  // namespace cohortex
