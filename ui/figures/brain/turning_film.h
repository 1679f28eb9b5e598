#pragma once

#include "engine/core/job.h"
#include "ui/figures/brain/camera.h"
#include "ui/figures/brain/scene.h"

#include <QSize>
#include <string>

namespace cohortex {

/// One full turn of the scenes, side by side on white, as an animated GIF that loops. It is slow; any thread may call
/// it.
std::string turningFilm(const std::vector<Scene>& scenes, const Camera& camera, const Job& job,
                        const QSize& each = {720, 680}, int frames = 90);

}  // namespace cohortex
