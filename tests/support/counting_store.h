#pragma once

#include "engine/analysis/outcome.h"

#include <atomic>
#include <functional>

namespace cohortex::test {

/// Counts the fits that a study really computes.
class CountingStore : public MemoryStore {
public:
    void keep(const OutcomePtr& outcome) override {
        MemoryStore::keep(outcome);
        const int count = ++kept;
        if (onKeep) {
            onKeep(count);
        }
    }

    std::atomic<int> kept = 0;
    std::function<void(int count)> onKeep;
};

}  // namespace cohortex::test
