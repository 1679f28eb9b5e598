#pragma once

#include "ui/figures/brain/projection.h"

#include <QImage>

namespace cohortex {

/// The surface, tubes and spheres as a 2D projection, `scale` times the projection's size. It needs no OpenGL.
QImage renderFlat(const SceneProjection& projection, double scale, const QColor& background);

}  // namespace cohortex
