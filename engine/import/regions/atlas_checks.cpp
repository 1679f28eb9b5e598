#include "engine/import/regions/atlas_checks.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/connectivity.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/import/decision.h"
#include "engine/import/regions/atlas_orders.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace cohortex {
namespace {

constexpr int kCheckedSubjects = 40;

/// Pairs of regions that lie opposite each other, for atlases whose names state no side.
std::vector<std::array<int, 2>> oppositeRegions(const Atlas& atlas) {
    std::vector<std::array<int, 2>> pairs;
    for (int left = 0; left < atlas.size() && atlas.hasPositions(); ++left) {
        const Position& from = *atlas.regions[left].position;
        const auto distance = [&](const Region& region) {
            const Position& to = *region.position;
            return std::hypot(to[0] + from[0], to[1] - from[1], to[2] - from[2]);
        };
        const auto nearest = std::ranges::min_element(atlas.regions, {}, distance);
        if (from[0] < -kMirrorMillimetres && distance(*nearest) < kMirrorMillimetres) {
            pairs.push_back({left, static_cast<int>(nearest - atlas.regions.begin())});
        }
    }
    return pairs;
}

std::string mirrorWarning(const Cohort& cohort) {
    auto pairs = mirrorPairs(*cohort.atlas);
    if (pairs.size() < kFewestMirrorPairs) {
        pairs = oppositeRegions(*cohort.atlas);
    }
    if (pairs.size() < kFewestMirrorPairs) {
        return {};
    }
    std::vector<Observation> sample;
    for (int subject = 0; subject < cohort.size(); subject += 1 + cohort.size() / kCheckedSubjects) {
        sample.push_back(cohort.subjects[subject].observation);
    }
    Matrix mean = meanConnectivity(sample);
    mean.diagonal().setZero();
    const double edges = mean.size() - mean.rows();
    const double others = mean.sum() / edges;
    const double spread = std::sqrt(std::max(0.0, mean.squaredNorm() / edges - others * others));
    double mirrors = 0;
    for (const auto& [left, right] : pairs) {
        mirrors += mean(left, right) / static_cast<double>(pairs.size());
    }
    return mirrors > others + spread / 2
               ? std::string()
               : fmt::format("Mirror regions are hardly more correlated than others ({:.2f} against {:.2f}), so "
                             "the atlas or its order may not be that of the scans",
                             mirrors, others);
}

/// How many other regions the first of the pair is more strongly connected to than to the second.
Eigen::Index rankOfMirror(const Matrix& mean, const std::array<int, 2>& pair) {
    const auto stronger = mean.row(pair[0]).array() > mean(pair[0], pair[1]);
    return stronger.count() - (stronger[pair[0]] ? 1 : 0);
}

double shareOfMirrors(const Matrix& mean, const std::vector<std::array<int, 2>>& pairs, int worstRank) {
    const auto close = [&](const auto& pair) { return rankOfMirror(mean, pair) <= worstRank; };
    return static_cast<double>(std::ranges::count_if(pairs, close)) / std::max<double>(1, pairs.size());
}

/// The number of places from a region at which its best match most often lies, and the share of regions it holds for.
std::pair<int, double> usualMatchOffset(Matrix mean) {
    mean.diagonal().setConstant(-1);
    std::vector<int> counts(mean.rows());
    for (Eigen::Index region = 0, best = 0; region < mean.rows(); ++region) {
        mean.row(region).maxCoeff(&best);
        ++counts[std::abs(best - region)];
    }
    const auto usual = std::ranges::max_element(counts);
    return {static_cast<int>(usual - counts.begin()), static_cast<double>(*usual) / mean.rows()};
}

/// The correlation of the connections with how near their regions lie, or lie to each other's mirror.
double fitToPositions(const Atlas& atlas, const Matrix& mean) {
    Matrix nearness(atlas.size(), atlas.size());
    for (int row = 0; row < atlas.size(); ++row) {
        for (int column = 0; column < atlas.size(); ++column) {
            const Position& from = *atlas.regions[row].position;
            const Position& to = *atlas.regions[column].position;
            nearness(row, column) =
                -std::log1p(std::hypot(std::abs(from[0]) - std::abs(to[0]), from[1] - to[1], from[2] - to[2]));
        }
    }
    return patternCorrelation(nearness, mean);
}

std::string sideWarning(const Atlas& atlas) {
    int sided = 0;
    int flipped = 0;
    for (const Region& region : atlas.regions) {
        if (const Side side = namedSide(region.name); side != Side::Unnamed && region.position) {
            ++sided;
            flipped += (side == Side::Left ? 1 : -1) * (*region.position)[0] > 0 ? 1 : 0;
        }
    }
    return flipped <= kMostFlippedShare * sided
               ? std::string()
               : fmt::format("{} of the {} regions named left or right lie on the other side "
                             "(left is negative x), so the coordinates may be flipped",
                             flipped, sided);
}

}  // namespace

std::vector<Note> atlasWarnings(const Cohort& cohort) {
    std::vector<Note> warnings;
    for (const std::string& text : {sideWarning(*cohort.atlas), mirrorWarning(cohort)}) {
        if (!text.empty()) {
            warnings.push_back({.text = text, .kind = NoteKind::Warning});
        }
    }
    return warnings;
}

