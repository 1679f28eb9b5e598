#pragma once

#include "engine/io/binary/outline.h"

struct matvar_t;

namespace cohortex {

Outline::Shape shapeOf(const matvar_t& variable);

/// Adds the outline of a variable whose header matio has read, or those of a structure's fields.
void outlineMatlab(const std::string& name, const matvar_t& variable, std::vector<Outline>& outlines);

}  // namespace cohortex
