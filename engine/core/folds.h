#pragma once

#include "engine/core/lists.h"

#include <string>
#include <vector>

namespace cohortex {

/// Indices of subjects, ascending. No unit has subjects on both sides.
struct Split {
    std::string name;  ///< Such as "Repeat 2", "Fold 3" or the site that is left out.
    std::vector<int> train;
    std::vector<int> test;

    void fields(auto& field) {
        field("name", name);
        field("train", train);
        field("test", test);
    }
};

/// Subjects that stay together.
using UnitMembers = std::vector<int>;

/// Tests `test`, and trains on the rest of `subjects`, which are ascending.
Split splitOff(std::string name, const std::vector<int>& subjects, std::vector<int> test);

/// Deals each stratum's units round the folds in their order, so that every fold gets a like share of it.
std::vector<Split> dealIntoFolds(const std::vector<std::vector<UnitMembers>>& strata, int folds);

}  // namespace cohortex
