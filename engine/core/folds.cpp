#include "engine/core/folds.h"

#include <fmt/format.h>

namespace cohortex {

Split splitOff(std::string name, const std::vector<int>& subjects, std::vector<int> test) {
    std::ranges::sort(test);
    Split split{std::move(name), {}, std::move(test)};
    std::ranges::set_difference(subjects, split.test, std::back_inserter(split.train));
    return split;
}

std::vector<Split> dealIntoFolds(const std::vector<std::vector<UnitMembers>>& strata, int folds) {
    std::vector<int> subjects;
    std::vector<std::vector<int>> tests(folds);
    int fold = 0;
    for (const auto& units : strata) {
        std::vector<std::size_t> loads(folds);
        for (const UnitMembers& unit : units) {
            // Pass over the folds that larger units have filled.
            const std::size_t lightest = std::ranges::min(loads);
            while (loads[fold] > lightest) {
                fold = (fold + 1) % folds;
            }
            loads[fold] += unit.size();
            append(tests[fold], unit);
            append(subjects, unit);
            fold = (fold + 1) % folds;
        }
    }
    std::ranges::sort(subjects);
    return convertAll(indicesBelow(folds),
                      [&](int index) { return splitOff(fmt::format("Fold {}", index + 1), subjects, tests[index]); });
}

}  // namespace cohortex
