#include "engine/core/roc.h"

#include <algorithm>
#include <limits>

namespace cohortex {

double areaUnderRoc(std::vector<float> positives, std::vector<float> negatives) {
    if (positives.empty() || negatives.empty()) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    std::ranges::sort(positives);
    std::ranges::sort(negatives);
    std::size_t below = 0;
    std::size_t notAbove = 0;
    double wins = 0;
    for (const float score : positives) {
        while (below < negatives.size() && negatives[below] < score) {
            ++below;
        }
        while (notAbove < negatives.size() && negatives[notAbove] <= score) {
            ++notAbove;
        }
        wins += 0.5 * static_cast<double>(below + notAbove);
    }
    return wins / static_cast<double>(positives.size() * negatives.size());
}

}  // namespace cohortex
