#pragma once

#include "ui/brain/scene_view.h"

namespace cohortex {

class Workspace;

/// A view whose nodes are the cohort's regions: a click selects one for all views, and it names the selected one.
SceneView* makeRegionView(Workspace& workspace, const QString& name, const QString& label);

}  // namespace cohortex
