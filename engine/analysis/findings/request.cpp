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

Record findingsRequestRecord(const FindingsRequest& request) {
    Record record{{{"effect", request.effect},
                   {"values", static_cast<double>(request.values)},
                   {"tail", static_cast<double>(request.tail)},
                   {"threshold", request.threshold},
                   {"permutations", static_cast<double>(request.permutations)},
                   {"seed", static_cast<double>(request.seed)}}};
    if (request.adjust) {
        record.fields["adjust"] = *request.adjust;
    }
    return record;
}

FindingsRequest restoreFindingsRequest(const Record& record) {
    checkIndices({record.integer("values")}, std::ssize(kTestedValuesNames));
    checkIndices({record.integer("tail")}, std::ssize(kTailNames));
    FindingsRequest request{.effect = record.get<std::string>("effect"),
                            .values = static_cast<TestedValues>(record.integer("values")),
                            .tail = static_cast<Tail>(record.integer("tail")),
                            .threshold = record.get<double>("threshold"),
                            .permutations = record.integer("permutations"),
                            .seed = static_cast<std::uint64_t>(record.get<double>("seed"))};
    if (record.fields.contains("adjust")) {
        request.adjust = record.get<Texts>("adjust");
    }
    requireMatch(request.threshold >= FindingsRequest::kLeastThreshold &&
                 request.threshold <= FindingsRequest::kMostThreshold &&
                 request.permutations >= FindingsRequest::kLeastPermutations &&
                 request.permutations <= FindingsRequest::kMostPermutations);
    return request;
}

}  // namespace cohortex
