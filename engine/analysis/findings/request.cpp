#include "engine/analysis/findings/request.h"

#include "engine/analysis/study/roster.h"

namespace cohortex {

Texts FindingsRequest::arguments() const {
    Texts words;
    if (!effect.empty()) {
        words.insert(words.end(), {"--effect", effect});
    }
    for (const std::string& name : !adjust ? Texts() : adjust->empty() ? Texts{kNoColumn} : *adjust) {
        words.insert(words.end(), {"--adjust", name});
    }
    words.insert(words.end(), {"--values", kTestedValuesNames[static_cast<int>(values)], "--tail",
                               kTailNames[static_cast<int>(tail)], "--threshold", fmt::to_string(threshold),
                               "--permutations", fmt::to_string(permutations), "--seed", fmt::to_string(seed)});
    return words;
}

void FindingsRequest::checkStored() const {
    requireMatch(threshold >= kLeastThreshold && threshold <= kMostThreshold && permutations >= kLeastPermutations &&
                 permutations <= kMostPermutations);
}

}  // namespace cohortex
