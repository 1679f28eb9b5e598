#include "engine/analysis/findings/inference.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kNormal975 = 1.959964;

double fisherTail(double f, double effects, double freedom) {
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return boost::math::ibeta(freedom / 2, effects / 2, freedom / (freedom + effects * f), InDoubles());
}

/// The noncentrality under which F has this normal score, by the approximation of Laubscher (1960).
double noncentrality(double f, double effects, double freedom, double score) {
    const double ratio = effects * f / freedom;
    double low = 0;
    double high = 4 * effects * f + 100;
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (low + high) / 2;
        const double scale = (effects + 2 * middle) / (effects + middle);
        const double here = (std::sqrt((2 * freedom - 1) * ratio) - std::sqrt(2 * (effects + middle) - scale)) /
                            std::sqrt(ratio + scale);
        (here > score ? low : high) = middle;
    }
    return low;
}

void addEffectSize(EffectTest& test, EffectKind kind, double effects, double effectNorm) {
    const double f = test.t * test.t;
    if (kind == EffectKind::TwoGroups) {
        // Hedges and Olkin's variance, with the length of the adjusted regressor in place of the groups' sizes.
        test.effect = test.t / effectNorm;
        const double margin = kNormal975 * std::sqrt(1 + f / (2 * test.freedom)) / effectNorm;
        test.low = test.effect - margin;
        test.high = test.effect + margin;
    } else if (kind == EffectKind::Score) {
        test.effect = test.t / std::sqrt(f + test.freedom);
        const double margin = kNormal975 / std::sqrt(test.freedom - 1);
        test.low = std::tanh(std::atanh(test.effect) - margin);
        test.high = std::tanh(std::atanh(test.effect) + margin);
    } else {
        test.effect = effects * f / (effects * f + test.freedom);
        const auto share = [&](double score) {
            const double lambda = noncentrality(f, effects, test.freedom, score);
            return lambda / (lambda + effects + test.freedom + 1);
        };
        test.low = std::min(test.effect, share(kNormal975));
        test.high = std::max(test.effect, share(-kNormal975));
    }
}

void addDiscoveryRates(std::vector<EffectTest>& tests) {
    std::vector<EffectTest*> ranked;
    for (EffectTest& test : tests) {
        if (!std::isnan(test.p)) {
            ranked.push_back(&test);
        }
    }
    std::ranges::sort(ranked, {}, &EffectTest::p);
    double least = 1;
    for (std::size_t rank = ranked.size(); rank > 0; --rank) {
        ranked[rank - 1]->q = least = std::min(least, ranked[rank - 1]->p * ranked.size() / rank);
    }
}

}  // namespace

std::vector<EffectTest> testEffects(const LinearDesign& design, const LinearStatistic& statistic, Tail tail) {
    std::vector<EffectTest> tests = convertAll(statistic.observed(), [&](const LinearStatistic::Fit& fit) {
        if (std::isnan(fit.t)) {
            return EffectTest();
        }
        EffectTest test{fit.t, fit.freedom};
        addEffectSize(test, design.kind, statistic.effectCount(), fit.effectNorm);
        const double both = fisherTail(fit.t * fit.t, statistic.effectCount(), fit.freedom);
        test.p = tail == Tail::Both ? both : (fit.t > 0) == (tail == Tail::Greater) ? both / 2 : 1 - both / 2;
        return test;
    });
    addDiscoveryRates(tests);
    return tests;
}

std::vector<EffectTest> testEffects(const LinearDesign& design, Matrix values) {
    return testEffects(design, LinearStatistic(design, std::move(values)), Tail::Both);
}

double shareReaching(std::span<const float> null, double observed) {
    // A shuffle that deals out the same groups must count as a tie, whatever the rounding.
    constexpr double kRounding = 1e-4;
    const auto reaching = null.end() - std::ranges::lower_bound(null, static_cast<float>(observed * (1 - kRounding)));
    return (reaching + 1.0) / (null.size() + 1.0);
}

}  // namespace cohortex
