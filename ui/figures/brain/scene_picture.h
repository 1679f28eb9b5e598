#pragma once

#include "ui/figures/brain/camera.h"
#include "ui/figures/brain/scene.h"

#include <QImage>

namespace cohortex {

/// A scene on white with its labels, `scale` times as large as `size`. It needs neither OpenGL nor a display, and may
/// be drawn on any thread.
QImage scenePicture(const Scene& scene, const QSize& size, double scale, StandardView view = StandardView::Top);

}  // namespace cohortex
