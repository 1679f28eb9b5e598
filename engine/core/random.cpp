#include "engine/core/random.h"

#include <cmath>
#include <numbers>

namespace cohortex {

Random Random::derive(std::string_view purpose, std::uint64_t index) const {
    std::uint64_t seed = Random(state_).next();
    for (const unsigned char letter : purpose) {
        seed = Random(seed ^ letter).next();
    }
    return Random(Random(seed ^ index).next());
}

double Random::normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
}

}  // namespace cohortex
