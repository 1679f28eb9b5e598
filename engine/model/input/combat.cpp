#include "engine/model/input/combat.h"

#include "engine/cohort/covariate_coding.h"

#include <algorithm>
#include <map>

namespace cohortex {
namespace {

constexpr int kPosteriorRounds = 30;
using EdgeValues = Eigen::Array<double, 1, Eigen::Dynamic>;

struct SiteEffect {
    double subjects;
    EdgeValues mean;
    EdgeValues variance;
};

SiteEffect measureSite(const Matrix& edges, const std::vector<int>& subjects) {
    SiteEffect site{static_cast<double>(subjects.size()), EdgeValues::Zero(edges.cols()),
                    EdgeValues::Zero(edges.cols())};
    for (const int subject : subjects) {
        site.mean += edges.row(subject).cast<double>().array() / site.subjects;
    }
    for (const int subject : subjects) {
        site.variance += (edges.row(subject).cast<double>().array() - site.mean).square() / (site.subjects - 1);
    }
    return site;
}

/// Pulls each edge's standardised effect towards the site's typical one. Edges that never vary have `weights` of 0.
SiteEffect posteriorEffect(const SiteEffect& site, const EdgeValues& weights) {
    const auto average = [&](const EdgeValues& values) {
        return (values * weights).sum() / std::max(weights.sum(), 1.0);
    };
    const double priorMean = average(site.mean);
    const double priorSpread = average((site.mean - priorMean).square());
    const double typicalVariance = average(site.variance);
    const double varianceSpread = std::max(average((site.variance - typicalVariance).square()), 1e-12);
    const double shape = 2 + typicalVariance * typicalVariance / varianceSpread;
    const double scale = typicalVariance * (shape - 1);
    const double n = site.subjects;
    SiteEffect posterior = site;
    for (int round = 0; round < kPosteriorRounds; ++round) {
        posterior.mean = (n * priorSpread * site.mean + posterior.variance * priorMean) /
                         (n * priorSpread + posterior.variance).max(1e-12);
        const EdgeValues squares = (n - 1) * site.variance + n * (site.mean - posterior.mean).square();
        posterior.variance = ((scale + squares / 2) / (n / 2 + shape - 1)).max(1e-12);
    }
    return posterior;
}

}  // namespace

Combat::Combat(const Matrix& edges, std::span<const Observation> training, const std::vector<int>& units) {
    std::map<std::string, std::vector<int>> subjectsBySite;
    for (int subject = 0; subject < edges.rows(); ++subject) {
        subjectsBySite[training[subject].site()].push_back(subject);
    }
    std::erase_if(subjectsBySite, [&](const auto& site) {
        return site.first.empty() || distinctCount(itemsAt(units, site.second)) < CovariateCoding::kFewestPeople;
    });
    if (subjectsBySite.size() < 2) {
        return;
    }
    std::vector<SiteEffect> effects;
    EdgeValues mean = EdgeValues::Zero(edges.cols());
    EdgeValues variance = mean;
    double total = 0;
    for (const auto& [name, subjects] : subjectsBySite) {
        sites_.push_back(name);
        const SiteEffect& site = effects.emplace_back(measureSite(edges, subjects));
        mean += site.subjects * site.mean;
        variance += (site.subjects - 1) * site.variance;
        total += site.subjects;
    }
    mean /= total;
    const EdgeValues varies = ((variance / total).sqrt() > 1e-7 * mean.abs()).cast<double>();
    const EdgeValues deviation = (varies > 0).select((variance / total).sqrt(), 1);
    gains_.resize(std::ssize(effects), edges.cols());
    shifts_.resizeLike(gains_);
    for (int index = 0; index < gains_.rows(); ++index) {
        const SiteEffect& site = effects[index];
        const SiteEffect effect = posteriorEffect(
            {site.subjects, (site.mean - mean) / deviation, site.variance / deviation.square()}, varies);
        const EdgeValues gain = (varies > 0).select(effect.variance.rsqrt(), 1);
        gains_.row(index) = gain.cast<float>();
        shifts_.row(index) = (varies * (mean - gain * (mean + effect.mean * deviation))).cast<float>();
    }
}

void Combat::apply(Matrix& edges, std::span<const Observation> observations) const {
    for (int subject = 0; subject < edges.rows(); ++subject) {
        const auto site = std::ranges::find(sites_, observations[subject].site());
        if (site != sites_.end()) {
            const auto index = site - sites_.begin();
            edges.row(subject) = edges.row(subject).cwiseProduct(gains_.row(index)) + shifts_.row(index);
        }
    }
}

}  // namespace cohortex
