#pragma once

#include <string>

namespace cohortex {

/// Names the arithmetic of this release. Stored fits and analyses carry it in their keys, so that work from other
/// arithmetic is never reused. Raise it with every change of a result; tests/engine/analysis/numerics_test.cpp fails
/// until that is done.
inline std::string currentNumerics() {
    return "6";
}

}  // namespace cohortex
