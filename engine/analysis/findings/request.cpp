#include "engine/analysis/findings/request.h"

#include "engine/analysis/study/roster.h"

#include <fmt/ranges.h>

namespace cohortex {

Texts FindingsRequest::arguments() const {
    Texts words;
    const auto addEach = [&](const char* option, const Texts& values) {
        for (const std::string& value : values) {
            append(words, {option, value});
        }
    };
    if (!moderator.empty()) {
        append(words, {"--effect", fmt::format("{}:{}", effect, moderator)});
    } else if (!effect.empty()) {
        append(words, {"--effect", effect});
    }
    if (contrast) {
        append(words, {"--contrast",
                       fmt::format("{},{}", fmt::join(contrast->positive, "+"), fmt::join(contrast->reference, "+"))});
    }
    if (adjust) {
        addEach("--adjust", adjust->empty() ? Texts{kNoColumn} : *adjust);
    }
    addEach("--focus", focus.from);
    addEach("--focus-to", focus.to);
    if (classical) {
        words.emplace_back("--classical");
    }
    if (correction != Correction::FamilyWise) {
        append(words, {"--correction", kCorrectionNames[static_cast<int>(correction)]});
    }
    append(words, {"--values", kTestedValuesNames[static_cast<int>(values)], "--tail",
                   kTailNames[static_cast<int>(tail)], "--threshold", fmt::to_string(threshold), "--permutations",
                   fmt::to_string(permutations), "--seed", fmt::to_string(seed)});
    return words;
}

bool FindingsRequest::asksSameAs(FindingsRequest other) const {
    other.threshold = threshold;
    other.permutations = permutations;
    other.seed = seed;
    other.correction = correction;
    return other == *this;
}

void FindingsRequest::checkStored() const {
    requireMatch(threshold >= kLeastThreshold && threshold <= kMostThreshold && permutations >= kLeastPermutations &&
                 permutations <= kMostPermutations);
}

}  // namespace cohortex
