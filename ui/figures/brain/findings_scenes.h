#pragma once

#include "ui/figures/brain/scene.h"
#include "ui/figures/findings_figures.h"

// Each starts from the cohort's blankScene().
namespace cohortex {

/// The strongest of the connections that survive, or the picked component, with the picked connection in gold.
Scene survivorsScene(Scene scene, const Findings& findings, const FindingsFocus& focus, ScenePicture picture);

/// Each region that survives, in the colour of its statistic: for the picked graph measure, or else for the mean of
/// its connections.
Scene regionStatisticsScene(Scene scene, const Findings& findings, const FindingsFocus& focus);

/// The connections of one region, painted on the others: their mean in a group of the cohort, or with none their t.
Scene seedMapScene(Scene scene, const Findings& findings, int seed, std::optional<int> group);

}  // namespace cohortex
