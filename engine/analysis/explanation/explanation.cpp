#include "engine/analysis/explanation/explanation.h"

#include "engine/analysis/communities/brain_network.h"
#include "engine/analysis/numerics.h"
#include "engine/cohort/connectivity.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace cohortex {
namespace {

constexpr int kRankedConnections = 500;
constexpr int kTopRegionsOneIn = 10;
constexpr int kTopConnectionsOneIn = 20;

struct SplitPattern {
    Matrix effects;  ///< Regions x regions.
    double auc = 0;
    double weight = 0;  ///< The number of held-out subjects.
};

/// A missing connection counts as the mean; one that never varies has no effect.
Matrix correlationsWith(const Sample& sample, const Eigen::VectorXf& values) {
    const Matrix mean = meanConnectivity(sample.observations);
    const Eigen::VectorXf unit = (values.array() - values.mean()).matrix().normalized();
    Matrix products = Matrix::Zero(mean.rows(), mean.cols());
    Matrix squares = products;
    for (int subject = 0; subject < sample.size(); ++subject) {
        const Matrix centred = filledScan(*sample.observations[subject].scan, mean).connectivity - mean;
        products += unit[subject] * centred;
        squares += centred.cwiseAbs2();
    }
    return products.binaryExpr(squares,
                               [](float sum, float square) { return square > 0 ? sum / std::sqrt(square) : 0; });
}

/// The part of two correlations that they share: the weaker, or 0 if their signs differ.
float sharedPart(float first, float second) {
    return std::clamp(first, std::min(second, 0.0F), std::max(second, 0.0F));
}

SplitPattern patternOf(const Cohort& cohort, const Refit& fit, const Job& job) {
    const Sample sample = makeSample(cohort, fit.split.test);
    const Matrix scores = fit.model->score(sample, job).groups;
    Eigen::VectorXf isPositive(sample.size());
    std::ranges::transform(fit.split.test, isPositive.begin(),
                           [&](int subject) { return cohort.subjects[subject].group == cohort.positiveGroup; });
    // Even a model of shuffled labels follows the connections in which people vary most, so the score is not enough.
    const Matrix withScore = correlationsWith(sample, scores.col(cohort.positiveGroup));
    return {withScore.binaryExpr(correlationsWith(sample, isPositive), &sharedPart),
            positiveGroupAuc(cohort, fit.split.test, scores), static_cast<double>(sample.size())};
}

std::vector<RegionInfluence> rankRegions(const Matrix& effects) {
    std::vector<RegionInfluence> regions(effects.rows());
    for (int region = 0; region < regions.size(); ++region) {
        regions[region] = {region, effects.row(region).norm() / std::sqrt(regions.size() - 1.0)};
    }
    std::ranges::stable_sort(regions, std::greater(), &RegionInfluence::influence);
    return regions;
}

std::vector<RegionInfluence> regionInfluences(const Matrix& mean, const std::vector<SplitPattern>& patterns) {
    const int top = std::max(1, static_cast<int>(mean.rows()) / kTopRegionsOneIn);
    std::vector<double> timesOnTop(mean.rows());
    for (const SplitPattern& pattern : patterns) {
        const std::vector<RegionInfluence> ranked = rankRegions(pattern.effects);
        for (int rank = 0; rank < top; ++rank) {
            timesOnTop[ranked[rank].region] += ranked[rank].influence > 0 ? 1 : 0;
        }
    }
    std::vector<RegionInfluence> regions = rankRegions(mean);
    for (RegionInfluence& region : regions) {
        region.stability = timesOnTop[region.region] / patterns.size();
    }
    return regions;
}

std::vector<ConnectionInfluence> connectionInfluences(const Matrix& mean, const std::vector<SplitPattern>& patterns) {
    const int top = std::max<int>(1, mean.rows() * (mean.rows() - 1) / 2 / kTopConnectionsOneIn);
    std::vector<float> leastOnTop;
    leastOnTop.reserve(patterns.size());
    for (const SplitPattern& pattern : patterns) {
        leastOnTop.push_back(highestConnections(pattern.effects.cwiseAbs(), top).back().value);
    }
    std::vector<ConnectionInfluence> connections;
    for (const auto& [from, to, size] : highestConnections(mean.cwiseAbs(), kRankedConnections)) {
        double squares = 0;
        double timesOnTop = 0;
        for (int split = 0; split < patterns.size(); ++split) {
            const float effect = patterns[split].effects(from, to);
            squares += std::pow(effect - mean(from, to), 2);
            timesOnTop += effect * mean(from, to) > 0 && std::abs(effect) >= leastOnTop[split] ? 1 : 0;
        }
        const double splits = patterns.size();
        connections.push_back(
            {from, to, mean(from, to), splits > 1 ? std::sqrt(squares / (splits - 1)) : kUnknown, timesOnTop / splits});
    }
    return connections;
}

}  // namespace

std::string Explanation::summary() const {
    const std::string what = fmt::format(
        "What makes {} find a person more like the group \"{}\", from the held-out people of {} {}.", method,
        cohort->groups[cohort->positiveGroup], splits.size(), splits.size() == 1 ? "split" : "splits");
    if (std::isnan(subjectAuc)) {
        return what + " No split held out both groups, so it is not known whether these models work.";
    }
    if (isNearChance(subjectAuc, *cohort)) {
        return what + fmt::format(" Their subject AUC of {:.2f} is close to chance, so this ranking may be noise, "
                                  "however stable it looks.",
                                  subjectAuc);
    }
    return what + fmt::format(" Their subject AUC is {:.2f}.", subjectAuc);
}

Explanation explain(const CohortPtr& cohort, const std::string& method, const std::vector<Refit>& fits,
                    const Job& job) {
    Explanation result{cohort, method, currentNumerics(), convertAll(fits, &Refit::split)};
    const int count = static_cast<int>(fits.size());
    std::vector<SplitPattern> patterns(count);
    std::atomic<int> done = 0;
    parallelFor(count, [&](int split) {
        patterns[split] = patternOf(*cohort, fits[split], job.quiet());
        job.report("Explaining", ++done, count);
    });

    Matrix mean = Matrix::Zero(cohort->regionCount(), cohort->regionCount());
    double weight = 0;
    double splitsWithAuc = 0;
    for (const SplitPattern& pattern : patterns) {
        mean += pattern.effects * pattern.weight;
        weight += pattern.weight;
        if (!std::isnan(pattern.auc)) {
            result.subjectAuc += pattern.auc;
            ++splitsWithAuc;
        }
    }
    mean /= weight;
    result.subjectAuc /= splitsWithAuc;
    result.regions = regionInfluences(mean, patterns);
    result.connections = connectionInfluences(mean, patterns);
    return result;
}

}  // namespace cohortex
