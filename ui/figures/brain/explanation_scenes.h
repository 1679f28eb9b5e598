#pragma once

#include "engine/analysis/explanation/pair_comparison.h"
#include "ui/figures/brain/scene.h"

// Each starts from the cohort's blankScene().
namespace cohortex {

/// Spheres that grow and darken with a region's influence.
Scene influenceScene(Scene scene, const Explanation& explanation);

/// The most influential connections as tubes, coloured by sign. `picked` is the rank of one to show alone, or -1.
Scene connectionScene(Scene scene, const Explanation& explanation, int picked);

/// Spheres for where two people are alike, and for where they differ.
Scene comparisonScene(Scene scene, const Cohort& cohort, const PairComparison& comparison);

}  // namespace cohortex
