#pragma once

#include <string>

namespace cohortex {

/// A parameter's value as people read it, such as "ComBat" for "combat". A number stays as it is.
std::string choiceTitle(const std::string& value);

}  // namespace cohortex
