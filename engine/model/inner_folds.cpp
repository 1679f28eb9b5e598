#include "engine/model/inner_folds.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace cohortex {

InnerFold foldWithEveryone(const TrainingSet& training) {
    InnerFold fold{std::vector<int>(training.size()), {}};
    std::iota(fold.fitted.begin(), fold.fitted.end(), 0);
    return fold;
}

std::vector<InnerFold> innerFolds(const TrainingSet& training, Random random) {
    std::map<int, int> foldOfUnit;
    std::map<int, std::vector<int>> unitsByGroup;
    for (int subject = 0; subject < training.size(); ++subject) {
        if (foldOfUnit.emplace(training.units[subject], 0).second) {
            unitsByGroup[training.groups[subject]].push_back(training.units[subject]);
        }
    }
    int count = 5;
    for (const auto& [group, units] : unitsByGroup) {
        count = std::min(count, static_cast<int>(units.size()));
    }
    if (count < 2) {
        return {foldWithEveryone(training)};
    }
    int dealt = 0;
    for (auto& [group, units] : unitsByGroup) {
        random.shuffle(units);
        for (const int unit : units) {
            foldOfUnit[unit] = dealt++ % count;
        }
    }
    std::vector<InnerFold> folds(count);
    for (int fold = 0; fold < count; ++fold) {
        for (int subject = 0; subject < training.size(); ++subject) {
            (foldOfUnit[training.units[subject]] == fold ? folds[fold].heldOut : folds[fold].fitted).push_back(subject);
        }
    }
    return folds;
}

}  // namespace cohortex
