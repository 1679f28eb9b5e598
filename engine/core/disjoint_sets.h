#pragma once

#include "engine/core/lists.h"

namespace cohortex {

/// Union-find over the items 0 to size - 1. Each set is known by its root.
class DisjointSets {
public:
    explicit DisjointSets(int size) : parents_(indicesBelow(size)) {}

    int root(int item) {
        while (parents_[item] != item) {
            item = parents_[item] = parents_[parents_[item]];
        }
        return item;
    }

    /// The root of `kept` stays the root. True if the two were apart.
    bool join(int kept, int joined) {
        kept = root(kept);
        joined = root(joined);
        parents_[joined] = kept;
        return kept != joined;
    }

private:
    std::vector<int> parents_;
};

}  // namespace cohortex
