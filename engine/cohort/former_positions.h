#pragma once

#include "engine/cohort/atlas.h"

namespace cohortex {

/// The atlas as stored work may hold it: up to release 0.2.1, aal-116 had other positions. Any other atlas stays as it
/// is.
Atlas withFormerPositions(Atlas atlas);

}  // namespace cohortex
