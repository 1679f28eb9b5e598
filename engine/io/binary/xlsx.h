#pragma once

#include "engine/io/spreadsheet.h"

#include <string_view>
#include <vector>

namespace cohortex {

/// Throws Error with the cause.
std::vector<Sheet> parseXlsx(std::string_view bytes);

}  // namespace cohortex
