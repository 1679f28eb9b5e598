#pragma once

#include "engine/cohort/atlas.h"
#include "engine/core/table.h"

// Files and options name a region by its atlas's code. People read these.
namespace cohortex {

/// Such as "Left Inferior Frontal Gyrus, pars opercularis" for "Frontal_Inf_Oper_L". A name that is no code stays.
std::string regionTitle(const Region& region);

Label regionLabel(const Region& region);

/// In whole millimetres, such as "(−49, 13, 19)". Empty if the region has no position.
std::string coordinatesText(const Region& region);

/// The title, then the coordinates.
std::string locatedTitle(const Region& region);

}  // namespace cohortex
