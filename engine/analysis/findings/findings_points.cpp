#include "engine/analysis/findings/findings_points.h"

#include "engine/analysis/findings/findings_text.h"

#include <cmath>

namespace cohortex {
namespace {

VerdictPoint survivalPoint(const Findings& findings, const std::vector<HeadlineClaim>& claims) {
    const int surviving = claims.back().surviving;
    const bool subnetworks = findings.request.correction == Correction::Components;
    const std::string found = subnetworks
                                  ? countOf(surviving, "subnetwork", "subnetworks")
                                  : fmt::format("{} of {}", surviving, findings.testedCount(FindingLevel::Connections));
    return {"survival",
            fmt::format("Which connections {}?", relationPhrase(findings, true)),
            surviving > 0 ? Answer::Yes : Answer::No,
            surviving > 0 ? found : "None clearly",
            claims.size() > 1 ? "So does their mean: this may be one shift of the whole brain"
                              : fmt::format("{}, in {} people", correctionPhrase(findings.request.correction),
                                            findings.design.personCount()),
            "The correction allows for having tested every connection. " + modelSentences(findings)};
}

VerdictPoint replicationPoint(const Findings& findings, bool survivors) {
    const HalfReplication& halves = findings.families.at(FindingLevel::Connections).replication;
    VerdictPoint point{.key = "replication",
                       .question = "Does it repeat in two halves of the cohort?",
                       .answerText = "Not known",
                       .figure = "The cohort is too small to halve.",
                       .meaning = "The test is made in two halves that share nobody, and their maps of all connections "
                                  "are correlated. Chance gives 0."};
    if (survivors && repeatsOnlyFocally(halves)) {
        point.answer = Answer::Yes;
        point.answerText = "The strongest do";
        point.figure = fmt::format("Those of one half have a mean {} of {:.1f} in the other",
                                   statisticTitle(findings.design), halves.heldOutT);
    } else if (!std::isnan(halves.correlation)) {
        const bool repeats = halves.correlation >= kLeastReplication;
        // With nothing found, a pattern that repeats is a hint and no answer.
        point.answer = !repeats ? Answer::No : survivors ? Answer::Yes : Answer::Unknown;
        point.answerText = repeats ? fmt::format("Yes, {}", replicationDegree(halves.correlation)) : "No";
        point.figure = fmt::format("The halves' maps correlate at r = {:.2f}", halves.correlation);
    }
    return point;
}

VerdictPoint effectSizePoint(const Findings& findings, bool survivors) {
    const double effect = findings.families.at(FindingLevel::Connections).replication.heldOutEffect;
    const bool known = survivors && !std::isnan(effect);
    return {"size",
            "How large are the strongest effects?",
            Answer::Unknown,
            known ? fmt::format("{} {:.2f}", effectSizeTitle(findings.design), effect) : "Not known",
            known       ? "Chosen in one half, and measured in the other"
            : survivors ? "The cohort is too small for a fair estimate."
                        : "With no finding, the largest are mostly noise.",
            "The strongest of many results overstate their effects, as those in the list do. Measuring them in people "
            "who had no part in choosing them does not."};
}

}  // namespace

std::vector<VerdictPoint> findingsPoints(const Findings& findings) {
    const std::vector<HeadlineClaim> claims = headlineClaims(findings);
    const bool survivors = claims.back().surviving > 0;
    return {survivalPoint(findings, claims), replicationPoint(findings, survivors),
            effectSizePoint(findings, survivors)};
}

}  // namespace cohortex
