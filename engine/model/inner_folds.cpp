#include "engine/model/inner_folds.h"

namespace cohortex {

std::vector<Split> innerFolds(const TrainingSet& training, Random random) {
    std::vector<std::vector<UnitMembers>> strata(training.groupCount);
    for (UnitMembers& unit : groupedBy(indicesBelow(training.size()), [&](int row) { return training.units[row]; })) {
        strata[training.groups[unit.front()]].push_back(std::move(unit));
    }
    std::erase(strata, std::vector<UnitMembers>());
    int folds = kInnerFolds;
    for (std::vector<UnitMembers>& units : strata) {
        folds = std::min(folds, static_cast<int>(units.size()));
        random.shuffle(units);
    }
    return folds < 2 ? std::vector{foldWithEveryone(training)} : dealIntoFolds(strata, folds);
}

}  // namespace cohortex
