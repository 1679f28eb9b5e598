#pragma once

#include "engine/analysis/study/outcome.h"
#include "engine/analysis/study/study.h"

#include <algorithm>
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

inline auto missingTaskCount(const StudyTasks& design, OutcomeStore& store) {
    return std::ranges::count_if(design.tasks, [&](const Task& task) { return store.find(task.key) == nullptr; });
}

}  // namespace cohortex::test
