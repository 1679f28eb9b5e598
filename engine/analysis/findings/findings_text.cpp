#include "engine/analysis/findings/findings_text.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"

#include <cmath>
#include <fmt/ranges.h>
#include <utility>

namespace cohortex {
namespace {

constexpr double kLeastShownP = 0.001;

/// The strongest connections of one half repeat if their mean t in the other half is at least this.
constexpr double kLeastHeldOutT = 2;

/// The levels that have no network fall back on the largest statistic.
Correction correctionBesideConnections(const Findings& findings) {
    return findings.request.correction == Correction::DiscoveryRate ? Correction::DiscoveryRate
                                                                    : Correction::FamilyWise;
}

std::vector<NetworkComponent> survivingComponents(const Findings& findings) {
    std::vector<NetworkComponent> found = findings.components;
    std::erase_if(found, [](const NetworkComponent& one) { return one.extentP > kSignificanceLevel; });
    return found;
}

/// Such as "3 of 120 regions".
std::string survivorsPhrase(const Findings& findings, FindingLevel level, const char* what) {
    return fmt::format("{} of {} {}", findings.survivorCount(level), findings.testedCount(level), what);
}

std::string connectionsSubject(const Findings& findings, int surviving) {
    if (findings.request.correction != Correction::Components) {
        return surviving == 0 ? "no connection" : survivorsPhrase(findings, FindingLevel::Connections, "connections");
    }
    const std::vector<NetworkComponent> found = survivingComponents(findings);
    if (found.empty()) {
        return "no subnetwork";
    }
    if (found.size() == 1) {
        return fmt::format("one subnetwork of {} ({})",
                           countOf(found.front().connections.size(), "connection", "connections"),
                           pPhrase(found.front().extentP));
    }
    return fmt::format("subnetworks of {} connections", spokenList(convertAll(found, [](const NetworkComponent& one) {
                           return fmt::to_string(one.connections.size());
                       })));
}

std::string meanPhrase(const Findings& findings) {
    const EffectTest& test = findings.test({FindingLevel::MeanConnectivity});
    return fmt::format("{} ({} {:.2f}, {})", relationPhrase(findings, false), effectSizeTitle(findings.design),
                       test.effect, pPhrase(test.familyP));
}

std::string repeatClause(const Findings& findings, bool survivors) {
    const HalfReplication& halves = findings.families.at(FindingLevel::Connections).replication;
    if (survivors && repeatsOnlyFocally(halves)) {
        return fmt::format(
            "the strongest connections of one half of this cohort repeat in the other (mean {}\u00a0=\u00a0{:.1f})",
            statisticTitle(findings.design), halves.heldOutT);
    }
    return fmt::format("the pattern of {}connections {}", survivors ? "all " : "",
                       replicationPhrase(halves.correlation));
}

std::string whoWasTested(const LinearDesign& design) {
    std::string text = fmt::format("{} people", design.personCount());
    if (design.familyCount() < design.personCount()) {
        text += fmt::format(" in {} families", design.familyCount());
    }
    if (design.scanCount() == design.personCount()) {
        return text;
    }
    const char* how = "averaged within";
    if (design.size() > design.personCount()) {
        how = design.personIntercepts ? "compared within" : "compared within and between";
    }
    return fmt::format("{} scans, {} {}", design.scanCount(), how, text);
}

/// Such as "patient less control" or "the slope on age".
std::string factorPhrase(const Variable& factor) {
    return factor.classes.size() == 2 ? fmt::format("{} less {}", factor.classTitles[1], factor.classTitles[0])
                                      : "the slope on " + columnTitle(factor.name());
}

/// Such as "from pre to post".
std::string spanPhrase(const Cohort& cohort) {
    const Texts visits = usedVisitTitles(cohort);
    return analysesSlope(cohort) ? "over time" : fmt::format("from {} to {}", visits.front(), visits.back());
}

std::string changeRelation(const Findings& findings, bool plural) {
    const LinearDesign& design = findings.design;
    const Tail tail = findings.request.tail;
    const std::string span = spanPhrase(*findings.cohort);
    const char* ending = plural ? "" : "s";
    if (design.kind == EffectKind::Score) {
        const std::string title = columnTitle(design.effect.name());
        if (!design.effect.name().ends_with(kChangeEnding)) {
            return fmt::format("change{} {} by an amount that {} with {}", ending, span,
                               tail == Tail::Both   ? "goes"
                               : tail == Tail::Less ? "falls"
                                                    : "rises",
                               title);
        }
        return fmt::format("change{} {} {} {}", ending, span, tail == Tail::Less ? "against" : "in step with", title);
    }
    if (design.kind == EffectKind::SeveralGroups) {
        return fmt::format("change{} {} differently among the {} groups", ending, span, design.effect.classes.size());
    }
    return fmt::format("{}{} {} {} in {} than in {}",
                       tail == Tail::Both      ? "change"
                       : tail == Tail::Greater ? "rise"
                                               : "fall",
                       ending, span, tail == Tail::Both ? "differently" : "more", classTitle(design, 1),
                       classTitle(design, 0));
}

std::string questionSentences(const Findings& findings) {
    const LinearDesign& design = findings.design;
    std::string text;
    if (const std::string visits = visitPhrase(*findings.cohort); !visits.empty()) {
        text += fmt::format(" The test is on {}{}.", visits,
                            design.baseline ? ", given each connection's first value" : "");
        if (design.kind == EffectKind::TwoGroups || design.kind == EffectKind::MeanChange) {
            text += fmt::format(" Effect sizes are in {}.", effectDeviation(findings));
        }
    }
    if (!design.factors.empty()) {
        const Variable& moderator = design.factors[1];
        text += fmt::format(" t is above 0 where {} {}.", factorPhrase(design.factors[0]),
                            moderator.isQuantity() ? "rises with " + columnTitle(moderator.name())
                                                   : fmt::format("is greater for {} {}", columnTitle(moderator.name()),
                                                                 moderator.classTitles.back()));
    }
    if (design.comparisons > 1) {
        text += fmt::format(" The corrections allow for all {} pairs of groups.", design.comparisons);
    }
    if (const ConnectionFocus& focus = findings.request.focus; !focus.empty()) {
        const auto end = [](const Texts& names) { return names.empty() ? "any region" : spokenList(names); };
        text += fmt::format(" Only the {} from {} to {} were tested.",
                            countOf(findings.measures.connections().size(), "connection", "connections"),
                            end(focus.from), end(focus.to));
    }
    return text;
}

}  // namespace

std::string countOf(std::size_t count, const char* one, const char* many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string relationPhrase(const Findings& findings, bool plural) {
    const LinearDesign& design = findings.design;
    const Tail tail = findings.request.tail;
    if (!design.factors.empty()) {
        return fmt::format("show{} an interaction of {}", plural ? "" : "s",
                           spokenColumns(convertAll(design.factors, &Variable::name)));
    }
    const char* verb = tail == Tail::Both ? "change" : tail == Tail::Greater ? "rise" : "fall";
    if (design.kind == EffectKind::MeanChange) {
        return fmt::format("{}{} {}", verb, plural ? "" : "s", spanPhrase(*findings.cohort));
    }
    if (analysesChange(*findings.cohort)) {
        return changeRelation(findings, plural);
    }
    if (design.kind == EffectKind::Score) {
        return fmt::format("{}{} with {}", verb, plural ? "" : "s", columnTitle(design.effect.name()));
    }
    const char* differ = plural ? "differ" : "differs";
    if (design.kind == EffectKind::SeveralGroups) {
        return fmt::format("{} among the {} {}", differ, design.effect.classes.size(),
                           design.effect.key.role == Role::Group ? "groups"
                                                                 : "classes of " + columnTitle(design.effect.name()));
    }
    if (tail == Tail::Both) {
        return fmt::format("{} between {} and {}", differ, classTitle(design, 1), classTitle(design, 0));
    }
    return fmt::format("{} {} in {} than in {}", plural ? "are" : "is", tail == Tail::Greater ? "higher" : "lower",
                       classTitle(design, 1), classTitle(design, 0));
}

std::string pPhrase(double p) {
    return fmt::format("p\u00a0{}{}", p < kLeastShownP ? "" : "=\u00a0", pLabel(p).title);
}

Label pLabel(double p) {
    return {std::isnan(p) ? "" : fmt::format("{:.9g}", p),
            p < kLeastShownP ? fmt::format("<\u00a0{}", kLeastShownP) : decimalText(p, 3)};
}

std::string classTitle(const LinearDesign& design, int index) {
    const std::string& name = design.effect.classTitles[index];
    return parseNumber(name) || name.size() == 1 ? fmt::format("{} {}", columnTitle(design.effect.name()), name) : name;
}

std::string directionTitle(const LinearDesign& design, bool positive) {
    switch (design.kind) {
    case EffectKind::TwoGroups:
        return fmt::format("{} in {}",
                           design.ofChange ? (positive ? "Rises more" : "Falls more") : (positive ? "Higher" : "Lower"),
                           classTitle(design, 1));
    case EffectKind::Score:
        return fmt::format("{} with {}", positive ? "Rises" : "Falls", columnTitle(design.effect.name()));
    case EffectKind::MeanChange:
        return positive ? "Rises" : "Falls";
    default:
        return "Differs among the groups";
    }
}

std::string effectSizeTitle(const LinearDesign& design) {
    return std::array{"Cohen's d", "Partial η²", "Partial r", "Cohen's dz"}.at(static_cast<int>(design.kind));
}

std::string effectDeviation(const Findings& findings) {
    if (analysesChange(*findings.cohort)) {
        return "standard deviations of the people's change";
    }
    return findings.design.personIntercepts ? "standard deviations within a person, and so are √2 times dz"
                                            : "standard deviations between people";
}

std::string statisticTitle(const LinearDesign& design) {
    return design.kind == EffectKind::SeveralGroups ? "√F" : "t";
}

std::string correctionTitle(Correction correction) {
    return std::array{"Family-wise", "Threshold-free NBS", "NBS subnetworks", "False discovery rate"}.at(
        static_cast<int>(correction));
}

const char* correctionPhrase(Correction correction) {
    return std::array{"After family-wise correction", "By the threshold-free network-based statistic",
                      "By the network-based statistic", "At a false discovery rate of 5%"}
        .at(static_cast<int>(correction));
}

std::string testPhrase(const LinearDesign& design, const EffectTest& test) {
    if (std::isnan(test.t)) {
        return "it does not vary, or too few people have it";
    }
    const std::string statistic =
        design.kind == EffectKind::SeveralGroups
            ? fmt::format("F({}, {}) = {:.2f}", design.effects.cols(), test.freedom, test.t * test.t)
            : fmt::format("t({}) = {:.2f}", test.freedom, test.t);
    return fmt::format("{}, uncorrected {}", statistic, pPhrase(test.p));
}

const char* replicationDegree(double correlation) {
    return correlation >= 0.6 ? "well" : correlation >= 0.4 ? "moderately" : "weakly";
}

std::string replicationPhrase(double correlation) {
    if (std::isnan(correlation)) {
        return "could not be compared between halves of so small a cohort";
    }
    return fmt::format("{} between disjoint halves of this cohort (r\u00a0=\u00a0{:.2f})",
                       correlation >= kLeastReplication ? fmt::format("repeats {}", replicationDegree(correlation))
                                                        : "does not repeat",
                       correlation);
}

bool repeatsOnlyFocally(const HalfReplication& halves) {
    return halves.correlation < kLeastReplication && halves.heldOutT >= kLeastHeldOutT;
}

std::string requestTitle(const FindingsRequest& request, const std::string& target) {
    Texts parts{columnTitle(request.effect.empty() ? target : request.effect)};
    if (request.contrast) {
        parts[0] += fmt::format(" ({} less {})", fmt::join(request.contrast->positive, " + "),
                                fmt::join(request.contrast->reference, " + "));
    }
    if (!request.moderator.empty()) {
        parts[0] += " × " + columnTitle(request.moderator);
    }
    if (request.adjust) {
        parts.push_back(request.adjust->empty() ? "unadjusted" : "adjusted for " + spokenColumns(*request.adjust));
    }
    if (!request.focus.empty()) {
        Texts ends = request.focus.from;
        append(ends, request.focus.to);
        parts.push_back("focus on " + spokenList(ends));
    }
    if (request.tail != Tail::Both) {
        parts.push_back(kTailNames[static_cast<int>(request.tail)]);
    }
    if (request.values == TestedValues::R) {
        parts.emplace_back("on r");
    }
    if (request.classical) {
        parts.emplace_back("classical");
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<HeadlineClaim> headlineClaims(const Findings& findings) {
    const Correction correction = findings.request.correction;
    const int surviving = correction == Correction::Components ? static_cast<int>(survivingComponents(findings).size())
                                                               : findings.survivorCount(FindingLevel::Connections);
    std::vector<HeadlineClaim> claims;
    if (surviving > 0 && findings.meanDiffers()) {
        claims.push_back({FindingLevel::MeanConnectivity, Correction::FamilyWise, 1});
    }
    claims.push_back({FindingLevel::Connections, correction, surviving});
    return claims;
}

std::string findingsSentence(const Findings& findings) {
    const std::vector<HeadlineClaim> claims = headlineClaims(findings);
    const int surviving = claims.back().surviving;
    return fmt::format("{}{}, {} {}; {}.",
                       claims.size() > 1
                           ? fmt::format("Mean connectivity {}, so what follows may be one shift of the whole brain. ",
                                         meanPhrase(findings))
                           : "",
                       correctionPhrase(findings.request.correction), connectionsSubject(findings, surviving),
                       relationPhrase(findings, surviving > 1), repeatClause(findings, surviving > 0));
}

std::string furtherTestsSentence(const Findings& findings) {
    Texts parts;
    if (findings.meanDiffers()) {
        parts.push_back("mean connectivity " + meanPhrase(findings));
    } else if (const double p = findings.test({FindingLevel::MeanConnectivity}).familyP; !std::isnan(p)) {
        parts.push_back(fmt::format("mean connectivity shows no clear effect ({})", pPhrase(p)));
    }
    Texts counts{survivorsPhrase(findings, FindingLevel::Regions, "regions")};
    if (!findings.measures.networks().empty()) {
        counts.insert(counts.begin(), survivorsPhrase(findings, FindingLevel::NetworkPairs, "pairs of networks"));
    }
    parts.push_back(spokenList(counts) + " survive");
    return fmt::format("In further tests, each corrected on its own, {}.", fmt::join(parts, "; "));
}

std::string inflationSentence(const Findings& findings) {
    constexpr FindingLevel kLevel = FindingLevel::Connections;
    if (findings.survivorCount(kLevel) == 0) {
        return "";
    }
    const char* text = "Choosing the strongest results inflates their effect sizes";
    const double heldOut = findings.families.at(kLevel).replication.heldOutEffect;
    if (std::isnan(heldOut)) {
        return fmt::format("{}.", text);
    }
    return fmt::format(
        "{}: the strongest connections of one half of the people have a mean {} of {:.2f} in the other half.", text,
        effectSizeTitle(findings.design), heldOut);
}

std::string graphSentence(const Findings& findings) {
    Texts found;
    const char* whose = "the whole brain's ";
    for (const int index : findings.ranked(FindingLevel::WholeGraph)) {
        if (const FindingId id{FindingLevel::WholeGraph, index}; findings.survives(id, findings.request.correction)) {
            found.push_back(std::exchange(whose, "") + lowered(findings.measures.title(id)));
        }
    }
    const int regional = findings.survivorCount(FindingLevel::RegionalGraph);
    const bool plural = std::ssize(found) + regional > 1;
    if (regional > 0) {
        found.push_back(survivorsPhrase(findings, FindingLevel::RegionalGraph, "regional graph measures"));
    }
    const bool strengthDiffers =
        findings.test(findings.measures.graphResult({GraphMeasure::Strength})).p <= kSignificanceLevel;
    std::string text;
    if (!found.empty() && (strengthDiffers || findings.meanDiffers())) {
        text = fmt::format("{} {}, and weaker or noisier connections alone change a graph's topology. ",
                           findings.meanDiffers() ? "Mean connectivity" : "Overall strength",
                           relationPhrase(findings, false));
    }
    return text +
           fmt::format("{}, {} {}; the regional pattern {}.", correctionPhrase(correctionBesideConnections(findings)),
                       found.empty() ? "no graph measure" : spokenList(found), relationPhrase(findings, plural),
                       replicationPhrase(findings.families.at(FindingLevel::RegionalGraph).replication.correlation));
}

std::string modelSentences(const Findings& findings) {
    const LinearDesign& design = findings.design;
    std::string text =
        fmt::format("{}, {}; {} ", whoWasTested(design),
                    design.adjusted.empty() ? "with no adjustment" : "adjusted for " + spokenColumns(design.adjusted),
                    findings.request.permutations);
    if (design.resampling == Resampling::Permutation) {
        text += design.shufflesWithinSite() ? "permutations within site." : "permutations.";
    } else if (design.pooledVariance) {
        text += "flips of sign.";
    } else {
        text += fmt::format("resamples, allowing for unequal variance{}.",
                            design.curved.empty() ? "" : " and for curves in " + spokenColumns(design.curved));
    }
    text += questionSentences(findings);
    for (const auto& [count, reason] :
         {std::pair(design.outsideContrast, "being in neither side of the contrast"),
          std::pair(design.incomplete, "lacking a value"),
          std::pair(design.unpaired, "having nothing to be compared with in the same person")}) {
        if (count > 0) {
            text += fmt::format(" {} left out for {}.", countOf(count, "scan was", "scans were"), reason);
        }
    }
    return text;
}

}  // namespace cohortex
