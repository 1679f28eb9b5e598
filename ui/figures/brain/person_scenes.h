#pragma once

#include "engine/analysis/prediction/assessment.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// The model's regions with nothing marked, on the cortex if they have one. It is slow, so call it in the background.
Scene personCanvas(const Predictor& predictor);

enum class DeviationsShown { All, Flagged };

/// How each region's mean connectivity departs from the reference group's.
Scene deviationScene(Scene canvas, const Assessment& person, DeviationsShown shown);

/// The person's communities, and the reference group's.
std::array<Scene, 2> personCommunityScenes(const Scene& canvas, const Assessor& assessor, const Assessment& person);

}  // namespace cohortex
