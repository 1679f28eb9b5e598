#pragma once

#include "engine/cohort/cohort.h"
#include "ui/figures/brain/scene.h"

namespace cohortex {

/// The cohort's regions with nothing marked, and their layout. Regions with no coordinates stand near those whose
/// connections are like their own. It is slow, so call it in the background.
Scene blankScene(const Cohort& cohort);

/// Red for a positive effect, and blue for a negative one.
QColor signColour(bool positive);

}  // namespace cohortex
