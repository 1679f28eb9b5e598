#include "engine/core/roc.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace cohortex {
namespace {

/// A radix sort, since comparing would take longer than a linear fit.
void sortByFallingScore(std::vector<RankedCase>& cases) {
    if (cases.size() < 1000) {
        std::ranges::sort(cases, std::greater(), &RankedCase::score);
        return;
    }
    constexpr int kDigitBits = 11;
    std::vector<RankedCase> sorted(cases.size());
    for (int shift = 0; shift < 32; shift += kDigitBits) {
        const auto digit = [shift](const RankedCase& item) {
            const auto bits = std::bit_cast<std::uint32_t>(item.score);
            return (bits >> 31 == 0 ? bits ^ 0x7FFFFFFFU : bits) >> shift & ((1U << kDigitBits) - 1);
        };
        std::array<int, 1 << kDigitBits> starts{};
        std::ranges::for_each(cases, [&](const RankedCase& item) { ++starts[digit(item)]; });
        for (int before = 0; int& start : starts) {
            before += std::exchange(start, before);
        }
        std::ranges::for_each(cases, [&](const RankedCase& item) { sorted[starts[digit(item)]++] = item; });
        cases.swap(sorted);
    }
}

}  // namespace

Ranking rankCases(std::vector<RankedCase>& cases) {
    const auto positives = static_cast<double>(std::ranges::count(cases, true, &RankedCase::positive));
    const double negatives = static_cast<double>(cases.size()) - positives;
    if (positives == 0 || negatives == 0) {
        return {positives, negatives};
    }
    sortByFallingScore(cases);
    Ranking ranking{positives, negatives, 0};
    ranking.placements.reserve(cases.size());
    double positivesAbove = 0;
    double negativesAbove = 0;
    for (auto begin = cases.begin(); begin != cases.end();) {
        const auto end =
            std::find_if(begin + 1, cases.end(), [&](const auto& item) { return item.score != begin->score; });
        const auto tiedPositives = static_cast<double>(std::ranges::count(begin, end, true, &RankedCase::positive));
        const double tiedNegatives = static_cast<double>(end - begin) - tiedPositives;
        for (; begin != end; ++begin) {
            ranking.placements.push_back(begin->positive ? 1 - (negativesAbove + tiedNegatives / 2) / negatives
                                                         : (positivesAbove + tiedPositives / 2) / positives);
        }
        ranking.auc += tiedNegatives * (positivesAbove + tiedPositives / 2);
        const auto nextStep = [&] { return static_cast<double>(ranking.roc.size()) * negatives / kRocSteps; };
        while (nextStep() < negativesAbove + tiedNegatives) {
            const double along = (nextStep() - negativesAbove) / tiedNegatives;
            ranking.roc.push_back((positivesAbove + along * tiedPositives) / positives);
        }
        positivesAbove += tiedPositives;
        negativesAbove += tiedNegatives;
    }
    ranking.roc.resize(kRocSteps + 1, 1);
    ranking.auc /= positives * negatives;
    return ranking;
}

double areaUnderRoc(const std::vector<float>& positives, const std::vector<float>& negatives) {
    std::vector<RankedCase> cases;
    std::ranges::transform(positives, std::back_inserter(cases), [](float score) { return RankedCase{score, true}; });
    std::ranges::transform(negatives, std::back_inserter(cases), [](float score) { return RankedCase{score, false}; });
    return rankCases(cases).auc;
}

}  // namespace cohortex
