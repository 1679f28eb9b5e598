#include "engine/analysis/findings/enhancer.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

constexpr int kHighestStep = 100 * Enhancer::kStepsPerUnit;

int stepOf(float statistic) {
    return std::min(static_cast<int>(std::abs(statistic) * Enhancer::kStepsPerUnit), kHighestStep);
}

double heightOf(int step) {
    return static_cast<double>(step) / Enhancer::kStepsPerUnit;
}

double heightWeight(int step) {
    return std::pow(heightOf(step), Enhancer::kHeightPower) / Enhancer::kStepsPerUnit;
}

}  // namespace

std::vector<RegionPair> regionPairs(int regions) {
    std::vector<RegionPair> pairs;
    for (int first = 0; first < regions; ++first) {
        for (int second = first + 1; second < regions; ++second) {
            pairs.push_back({first, second});
        }
    }
    return pairs;
}

Enhancer::Enhancer(std::span<const RegionPair> pairs, int regions)
    : pairs_(pairs), regions_(regions), sorted_(pairs.size()) {}

void Enhancer::reset() {
    nodes_ = DisjointSets(2 * regions_);
    clusters_.assign(2 * regions_, {});
    roots_.clear();
}

inline int Enhancer::node(int connection, int end, float statistic) const {
    return pairs_[connection][end] + (statistic < 0 ? regions_ : 0);
}

inline void Enhancer::add(int connection, float statistic) {
    int kept = nodes_.root(node(connection, 0, statistic));
    if (int joined = nodes_.root(node(connection, 1, statistic)); joined != kept) {
        if (clusters_[joined].extent > clusters_[kept].extent) {
            std::swap(kept, joined);
        }
        Cluster& cluster = clusters_[kept];
        const Cluster& other = clusters_[joined];
        if (cluster.extent == 0) {
            roots_.push_back(kept);
        } else if (other.extent > 0) {
            std::erase(roots_, joined);
        }
        cluster = {cluster.extent + other.extent, cluster.sum + other.sum, std::max(cluster.score, other.score)};
        nodes_.join(kept, joined);
    }
    ++clusters_[kept].extent;
    clusters_[kept].sum += std::abs(statistic);
}

Enhancer::Largest Enhancer::largest(double threshold) const {
    Largest found;
    for (const int one : roots_) {
        const Cluster& cluster = clusters_[one];
        found.extent = std::max<float>(found.extent, cluster.extent);
        found.intensity = std::max<float>(found.intensity, cluster.sum - threshold * cluster.extent);
    }
    return found;
}

/// Calls `visit(step)` from the highest step down to 1, with the connections that reach it joined.
template <typename Visit>
void Enhancer::descend(Statistics statistics, const Visit& visit) {
    starts_.assign(kHighestStep + 2, 0);
    for (const float statistic : statistics) {
        ++starts_[stepOf(statistic)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (int connection = 0; connection < statistics.size(); ++connection) {
        sorted_[--starts_[stepOf(statistics[connection])]] = connection;
    }
    reset();
    for (int step = statistics.empty() ? 0 : stepOf(statistics[sorted_.back()]); step > 0; --step) {
        for (int place = starts_[step]; place < starts_[step + 1]; ++place) {
            add(sorted_[place], statistics[sorted_[place]]);
        }
        visit(step);
    }
}

double Enhancer::largestScore(Statistics statistics, int firstStep, std::span<Largest> byStep) {
    static_assert(kExtentPower == 0.5, "The extent enters by its square root.");
    std::ranges::fill(byStep, Largest());
    double highest = 0;
    descend(statistics, [&](int step) {
        const double weight = heightWeight(step);
        for (const int one : roots_) {
            highest = std::max(highest, clusters_[one].score += weight * std::sqrt(clusters_[one].extent));
        }
        if (step >= firstStep && step - firstStep < byStep.size()) {
            byStep[step - firstStep] = largest(heightOf(step));
        }
    });
    return highest;
}

std::vector<double> Enhancer::scores(Statistics statistics) {
    std::vector<double> sums(statistics.size());
    descend(statistics, [&](int step) {
        const double weight = heightWeight(step);
        for (const int connection : std::span(sorted_).subspan(starts_[step])) {
            sums[connection] +=
                weight * std::sqrt(clusters_[nodes_.root(node(connection, 0, statistics[connection]))].extent);
        }
    });
    return sums;
}

void Enhancer::gather(Statistics statistics, double threshold) {
    reset();
    for (int connection = 0; connection < statistics.size(); ++connection) {
        if (std::abs(statistics[connection]) >= threshold) {
            add(connection, statistics[connection]);
        }
    }
}

Enhancer::Largest Enhancer::largestAt(Statistics statistics, double threshold) {
    gather(statistics, threshold);
    return largest(threshold);
}

std::vector<NetworkComponent> Enhancer::components(Statistics statistics, double threshold) {
    gather(statistics, threshold);
    std::map<int, NetworkComponent> byRoot;
    for (int connection = 0; connection < statistics.size(); ++connection) {
        if (const float statistic = statistics[connection]; std::abs(statistic) >= threshold) {
            NetworkComponent& component = byRoot[nodes_.root(node(connection, 0, statistic))];
            component.connections.push_back(connection);
            component.positive = statistic > 0;
            component.intensity += std::abs(statistic) - threshold;
        }
    }
    for (int one = 0; one < 2 * regions_; ++one) {
        if (const auto found = byRoot.find(nodes_.root(one)); found != byRoot.end()) {
            ++found->second.regions;
        }
    }
    std::vector<NetworkComponent> found;
    found.reserve(byRoot.size());
    for (auto& [one, component] : byRoot) {
        found.push_back(std::move(component));
    }
    std::ranges::stable_sort(found, std::greater(), [](const NetworkComponent& one) {
        return std::pair(one.connections.size(), one.intensity);
    });
    return found;
}

}  // namespace cohortex
