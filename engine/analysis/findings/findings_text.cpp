#include "engine/analysis/findings/findings_text.h"

#include "engine/cohort/confounding.h"
#include "engine/cohort/variables.h"
#include "engine/core/text.h"

#include <cmath>
#include <fmt/ranges.h>
#include <set>
#include <utility>

namespace cohortex {
namespace {

constexpr double kLeastShownP = 0.001;

std::string countOf(std::size_t count, const char* one, const char* many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// Such as "differ between patient and control".
std::string relation(const Findings& findings, bool plural) {
    const LinearDesign& design = findings.design;
    const Tail tail = findings.request.tail;
    if (design.kind == EffectKind::Score) {
        const char* verb = tail == Tail::Both ? "change" : tail == Tail::Greater ? "rise" : "fall";
        return fmt::format("{}{} with {}", verb, plural ? "" : "s", design.effect.name());
    }
    const char* differ = plural ? "differ" : "differs";
    if (design.kind == EffectKind::SeveralGroups) {
        return fmt::format("{} among the {} {}", differ, design.effect.classes.size(),
                           design.effect.key.role == Role::Group ? "groups" : "classes of " + design.effect.name());
    }
    if (tail == Tail::Both) {
        return fmt::format("{} between {} and {}", differ, classTitle(design, 1), classTitle(design, 0));
    }
    return fmt::format("{} {} in {} than in {}", plural ? "are" : "is", tail == Tail::Greater ? "higher" : "lower",
                       classTitle(design, 1), classTitle(design, 0));
}

/// Gathers what survives into the subject of a sentence.
class Survivors {
public:
    explicit Survivors(const Findings& findings) : findings_(findings) {}

    void add(FindingLevel level, const char* what, Correction correction = Correction::FamilyWise) {
        if (const int count = findings_.survivorCount(level, correction); count > 0) {
            add(fmt::format("{} of {} {}", count, findings_.ranked(level).size(), what), count);
        }
    }

    void add(const std::string& phrase, int count) {
        phrases_.push_back(phrase);
        count_ += count;
    }

    bool empty() const { return phrases_.empty(); }

    std::string clause(const char* nothing) const {
        return fmt::format("After family-wise correction, {} {}", empty() ? nothing : spokenList(phrases_),
                           relation(findings_, count_ > 1));
    }

private:
    const Findings& findings_;
    Texts phrases_;
    int count_ = 0;
};

void addSurvivingComponents(Survivors& survivors, const Findings& findings) {
    std::vector<const NetworkComponent*> found;
    for (const NetworkComponent& component : findings.components) {
        if (component.extentP <= kSignificanceLevel) {
            found.push_back(&component);
        }
    }
    const Texts sizes = convertAll(found, [](const auto* one) { return fmt::to_string(one->connections.size()); });
    if (found.size() == 1) {
        survivors.add(fmt::format("one subnetwork of {} ({})",
                                  countOf(found.front()->connections.size(), "connection", "connections"),
                                  pPhrase(found.front()->extentP)),
                      1);
    } else if (!found.empty()) {
        survivors.add(fmt::format("subnetworks of {} connections", spokenList(sizes)), 2);
    }
}

std::string whoWasTested(const Findings& findings) {
    const LinearDesign& design = findings.design;
    std::set<int> units;
    std::set<PersonId> people;
    for (const DesignRow& row : design.rows) {
        units.insert(row.unit);
        for (const int scan : row.scans) {
            people.insert(findings.cohort->subjects[scan].person());
        }
    }
    if (units.size() == design.scanCount()) {
        return fmt::format("{} people", units.size());
    }
    return fmt::format("{} scans, {} {} {}", design.scanCount(),
                       design.withinUnits ? "compared within" : "averaged within", units.size(),
                       people.size() == units.size() ? "people" : "people or families");
}

}  // namespace

std::string pPhrase(double p) {
    return fmt::format("p\u00a0{}{}", p < kLeastShownP ? "" : "=\u00a0", pLabel(p).title);
}

Label pLabel(double p) {
    return {std::isnan(p) ? "" : fmt::format("{:.9g}", p),
            p < kLeastShownP ? fmt::format("<\u00a0{}", kLeastShownP) : decimalText(p, 3)};
}

std::string classTitle(const LinearDesign& design, int index) {
    const std::string& name = design.effect.classTitles[index];
    return parseNumber(name) || name.size() == 1 ? fmt::format("{} {}", design.effect.name(), name) : name;
}

std::string directionTitle(const LinearDesign& design, bool positive) {
    switch (design.kind) {
    case EffectKind::TwoGroups:
        return fmt::format("{} in {}", positive ? "Higher" : "Lower", classTitle(design, 1));
    case EffectKind::Score:
        return fmt::format("{} with {}", positive ? "Rises" : "Falls", design.effect.name());
    default:
        return "Differs among the groups";
    }
}

std::string effectSizeTitle(const LinearDesign& design) {
    return std::array{"Cohen's d", "Partial η²", "Partial r"}.at(static_cast<int>(design.kind));
}

std::string statisticTitle(const LinearDesign& design) {
    return design.kind == EffectKind::SeveralGroups ? "√F" : "t";
}

std::string correctionTitle(Correction correction) {
    return std::array{"Family-wise", "Threshold-free NBS", "NBS subnetworks", "False discovery rate"}.at(
        static_cast<int>(correction));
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

std::string replicationPhrase(double correlation) {
    if (std::isnan(correlation)) {
        return "could not be compared between halves of so small a cohort";
    }
    const char* how = correlation >= 0.6                 ? "repeats well"
                      : correlation >= 0.4               ? "repeats moderately"
                      : correlation >= kLeastReplication ? "repeats weakly"
                                                         : "does not repeat";
    return fmt::format("{} between disjoint halves of this cohort (r\u00a0=\u00a0{:.2f})", how, correlation);
}

std::string findingsSentence(const Findings& findings) {
    Survivors survivors(findings);
    survivors.add(FindingLevel::Connections, "connections");
    if (survivors.empty()) {
        survivors.add(FindingLevel::Connections, "connections (by the threshold-free statistic alone)",
                      Correction::ThresholdFree);
    }
    survivors.add(FindingLevel::NetworkPairs, "pairs of networks");
    survivors.add(FindingLevel::Regions, "regions");
    addSurvivingComponents(survivors, findings);
    const int discoveries = findings.survivorCount(FindingLevel::Connections, Correction::DiscoveryRate);
    return fmt::format("{}{}; the pattern of connections {}.", survivors.clause("nothing"),
                       survivors.empty() && discoveries > 0
                           ? fmt::format(", though {} a false discovery rate of 5%",
                                         countOf(discoveries, "connection passes", "connections pass"))
                           : "",
                       replicationPhrase(findings.families.at(FindingLevel::Connections).replication));
}

std::string graphSentence(const Findings& findings) {
    Survivors survivors(findings);
    const char* whose = "the whole brain's ";
    for (const int index : findings.ranked(FindingLevel::WholeGraph)) {
        if (const FindingId id{FindingLevel::WholeGraph, index}; findings.survives(id, Correction::FamilyWise)) {
            survivors.add(std::exchange(whose, "") + lowered(findings.measures.name(id)), 1);
        }
    }
    survivors.add(FindingLevel::RegionalGraph, "regional graph measures");
    return fmt::format("{}; the regional pattern {}.", survivors.clause("no graph measure"),
                       replicationPhrase(findings.families.at(FindingLevel::RegionalGraph).replication));
}

std::string modelSentences(const Findings& findings) {
    const LinearDesign& design = findings.design;
    std::string text =
        fmt::format("{}, {}; {} permutations{}.", whoWasTested(findings),
                    design.adjusted.empty() ? "with no adjustment" : "adjusted for " + spokenList(design.adjusted),
                    findings.request.permutations, design.shufflesWithinSite() ? " within site" : "");
    if (design.incomplete > 0) {
        text += fmt::format(" {} left out for lacking a value.", countOf(design.incomplete, "scan was", "scans were"));
    }
    return text;
}

Texts findingsCautions(const Findings& findings) {
    const LinearDesign& design = findings.design;
    Texts cautions = design.notes;
    if (const double ways = distinctShuffles(design); ways * kSignificanceLevel < 2) {
        cautions.push_back(fmt::format("Within sites and families, '{}' can be dealt out in only {}, so the corrected "
                                       "p-values can hardly reach 0.05.",
                                       design.effect.name(), countOf(static_cast<std::size_t>(ways), "way", "ways")));
    }
    if (design.effect.name() == targetVariable(*findings.cohort).name()) {
        for (const Confound& confound : findConfounds(*findings.cohort)) {
            // By default scan length is left out only where the other covariates account for it.
            const bool settled = confound.kind == Confound::Kind::ScanLength && !findings.request.adjust;
            if (!settled && std::ranges::count(design.adjusted, confound.variable) == 0) {
                cautions.push_back(confound.warning + " It was not adjusted for.");
            }
        }
    }
    return cautions;
}

}  // namespace cohortex