void settleOrder(AtlasChoice& choice, const std::string& option, const Matrix& mean) {
    std::vector<Ambiguity::Choice> known =
        convertAll(builtInAtlasNames(), [](const std::string& name) { return Ambiguity::Choice{name, "built in"}; });
    append(known, atlasOrders());
    std::map<std::string, Atlas> atlases = {{option, choice.atlas}};
    std::vector<Decision<std::string>::Option> options;
    if (option != kGlasserAtlas) {
        options.push_back({option, {option, "as given"}});
    }
    for (const Ambiguity::Choice& other : known) {
        if (other.value != option && other.value != kGlasserAtlas &&
            contains(splitText(other.value.substr(0, other.value.find(':')), '-'),
                     std::to_string(choice.atlas.size()))) {
            atlases[other.value] = atlasInOrder(other.value);
            options.push_back({other.value, other});
        }
    }
    Decision<std::string> order("atlas", options);
    if (order.open() && mean.size() > 0 && choice.atlas.hasPositions()) {
        const auto fitOf = [&](const std::string& name) { return fitToPositions(atlases[name], mean); };
        const double best = std::ranges::max(convertAll(order.left(), fitOf));
        order.keepIf(
            [&](const std::string& name) {
                return best <= 2 * kClearlyBetterFit || fitOf(name) + kClearlyBetterFit >= best;
            },
            "which regions lie near each other");
    }
    order.keepIf([&](const std::string& name) { return name == option; }, "the options");
    order.keepIf(
        [&](const std::string& name) { return namedSide(atlases[name].regions.front().name) == choice.firstSide; },
        "the sides in the scans' names");
    const std::string taken = order.take(
        option == kGlasserAtlas
            ? "Glasser's atlas is written with either hemisphere first, and the scans have no names that tell which."
            : "The scans do not fit the atlas, and several others of its size fit them.");
    if (taken != option && option != kGlasserAtlas) {
        throw Ambiguity(fmt::format("The scans do not fit the atlas: {}, they are of {}, which has the same size.",
                                    order.grounds(), taken),
                        "atlas", {{taken, "take " + taken}});
    }
    choice.notes.push_back(
        {fmt::format("The regions are taken in the atlas's order, from '{}', {}", choice.atlas.regions.front().name,
                     options.size() > 1 ? order.grounds() : "going by the options")});
}

AtlasMisfit atlasMisfit(const Atlas& atlas, const MeanPattern& scans) {
    const auto pairs = mirrorPairs(atlas);
    if (const std::string flipped = sideWarning(atlas); !flipped.empty()) {
        return {flipped + '.'};
    }
    if (pairs.size() < kFewestJudgedPairs || scans.reliability < kLeastJudgedReliability) {
        return {};
    }
    const auto [offset, share] = usualMatchOffset(scans.mean);
    if (offset > kLeastHemisphereOffset * atlas.size() && share > kLeastMirrorShare &&
        share > 2 * shareOfMirrors(scans.mean, pairs, 0)) {
        return {fmt::format("The scans do not fit the atlas: most regions match best the one {} places away, which is "
                            "not their mirror in the atlas. They seem to be in another order, one hemisphere first.",
                            offset),
                true};
    }
    // Where regions are few and large, a mirror is the best match; fine atlases number their two sides apart.
    const int close = std::max(2, atlas.size() * atlas.size() / kCellsPerMirrorRank);
    const double matched =
        std::max(shareOfMirrors(scans.mean, pairs, close), shareOfMirrors(scans.mean, oppositeRegions(atlas), close));
    if (matched >= kLeastMirrorShare) {
        return {};
    }
    return {fmt::format("The scans do not fit the atlas: only {:.0f}% of its left regions have their mirror among "
                        "their best matches, so they seem to be in another order.",
                        100 * matched),
            offset == 1 && share > kLeastAlternatingShare};
}

std::vector<Note> missingValueNotes(const Cohort& cohort) {
    std::vector<std::string> lackRegions;
    std::vector<std::string> lackConnections;
    std::vector<char> complete(cohort.size());
    parallelFor(cohort.size(),
                [&](int index) { complete[index] = std::isnan(cohort.subjects[index].connectivity().sum()) ? 0 : 1; });
    for (int index = 0; index < cohort.size(); ++index) {
        if (complete[index] != 0) {
            continue;
        }
        const Subject& subject = cohort.subjects[index];
        std::vector<std::string> names;
        for (const int region : absentRegions(*subject.observation.scan)) {
            names.push_back(cohort.atlas->regions[region].name);
        }
        if (!names.empty()) {
            lackRegions.push_back(fmt::format("{} ({})", subject.id, shortList(names, names.size() > 2 ? 1 : 2)));
        } else {
            lackConnections.push_back(subject.id);
        }
    }
    std::vector<Note> notes;
    for (const auto& [what, who] :
         {std::pair("Constant or missing regions", &lackRegions), std::pair("Missing connections", &lackConnections)}) {
        if (!who->empty()) {
            notes.push_back(
                {fmt::format("{} in {} of the {} imported subjects are filled from the training subjects' mean", what,
                             who->size(), cohort.size()),
                 {.people = *who}});
        }
    }
    return notes;
}

}  // namespace cohortex
