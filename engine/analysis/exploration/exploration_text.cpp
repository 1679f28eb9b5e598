#include "engine/analysis/exploration/exploration_text.h"

#include "engine/analysis/exploration/comparison.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/networks.h"
#include "engine/cohort/relation.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>

namespace cohortex {
namespace {

/// A trait that explains so much of an axis may stand for it.
constexpr double kNamingShare = 0.3;
constexpr double kSlightShare = 0.1;
/// Below this cosine between two halves of the people, a pattern is more their own than the population's.
constexpr double kTrustedPattern = 0.5;

std::string percentOf(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

std::string traitTitle(const Trait& trait) {
    return trait.kind == Trait::Kind::MeanConnectivity ? trait.name() : trait.variable.key.title();
}

/// Tables hold many near-copies of the site and of motion, so the cohort's own covariates and target are preferred.
const AxisSource* plainestSource(const MapAxis& axis) {
    const auto ofKinds = [&](Trait::Kind last) {
        return std::ranges::find_if(axis.sources, [&](const AxisSource& one) { return one.trait->kind <= last; });
    };
    const auto usual = ofKinds(Trait::Kind::Covariate);
    const auto found = usual == axis.sources.end() ? ofKinds(Trait::Kind::Column) : usual;
    return found == axis.sources.end() ? nullptr : &*found;
}

/// With no trait if none of that kind goes with any axis.
AxisSource strongestSource(const PeopleMap& map, Trait::Kind kind) {
    AxisSource strongest;
    for (const MapAxis& axis : map.axes) {
        for (const AxisSource& source : axis.sources) {
            if (source.trait->kind == kind && source.share > strongest.share) {
                strongest = source;
            }
        }
    }
    return strongest;
}

std::string sourcesText(const MapAxis& axis) {
    constexpr std::size_t kMostNamed = 3;
    constexpr double kClearlyMore = 1.2;
    const AxisSource* plainest = plainestSource(axis);
    Texts named;
    bool hasColumn = false;
    for (const AxisSource& source : axis.sources) {
        const bool isColumn = source.trait->kind == Trait::Kind::Column;
        if (isColumn && (hasColumn || (&source != plainest && source.share < kClearlyMore * plainest->share))) {
            continue;
        }
        named.push_back(fmt::format("{} {}", columnTitle(source.trait->name()), percentOf(source.share)));
        hasColumn = hasColumn || isColumn;
    }
    named.resize(std::min(named.size(), kMostNamed));
    return named.empty() ? "no column" : fmt::to_string(fmt::join(named, ", "));
}

std::string networksSentence(const Matrix& pattern, const std::vector<RegionNetwork>& networks) {
    std::map<std::pair<CanonicalNetwork, CanonicalNetwork>, std::pair<double, int>> sums;
    for (int row = 1; row < pattern.rows(); ++row) {
        for (int column = 0; column < row; ++column) {
            auto& [sum, count] = sums[std::minmax(networks[row].network, networks[column].network)];
            sum += pattern(row, column);
            ++count;
        }
    }
    // The share of the pattern that a pair's mean holds, with its sign.
    const auto weight = [](const auto& pair) { return pair.second.first / std::sqrt(pair.second.second); };
    const auto [lowest, highest] = std::ranges::minmax_element(sums, {}, weight);
    const double largest = std::max(weight(*highest), -weight(*lowest));
    if (5 * std::ranges::count_if(sums, [&](const auto& pair) { return weight(pair) > 0; }) >= 4 * std::ssize(sums)) {
        return "Towards its high end, connections are stronger between most networks.";
    }
    Texts parts;
    for (const auto& [pair, word] : {std::pair(highest, "stronger"), std::pair(lowest, "weaker")}) {
        const auto [first, second] = pair->first;
        if ((pair == highest ? 1 : -1) * weight(*pair) > largest / 3) {
            parts.push_back(first == second
                                ? fmt::format("{} within {}", word, networkTitle(first))
                                : fmt::format("{} between {} and {}", word, networkTitle(first), networkTitle(second)));
        }
    }
    return fmt::format("Towards its high end, connections are {}.", fmt::join(parts, ", and "));
}

std::string whoWasClustered(const Subtypes& subtypes) {
    return fmt::format("{} people{}", subtypes.members.size(),
                       subtypes.group < 0 ? ""
                                          : fmt::format(" of group '{}'", subtypes.cohort->groups[subtypes.group]));
}

}  // namespace

std::string mapHeadline(const PeopleMap& map) {
    const MapAxis& first = map.axes.front();
    const std::string start = map.removed.empty() ? "People differ most" : "Beyond the covariates, people differ most";
    const AxisSource* source = plainestSource(first);
    if (source != nullptr && source->trait->kind == Trait::Kind::Column && source->share < kSlightShare) {
        source = nullptr;
    }
    const bool isStrength = std::ranges::any_of(first.sources, [&](const AxisSource& one) {
        return one.trait->kind == Trait::Kind::MeanConnectivity &&
               one.share >= std::max(kNamingShare, source != nullptr ? source->share : 0);
    });
    if (source == nullptr) {
        return start + (isStrength ? " in mean connectivity." : " in a pattern that no column of the table explains.");
    }
    if (!isStrength && source->share >= kNamingShare) {
        return fmt::format("{} by {}.", start, traitTitle(*source->trait));
    }
    return fmt::format("{} in {} goes {}with {}.", start, isStrength ? "mean connectivity, which" : "a pattern that",
                       source->share < kSlightShare ? "a little " : "", traitTitle(*source->trait));
}

std::string mapSubheading(const PeopleMap& map) {
    Texts parts;
    if (const AxisSource covariate = strongestSource(map, Trait::Kind::Covariate); covariate.trait != nullptr) {
        parts.push_back(
            fmt::format("{} explains up to {} of an axis", traitTitle(*covariate.trait), percentOf(covariate.share)));
    }
    if (const auto& traits = map.traits->all; !traits.empty() && traits.front().kind == Trait::Kind::Target) {
        const AxisSource target = strongestSource(map, Trait::Kind::Target);
        const std::string title = traitTitle(traits.front());
        parts.push_back(target.trait == nullptr ? fmt::format("no axis clearly follows {}", title)
                        : parts.empty() ? fmt::format("{} explains up to {} of an axis", title, percentOf(target.share))
                                        : fmt::format("{} up to {}", title, percentOf(target.share)));
    }
    if (parts.empty()) {
        return {};
    }
    parts[0][0] = static_cast<char>(std::toupper(parts[0][0]));
    return fmt::format("{}.", fmt::join(parts, ", and "));
}

std::string patternSentences(const PeopleMap& map, int axis) {
    const MapAxis& shown = map.axes[axis];
    if (!(shown.repeats.pattern >= kTrustedPattern)) {
        return "Other people may well give another pattern, so do not interpret this one.";
    }
    const std::vector<RegionNetwork> networks = regionNetworks(*map.cohort().atlas);
    return networks.empty() ? "Two halves of the people give a similar pattern."
                            : networksSentence(shown.pattern, networks);
}

std::string motionSentences(const MotionQuality& quality) {
    constexpr double kSlightTrend = 0.1;
    std::string text = fmt::format("{} of the connections go with motion, where chance gives 5% (median |r| {:.2f}).",
                                   percentOf(quality.affected), quality.typical);
    if (std::isnan(quality.byLength)) {
        return text;
    }
    return fmt::format("{} {} (r = {:.2f}).", text,
                       std::abs(quality.byLength) < kSlightTrend ? "That hardly depends on their length"
                       : quality.byLength < 0 ? "In people who move, short ones are raised against long ones"
                                              : "In people who move, long ones are raised against short ones",
                       quality.byLength);
}

std::string subtypesHeadline(const Subtypes& subtypes) {
    if (!subtypes.wasTested()) {
        return fmt::format("The {} are too few to look for subtypes.", whoWasClustered(subtypes));
    }
    const ClusterTrial* found = subtypes.found();
    return found != nullptr ? fmt::format("The {} fall into {} subtypes.", whoWasClustered(subtypes), found->count)
                            : fmt::format("No subtypes: the {} form a continuum, as far as so many can tell.",
                                          whoWasClustered(subtypes));
}

std::string subtypesSentences(const Subtypes& subtypes) {
    if (!subtypes.wasTested()) {
        return fmt::format("It takes {} people, and more with many sites.", kFewestForSubtypes);
    }
    const std::string removed =
        subtypes.removed.empty() ? "" : fmt::format(" Allowance was made for {}.", spokenColumns(subtypes.removed));
    if (const ClusterTrial* found = subtypes.found()) {
        const Texts sizes = convertAll(indicesBelow(found->count), [&](int subtype) {
            return std::to_string(std::ranges::count(found->labels, subtype));
        });
        return fmt::format("They hold {} people (p = {:.3f}, stability {:.2f}).{} A scanner or a fault that the table "
                           "does not name would look the same.",
                           spokenList(sizes), found->p, found->stability, removed);
    }
    return (std::isnan(subtypes.visibleGap)
                ? "So few people could not have shown even a wide gap."
                : fmt::format(
                      "Two equal subtypes {} standard deviations apart would have been found four times in five; "
                      "closer ones may be missed.",
                      subtypes.visibleGap)) +
           removed;
}

Table axesTable(const PeopleMap& map) {
    Table table{
        .columns =
            {{"axis", "Axis", 0},
             {"variance", "Share", 3, "Of all the variance between the connectomes."},
             {"halves_r", "Repeats", 2,
              "The correlation of people's places between the two halves of their scans, on axes from other people."},
             {"pattern_r", "Pattern", 2, "How alike the axis's pattern is in two separate halves of the people."},
             {"explained_by", "Goes with", 0,
              "The share of the axis that a column explains, if that is more than chance after trying them all."}},
        .simulated = map.cohort().simulated};
    for (double number = 1; const MapAxis& axis : map.axes) {
        table.rows.push_back({number++,
                              Label{fmt::format("{:.6g}", axis.share), fmt::format("{:.1f}%", 100 * axis.share)},
                              axis.repeats.places, axis.repeats.pattern, sourcesText(axis)});
    }
    return table;
}

Table trialsTable(const Subtypes& subtypes) {
    Table table{.columns = {{"subtypes", "Clusters", 0},
                            {"p", "p", 3, "Against a continuum, and corrected for trying every number of clusters."},
                            {"stability", "Stability", 2,
                             "How well two separate halves of the people agree on the clusters: 1 is perfect and 0 is "
                             "chance. A long continuum is cut alike too, so this alone proves nothing."},
                            {"", "Verdict"}},
                .simulated = subtypes.cohort->simulated};
    constexpr std::array kFlaws{"No tighter than a continuum", "One has too few people", "No gap between them",
                                "Halves of the people disagree"};
    for (const ClusterTrial& trial : subtypes.trials) {
        table.rows.push_back({static_cast<double>(trial.count), trial.p, trial.stability,
                              !subtypes.wasTested()        ? "Not tested"
                              : &trial == subtypes.found() ? "Subtypes"
                              : trial.passes()             ? "Apart, but another number fits better"
                                                           : kFlaws[static_cast<int>(trial.flaw)]});
    }
    return table;
}

Table subtypeColumnsTable(const Subtypes& subtypes, const Traits& traits) {
    constexpr std::size_t kMostListed = 8;
    const Variable groups = subtypes.variable();
    std::multimap<double, const Trait*> tested;
    for (const Trait& trait : traits.all) {
        if (trait.kind == Trait::Kind::Column || trait.kind == Trait::Kind::Target) {
            if (const double p = relationOf(groups, trait.variable, subtypes.members).p; !std::isnan(p)) {
                tested.emplace(p, &trait);
            }
        }
    }
    std::vector<Variable> listed;
    for (auto next = tested.begin(); next != tested.end() && listed.size() < kMostListed; ++next) {
        listed.push_back(next->second->variable);
    }
    if (listed.empty()) {
        return {};
    }
    Table table = comparisonTable(groups, listed, traits.persons, static_cast<int>(tested.size()));
    table.columns.back().title = "Corrected p";
    table.columns.back().meaning =
        fmt::format("By Bonferroni's rule, for the {} columns that were tried.", tested.size());
    table.simulated = subtypes.cohort->simulated;
    return table;
}

}  // namespace cohortex
