#pragma once

#include "engine/cohort/score_groups.h"
#include "ui/figures/brain/scene.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// The clusters of people by their scores: a figure for one score or two, and a scene for more.
struct ScorePreview {
    Figure figure;  ///< Each point's label is its subject's ID.
    Scene scene;
    std::vector<std::string> subjects;  ///< At each node of the scene.
    QString summary;
};

ScorePreview scorePreview(const Cohort& cohort, const ScoreClusters& clusters);

}  // namespace cohortex
