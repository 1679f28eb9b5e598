#include "engine/analysis/likeness/pair_scale.h"

#include <algorithm>
#include <cmath>

namespace cohortex {

PairScale::PairScale(const Matrix& similarities, const std::vector<int>& sample, const std::vector<int>& units) {
    for (int first = 0; first < std::ssize(sample); ++first) {
        for (int second = 0; second < first; ++second) {
            if (units[sample[first]] != units[sample[second]]) {
                sorted_.push_back(similarities(first, second));
            }
        }
    }
    std::ranges::sort(sorted_);
}

double PairScale::median() const {
    return sorted_.empty() ? 0 : sorted_[sorted_.size() / 2];
}

std::vector<Neighbour> PairScale::nearest(const RowVector& similarities, int count) const {
    std::vector<Neighbour> all;
    for (int known = 0; known < similarities.size(); ++known) {
        if (!std::isnan(similarities[known])) {
            all.push_back({known, similarities[known]});
        }
    }
    std::ranges::stable_sort(all, std::greater(), &Neighbour::similarity);
    std::vector<Neighbour> nearest(all.begin(), all.begin() + std::min<std::ptrdiff_t>(count, std::ssize(all)));
    for (Neighbour& one : nearest) {
        const auto below = std::ranges::lower_bound(sorted_, static_cast<float>(one.similarity)) - sorted_.begin();
        one.percentile = 100 * static_cast<double>(below) / static_cast<double>(sorted_.size());
    }
    return nearest;
}

}  // namespace cohortex
