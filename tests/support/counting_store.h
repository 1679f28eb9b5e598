#pragma once

#include "engine/analysis/outcome.h"

#include <atomic>
#include <functional>

namespace cohortex::test {

/// Counts the fits that a study really computes.
class CountingStore : public MemoryOutcomeStore {
public:
    void keep(const OutcomePtr& outcome) override {
        MemoryOutcomeStore::keep(outcome);
        const int count = ++kept;
        if (onKeep) {
            onKeep(count);
        }
    }

    std::atomic<int> kept = 0;
    std::function<void(int count)> onKeep;
};

}  // namespace cohortex::test
