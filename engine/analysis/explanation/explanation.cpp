#include "engine/analysis/explanation/explanation.h"

#include "engine/analysis/explanation/model_pattern.h"
#include "engine/analysis/findings/findings_text.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/variables.h"
#include "engine/core/numerics.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/model/method.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>

namespace cohortex {
namespace {

constexpr int kRankedConnections = 500;
constexpr int kExplainedHalvings = 3;
constexpr int kFoldsOfAHalf = 3;
/// A ranking needs more agreement than a pattern does before its order means anything.
constexpr double kLeastRegionReplication = 0.5;

/// kFoldsOfAHalf splits for each half of each halving; none if there are too few people.
std::vector<Split> splitsInsideHalves(const Roster& roster, std::uint64_t seed) {
    std::vector<Split> splits;
    for (int halving = 0; halving < kExplainedHalvings; ++halving) {
        const Random random = Random(seed).derive("explained halves", halving);
        for (const Split& half : makeFolds(roster, indicesBelow(roster.size()), 2, random)) {
            std::ranges::move(makeFolds(roster, half.test, kFoldsOfAHalf, random.derive("folds")),
                              std::back_inserter(splits));
        }
    }
    return splits.size() == 2 * kExplainedHalvings * kFoldsOfAHalf ? splits : std::vector<Split>();
}

RowVector meanPattern(std::span<const ModelPattern> patterns) {
    RowVector sum = RowVector::Zero(patterns.front().effects.size());
    double weight = 0;
    for (const ModelPattern& pattern : patterns) {
        sum += pattern.effects * pattern.weight;
        weight += pattern.weight;
    }
    return sum / std::max(1.0, weight);
}

std::vector<double> regionInfluences(const RowVector& effects, int regions) {
    std::vector<double> squares(regions);
    for (int connection = 0; const RegionPair& pair : regionPairs(regions)) {
        const double effect = effects[connection++];
        squares[pair[0]] += effect * effect;
        squares[pair[1]] += effect * effect;
    }
    return convertAll(squares, [=](double sum) { return std::sqrt(sum / (regions - 1)); });
}

void addReplication(Explanation& explanation, std::span<const ModelPattern> patterns) {
    if (patterns.empty() || std::ranges::any_of(patterns, [](const ModelPattern& one) { return one.weight == 0; })) {
        return;
    }
    const int regions = explanation.cohort->regionCount();
    explanation.connectionReplication = explanation.regionReplication = 0;
    for (; !patterns.empty(); patterns = patterns.subspan(2 * kFoldsOfAHalf)) {
        const RowVector first = meanPattern(patterns.first(kFoldsOfAHalf));
        const RowVector second = meanPattern(patterns.subspan(kFoldsOfAHalf, kFoldsOfAHalf));
        explanation.connectionReplication +=
            correlation({first.begin(), first.end()}, {second.begin(), second.end()}) / kExplainedHalvings;
        explanation.regionReplication +=
            correlation(regionInfluences(first, regions), regionInfluences(second, regions)) / kExplainedHalvings;
    }
}

void addRankings(Explanation& explanation, std::span<const ModelPattern> patterns) {
    const int regions = explanation.cohort->regionCount();
    const RowVector mean = meanPattern(patterns);
    for (int region = 0; const double influence : regionInfluences(mean, regions)) {
        explanation.regions.push_back({region++, influence});
    }
    std::ranges::stable_sort(explanation.regions, std::greater(), &RegionInfluence::influence);

    const std::vector<RegionPair> pairs = regionPairs(regions);
    std::vector<int> order = indicesBelow(static_cast<int>(pairs.size()));
    std::ranges::stable_sort(order, std::greater(), [&](int connection) { return std::abs(mean[connection]); });
    order.resize(std::min<std::size_t>(order.size(), kRankedConnections));
    for (const int connection : order) {
        double squares = 0;
        for (const ModelPattern& pattern : patterns) {
            squares += std::pow(pattern.effects[connection] - mean[connection], 2);
        }
        explanation.connections.push_back(
            {pairs[connection][0], pairs[connection][1], mean[connection],
             patterns.size() > 1 ? std::sqrt(squares / (patterns.size() - 1)) : kUnknown});
    }
}

}  // namespace

void Explanation::checkFit() const {
    checkIndices(convertAll(regions, &RegionInfluence::region), cohort->regionCount(), cohort->regionCount());
    for (const ConnectionInfluence& one : connections) {
        checkIndices({one.from, one.to}, cohort->regionCount());
    }
    requireMatch(!splits.empty() && !connections.empty());
}

bool Explanation::isTrustworthy() const {
    return !isNearChance(performance, *cohort) && connectionReplication >= kLeastReplication;
}

bool Explanation::ranksRegions() const {
    return isTrustworthy() && regionReplication >= kLeastRegionReplication;
}

std::string Explanation::summary() const {
    const std::string what = fmt::format(
        "What{} makes {} {}, from the held-out people of {} {}, {}.",
        cohort->measures.empty() ? "" : fmt::format(" in {} alone", shownMeasure(*cohort)), findMethod(method).title,
        cohort->hasContinuousTarget()
            ? "predict a higher " + quotedColumn(cohort->labelColumn)
            : fmt::format("find a person more like the group \"{}\"", cohort->groups[cohort->positiveGroup]),
        splits.size(), splits.size() == 1 ? "split" : "splits",
        adjusted.empty() ? "with no covariates regressed out"
                         : fmt::format("with {} regressed out, as in the run", spokenList(adjusted)));
    const char* metric = TargetKind::of(*cohort).mainName;
    const std::string works =
        std::isnan(performance) ? "It is not known whether these models work."
        : isNearChance(performance, *cohort)
            ? fmt::format("The models' {} of {:.2f} is close to chance, so this may be noise.", metric, performance)
            : fmt::format("The models' {} is {:.2f}.", metric, performance);
    return fmt::format("{} {} The pattern of connections {}.", what, works, replicationPhrase(connectionReplication));
}

std::string Explanation::regionSummary() const {
    if (std::isnan(regionReplication)) {
        return "The regions are not ranked: the cohort is too small to check their order in two halves.";
    }
    if (!ranksRegions() && regionReplication >= kLeastRegionReplication) {
        return "The regions are not ranked, since the models or their connections may be noise.";
    }
    return fmt::format("The regions are {}ranked: their influence correlates at r\u00a0=\u00a0{:.2f} between disjoint "
                       "halves of this cohort, and a ranking needs {}.",
                       ranksRegions() ? "" : "not ", regionReplication, kLeastRegionReplication);
}

Explanation explain(const CohortPtr& cohort, const Roster& roster, const StudyPlan& plan,
                    const std::vector<Split>& splits, const std::vector<KnownFit>& known, const Job& job) {
    job.report("Training", 0, 1);
    const std::string& method = plan.methods.front();
    const PatternReader reader(cohort, roster, findMethod(method).resolve(plan.overrides));
    const std::vector<Split> inHalves = splitsInsideHalves(roster, plan.seed);
    std::vector<ModelPattern> patterns(splits.size() + inHalves.size());
    const Cohort shown = shownMeasureAlone(*cohort);
    std::atomic<int> done = 0;
    parallelFor(
        std::ssize(patterns),
        [&](int index) {
            const auto patternOf = [&](const Split& split, const std::optional<Settings>& chosen) {
                const ModelPtr model = refit(shown, roster, plan, split, index, chosen, job).model;
                return reader.read(split.test, model->score(makeSample(shown, split.test), job.quiet()).groups);
            };
            if (index < splits.size()) {
                patterns[index] = known[index].scores.size() > 0 ? reader.read(splits[index].test, known[index].scores)
                                                                 : patternOf(splits[index], known[index].tuned);
            } else {
                try {
                    // What a search chose has seen both halves.
                    patterns[index] = patternOf(inHalves[index - splits.size()], Settings());
                } catch (const Error&) {
                    patterns[index] = {};  // A half may be too small for the method.
                }
            }
            job.report("Training", ++done, std::ssize(patterns));
        },
        concurrentTasks(*cohort));
    const auto own = std::span(patterns).first(splits.size());
    Explanation result{
        cohort,
        method,
        currentNumerics(),
        splits,
        reader.adjusted(),
        meanAndDeviation(convertAll(std::vector(own.begin(), own.end()), &ModelPattern::performance)).mean};
    addRankings(result, own);
    addReplication(result, std::span(patterns).subspan(splits.size()));
    return result;
}

}  // namespace cohortex
