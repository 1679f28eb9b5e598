#include "engine/analysis/prediction/assessment_text.h"

#include "engine/cohort/groups.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/variables.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string resultValueText(const Predictor& predictor, double value) {
    if (predictor.continuous) {
        // As many decimals as give the usual miss two digits.
        const double decimals = 1 - std::floor(std::log10(std::max(predictor.withinSites.halfWidth, 1e-6)));
        return fmt::format("{:.{}f}", value, static_cast<int>(std::max(decimals, 0.0)));
    }
    const auto percent = std::lround(100 * value);
    return percent > 99 ? "over 99%" : percent < 1 ? "under 1%" : fmt::format("{}%", percent);
}

bool showsResult(const Predictor& predictor, const Standing& standing) {
    return standing.isCalibrated() && !predictor.nearChance;
}

}  // namespace

std::string referenceTitle(const Predictor& predictor) {
    return predictor.referenceGroup == Predictor::kEverybody ? "the cohort"
                                                             : groupHeading(predictor.groups[predictor.referenceGroup]);
}

std::string resultText(const Predictor& predictor, const Standing& standing) {
    return showsResult(predictor, standing) ? resultValueText(predictor, standing.result.mean) : "None";
}

std::string headlineText(const Predictor& predictor, const Standing& standing) {
    if (!showsResult(predictor, standing)) {
        return fmt::format("No {}{}", predictor.kind().result,
                           predictor.nearChance ? ": the model is not clearly better than chance" : "");
    }
    const std::string result =
        predictor.continuous
            ? fmt::format("Predicted {}: {}", predictor.targetName, resultText(predictor, standing))
            : fmt::format("Probability of “{}”: {}", groupHeading(predictor.groups[predictor.positiveGroup]),
                          resultText(predictor, standing));
    return std::isnan(standing.result.low)
               ? result
               : fmt::format("{} (95% interval {} to {})", result, resultValueText(predictor, standing.result.low),
                             resultValueText(predictor, standing.result.high));
}

std::string particularsText(const Predictor& predictor, const Assessment& person) {
    Texts parts{person.recognition.membership == Membership::SameScan ? "Member of the cohort" : "New scan"};
    if (person.member() >= 0) {
        const std::string label = predictor.people->target.valueText(person.member());
        parts.front() += predictor.continuous ? fmt::format(", with {} {}", predictor.targetName, label)
                                              : fmt::format(", in “{}”", groupHeading(label));
    }
    for (const VariableKey& key : {kAge, kSex, kMotion, kSite}) {
        if (const std::string& name = person.covariates.className(key); !name.empty()) {
            parts.push_back(fmt::format("{} {}", key.name(), predictor.covariate(key).titleOf(name)));
        } else if (const double value = person.covariates.number(key); !std::isnan(value)) {
            parts.push_back(fmt::format("{} {:.4g}", key.name(), value));
        }
    }
    return fmt::format("{}", fmt::join(parts, " · "));
}

std::string basisText(const Predictor& predictor, const Standing& standing) {
    if (predictor.nearChance) {
        return fmt::format("On people whom it had not seen, the model did not clearly beat chance{}, so its score says "
                           "nothing about one person.",
                           predictor.covariate(kSite).classes.size() > 1 ? " within sites" : "");
    }
    switch (standing.basis) {
    case Basis::HeldOut:
        return "Judged by a model that was trained without this person.";
    case Basis::PossibleMember:
        return "This may be another scan of its nearest neighbour, so it is judged by a model that was trained without "
               "them.";
    case Basis::KnownSite:
        return "Calibrated on held-out people of the training sites, of which this is one.";
    case Basis::AssumedSite:
        return "This holds because the scan is said to come from the training cohort's scanner.";
    case Basis::AcrossSites:
        return "Calibrated by leaving sites out, since the scan is not known to come from a training site.";
    case Basis::UnknownScanner:
        return "Nothing says that the scan comes from the training cohort's scanner. Another scanner shifts the score, "
               "and brings false flags.";
    case Basis::TrainedOn:
        return "The model was trained on this scan or one very like it, so its score is too sure. Only a model that "
               "keeps its scans can "
               "judge its own members.";
    case Basis::OutOfRange:
        return "This person lies far outside the training cohort, so the model cannot say what their score means.";
    case Basis::UnseenSite:
        break;
    }
    return "The model has not seen this site, and has too few sites to tell how it fares at another.";
}

std::string cautionsText(const Assessment& person) {
    Texts sentences = person.unusual;
    if (!sentences.empty()) {
        sentences.insert(sentences.begin(), "This scan is unlike the training scans, so do not rely on its score.");
    }
    if (!person.outside.phrases.empty()) {
        sentences.push_back(fmt::format("Outside the training range: {}.{}", fmt::join(person.outside.phrases, "; "),
                                        person.outside.far ? " Check the column and its units." : ""));
    }
    if (person.recognition.membership == Membership::Namesake) {
        sentences.emplace_back("A training subject has this ID. If that is the same person, the result is too sure.");
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::string deviationsText(const Assessor& assessor, const Assessment& person) {
    const Predictor& predictor = assessor.predictor();
    const Deviations& deviations = person.deviations;
    if (!predictor.normative) {
        return fmt::format("This model holds no normative model, which needs {} unrelated people in {}.",
                           NormativeModel::kFewestPeople, referenceTitle(predictor));
    }
    std::string compared = fmt::format(
        "Compared with {} ({} people), {}.", referenceTitle(predictor), predictor.normative->peopleCount(),
        deviations.adjustedFor.empty() ? "with no adjustment" : "given " + spokenList(deviations.adjustedFor));
    if (!deviations.outOfRange.empty()) {
        compared +=
            fmt::format(" This person lies far outside their range in {}, which hides deviations; check the units.",
                        spokenList(deviations.outOfRange));
    }
    if (person.standing.basis == Basis::OutOfRange) {
        return compared + " Nothing is flagged so far outside the training range.";
    }
    if (person.standing.basis == Basis::UnknownScanner) {
        return compared + " Any deviation may be another scanner's, so none is flagged.";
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
