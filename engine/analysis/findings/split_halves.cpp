#include "engine/analysis/findings/split_halves.h"

#include "engine/analysis/findings/shuffler.h"
#include "engine/core/parallel.h"

#include <cmath>

namespace cohortex {
namespace {

constexpr int kLeastMeasuresOfPattern = 15;

using HalfFits = std::array<std::vector<MeasureFit>, 2>;

HalfReplication compareHalves(const LinearDesign& design, const HalfFits& fits, int strongest, Tail tail) {
    std::vector<double> statistics;
    std::vector<double> effects;
    for (int side = 0; side < 2; ++side) {
        const std::vector<MeasureFit>& choosing = fits.at(side);
        const std::vector<MeasureFit>& heldOut = fits.at(1 - side);
        std::vector<int> chosen = indicesWhere(
            std::ssize(choosing), [&](int index) { return !std::isnan(choosing[index].t + heldOut[index].t); });
        std::ranges::stable_sort(chosen, std::greater(),
                                 [&](int index) { return strengthInTail(choosing[index].t, tail); });
        chosen.resize(std::min<std::size_t>(chosen.size(), strongest));
        for (const int index : chosen) {
            const double sign = std::copysign(1.0, choosing[index].t);
            statistics.push_back(sign * heldOut[index].t);
            effects.push_back(sign * effectSize(design, heldOut[index]));
        }
    }
    HalfReplication result{.heldOutT = meanAndDeviation(statistics).mean,
                           .heldOutEffect = meanAndDeviation(effects).mean};
    if (fits[0].size() >= kLeastMeasuresOfPattern) {
        result.correlation = correlation(convertAll(fits[0], &MeasureFit::t), convertAll(fits[1], &MeasureFit::t));
    }
    return result;
}

}  // namespace

HalfReplication replicateInHalves(const LinearDesign& design, const Matrix& values, int strongest,
                                  const FindingsRequest& request, const Job& job) {
    std::vector<HalfReplication> results(kFindingsHalvings);
    parallelFor(kFindingsHalvings, [&](int halving) {
        const auto fitsOf = [&](const std::vector<int>& rows) {
            job.throwIfCancelled();
            return makeStatistic(design.part(rows), values(rows, Eigen::all))->observed();
        };
        const auto halves = disjointHalves(design, Random(request.seed).derive("halves", halving));
        results[halving] = compareHalves(design, {fitsOf(halves[0]), fitsOf(halves[1])}, strongest, request.tail);
    });
    const auto mean = [&](double HalfReplication::* part) { return meanAndDeviation(convertAll(results, part)).mean; };
    return {mean(&HalfReplication::correlation), mean(&HalfReplication::heldOutT),
            mean(&HalfReplication::heldOutEffect)};
}

}  // namespace cohortex
