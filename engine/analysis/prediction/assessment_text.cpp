#include "engine/analysis/prediction/assessment_text.h"

#include "engine/cohort/groups.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/variables.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string resultValueText(const Predictor& predictor, double value) {
    if (predictor.predictsScore()) {
        // As many decimals as give the usual miss two digits.
        const double decimals = 1 - std::floor(std::log10(std::max(predictor.reach, 1e-6)));
        return fmt::format("{:.{}f}", value, static_cast<int>(std::max(decimals, 0.0)));
    }
    const auto percent = std::lround(100 * value);
    return percent > 99 ? "over 99%" : percent < 1 ? "under 1%" : fmt::format("{}%", percent);
}

}  // namespace

std::string referenceTitle(const Predictor& predictor) {
    return predictor.referenceGroup == Predictor::kEverybody ? "the cohort"
                                                             : groupHeading(predictor.groups[predictor.referenceGroup]);
}

std::string resultText(const Predictor& predictor, const Standing& standing) {
    return standing.isCalibrated() ? resultValueText(predictor, standing.result.mean) : "None";
}

std::string headlineText(const Predictor& predictor, const Standing& standing) {
    if (!standing.isCalibrated()) {
        return predictor.predictsScore() ? "No prediction for this site" : "No probability for this site";
    }
    const std::string result =
        predictor.predictsScore()
            ? fmt::format("Predicted {}: {}", predictor.scoreName, resultText(predictor, standing))
            : fmt::format("Probability of “{}”: {}", groupHeading(predictor.groups[predictor.positiveGroup]),
                          resultText(predictor, standing));
    return std::isnan(standing.result.low)
               ? result
               : fmt::format("{} (95% interval {} to {})", result, resultValueText(predictor, standing.result.low),
                             resultValueText(predictor, standing.result.high));
}

std::string particularsText(const Predictor& predictor, const Assessment& person) {
    const Covariates& known = person.covariates;
    Texts parts{
        person.member < 0 ? "New scan"
        : predictor.predictsScore()
            ? fmt::format("Member of the cohort, with {} {}", predictor.scoreName, predictor.knownLabel(person.member))
            : fmt::format("Member of the cohort, in “{}”", groupHeading(predictor.knownLabel(person.member)))};
    for (const auto& [name, value] : {std::pair("age", known.age ? fmt::format("{:.3g}", *known.age) : ""),
                                      std::pair("sex", predictor.sexTitle(known.sex)),
                                      std::pair("motion", known.motion ? fmt::format("{:.2g}", *known.motion) : ""),
                                      std::pair("site", plainValue(known.site))}) {
        if (!value.empty()) {
            parts.push_back(fmt::format("{} {}", name, value));
        }
    }
    return fmt::format("{}", fmt::join(parts, " · "));
}

std::string basisText(const Predictor& predictor, const Standing& standing) {
    const char* chance =
        predictor.nearChance ? " The model is not clearly better than chance, so this says little." : "";
    switch (standing.basis) {
    case Basis::HeldOut:
        return fmt::format("Judged by a model that was trained without this person.{}", chance);
    case Basis::PossibleMember:
        return fmt::format("This may be another scan of its nearest neighbour, so it is judged by a model that was "
                           "trained without them.{}",
                           chance);
    case Basis::KnownSite:
        return fmt::format("Calibrated on held-out people of the training sites, of which this is one.{}", chance);
    case Basis::AssumedSite:
        return fmt::format("This holds only if the scan comes from the training cohort's scanner.{}", chance);
    case Basis::AcrossSites:
        return fmt::format(
            "Calibrated by leaving sites out, since the scan is not known to come from a training site.{}", chance);
    case Basis::UnseenSite:
        break;
    }
    return "The model has not seen this site, and has too few sites to tell how it fares at another.";
}

std::string cautionsText(const Predictor& predictor, const Assessment& person) {
    Texts sentences = person.unusual;
    if (!sentences.empty()) {
        sentences.insert(sentences.begin(), "This scan is unlike the training scans, so do not rely on its score.");
    }
    if (person.member >= 0 && !predictor.heldOut) {
        sentences.push_back(fmt::format("The model was trained on this very scan ({}), so its result is too sure.",
                                        predictor.knownIds[person.member]));
    }
    if (person.namesake) {
        sentences.emplace_back("A training subject has this ID. If that is the same person, the result is too sure.");
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::string deviationsText(const Assessor& assessor, const Assessment& person) {
    const Predictor& predictor = assessor.predictor();
    const Deviations& deviations = person.deviations;
    if (!predictor.reference) {
        return predictor.heldOut ? fmt::format("Deviations need {} unrelated people in {}, and there are fewer.",
                                               ReferenceModel::kFewestPeople, referenceTitle(predictor))
                                 : "This model holds no reference group. Train it again to see deviations.";
    }
    std::string compared = fmt::format(
        "Compared with {} ({} people), {}.", referenceTitle(predictor), predictor.reference->members().size(),
        deviations.adjustedFor.empty() ? "with no adjustment" : "given " + spokenList(deviations.adjustedFor));
    if (!deviations.outOfRange.empty()) {
        compared +=
            fmt::format(" This person lies far outside their range in {}, which hides deviations; check the units.",
                        spokenList(deviations.outOfRange));
    }
    if (!deviations.isCorrected()) {
        return compared +
               " Too few of them are from this site, so any deviation may be the scanner's, and none is flagged.";
    }
    const std::size_t flagged = deviations.flagged().size();
    return fmt::format("{} {} of the {} measures {} flagged after correction. By chance, one person in 20 has a flag.",
                       compared, flagged == 0 ? "None" : std::to_string(flagged), deviations.ranked().size(),
                       flagged > 1 ? "are" : "is");
}

std::string communitiesText(const Predictor& predictor, const Assessment& person) {
    return fmt::format(
        "This person's communities agree with those of {} in {:.0f}% of the regions. One scan's are noisy, "
        "so a difference is no finding.",
        referenceTitle(predictor), 100 * agreement(person.communities, predictor.referenceCommunities));
}

std::string likenessText(NeighboursBy likeness) {
    return likeness == NeighboursBy::Connectome
               ? "By the whole connectome. The percentile is among all pairs of unrelated people. Neighbours are "
                 "approximate: another scan of this person would change some."
               : "People with a similar score, whose brains need not be alike in any other way.";
}

}  // namespace cohortex
