#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace cohortex {

/// A SplitMix64 stream. The standard distributions differ between libraries; these draws do not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// An independent stream named after its purpose, so that neither threads nor the order of work change it.
    Random derive(std::string_view purpose, std::uint64_t index = 0) const;

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// In [0, count).
    int below(int count) { return static_cast<int>(uniform() * count); }

    double normal();

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
            std::swap(items[last], items[below(last + 1)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace cohortex
