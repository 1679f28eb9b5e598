#pragma once

#include <string>

namespace cohortex {

/// A hash of the sources that decide what a fit gives, taken when the program was built. Results carry it, and their
/// keys hold it, so that work from other numerics is never reused.
std::string currentNumerics();

}  // namespace cohortex
