#include "engine/analysis/statistics/metrics.h"

#include "engine/core/limits.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

/// More would not sharpen the pair AUC, whose error comes from the people. All pairs of 1,000 people are within it.
constexpr std::size_t kMostPairs = 500001;

/// A scored subject or pair. Many are sorted at once, hence the narrow indices.
struct RankedCase {
    float score;
    std::uint16_t first;
    std::uint16_t second;  ///< Equal to `first` for a single subject.
    bool positive;
};
static_assert(kMaxSubjects <= std::numeric_limits<std::uint16_t>::max());

/// How a mean of `count` terms changes without `part` of them, which exceed it by `excess` in all.
/// With no term left nothing is known, which is the level of chance.
double shiftWithout(double mean, double count, double part, double excess) {
    return part < count ? -excess / (count - part) : 0.5 - mean;
}

/// Sums over the positive, or the negative, cases that each subject takes part in.
struct CaseTally {
    explicit CaseTally(std::size_t subjects) : cases(subjects), placements(subjects) {}

    void add(const RankedCase& item, double placement) {
        ++cases[item.first];
        placements[item.first] += placement;
        if (item.second != item.first) {
            ++cases[item.second];
            placements[item.second] += placement;
        }
    }

    double shift(std::size_t subject, double auc, double total) const {
        return shiftWithout(auc, total, cases[subject], placements[subject] - auc * cases[subject]);
    }

    std::vector<double> cases;
    std::vector<double> placements;  ///< A case's placement is the share of the other kind that it ranks rightly with.
};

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

/// The AUC, its curve and each subject's effect on it, from one pass down the ranking.
Measurement rankCases(std::vector<RankedCase>& cases, std::size_t subjects) {
    const auto positives = static_cast<double>(std::ranges::count(cases, true, &RankedCase::positive));
    const double negatives = static_cast<double>(cases.size()) - positives;
    if (positives == 0 || negatives == 0) {
        return {.shifts = std::vector<double>(subjects)};
    }
    sortByFallingScore(cases);
    Measurement auc{.value = 0, .people = static_cast<int>(std::min(positives, negatives))};
    CaseTally positiveTally(subjects);
    CaseTally negativeTally(subjects);
    double positivesAbove = 0;
    double negativesAbove = 0;
    for (auto begin = cases.begin(); begin != cases.end();) {
        const auto end = std::find_if(begin, cases.end(), [&](const auto& item) { return item.score != begin->score; });
        const auto tiedPositives = static_cast<double>(std::ranges::count(begin, end, true, &RankedCase::positive));
        const double tiedNegatives = static_cast<double>(end - begin) - tiedPositives;
        for (; begin != end; ++begin) {
            if (begin->positive) {
                positiveTally.add(*begin, 1 - (negativesAbove + tiedNegatives / 2) / negatives);
            } else {
                negativeTally.add(*begin, (positivesAbove + tiedPositives / 2) / positives);
            }
        }
        auc.value += tiedNegatives * (positivesAbove + tiedPositives / 2);
        const auto nextStep = [&] { return static_cast<double>(auc.roc.size()) * negatives / kRocSteps; };
        while (nextStep() < negativesAbove + tiedNegatives) {
            const double along = (nextStep() - negativesAbove) / tiedNegatives;
            auc.roc.push_back((positivesAbove + along * tiedPositives) / positives);
        }
        positivesAbove += tiedPositives;
        negativesAbove += tiedNegatives;
    }
    auc.roc.resize(kRocSteps + 1, 1);
    auc.value /= positives * negatives;
    for (std::size_t subject = 0; subject < subjects; ++subject) {
        auc.shifts.push_back(positiveTally.shift(subject, auc.value, positives) +
                             negativeTally.shift(subject, auc.value, negatives));
    }
    return auc;
}

/// The mean of the parts that are known, if two or more are.
Measurement meanOverGroups(std::vector<Measurement> parts) {
    const std::size_t subjects = parts.front().shifts.size();
    std::erase_if(parts, [](const Measurement& part) { return std::isnan(part.value); });
    if (parts.size() < 2) {
        return {.shifts = std::vector<double>(subjects)};
    }
    Measurement mean{0, std::vector<double>(subjects), std::vector<double>(parts.front().roc.size()), kMaxSubjects};
    const auto count = static_cast<double>(parts.size());
    const auto addShare = [&](double sum, double term) { return sum + term / count; };
    for (const Measurement& part : parts) {
        mean.value += part.value;
        std::ranges::transform(mean.shifts, part.shifts, mean.shifts.begin(), addShare);
        std::ranges::transform(mean.roc, part.roc, mean.roc.begin(), addShare);
        mean.people = std::min(mean.people, part.people);
    }
    mean.value /= count;
    mean.people *= static_cast<int>(parts.size());
    return mean;
}

/// Of one group against the rest, over the pairs of people who share a site.
Measurement withinSiteAuc(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores,
                          int group) {
    struct Site {
        std::vector<int> rows;
        std::array<std::vector<float>, 2> scores;  ///< Of the others, and of the group.
    };
    const auto side = [&](int row) { return roster.target.groups[subjects[row]] == group ? 1 : 0; };
    std::map<int, Site> sites;
    for (int row = 0; row < std::ssize(subjects); ++row) {
        Site& site = sites[roster.sites[subjects[row]]];
        site.rows.push_back(row);
        site.scores.at(side(row)).push_back(groupScores(row, group));
    }
    Eigen::ArrayXd rivals(subjects.size());
    Eigen::ArrayXd wins(subjects.size());
    std::array<int, 2> people{};
    for (auto& [number, site] : sites) {
        std::ranges::for_each(site.scores, std::ranges::sort);
        for (const int row : site.rows) {
            const std::vector<float>& others = site.scores.at(1 - side(row));
            const auto ties = std::ranges::equal_range(others, groupScores(row, group));
            rivals[row] = static_cast<double>(others.size());
            wins[row] =
                static_cast<double>(side(row) == 1 ? ties.begin() - others.begin() : others.end() - ties.end()) +
                static_cast<double>(ties.size()) / 2;
            people.at(side(row)) += others.empty() ? 0 : 1;
        }
    }
    Measurement auc{.shifts = std::vector<double>(subjects.size()), .people = std::ranges::min(people)};
    if (auc.people > 0) {
        auc.value = wins.sum() / rivals.sum();
        for (int row = 0; row < rivals.size(); ++row) {
            auc.shifts[row] =
                shiftWithout(auc.value, rivals.sum() / 2, rivals[row], wins[row] - auc.value * rivals[row]);
        }
    }
    return auc;
}

/// The positive group's measurement, or with more than two groups the mean of each group's against the rest.
template <typename Measure>
Measurement overGroups(const Target& target, const Measure& againstRest) {
    if (target.groupCount() == 2) {
        return againstRest(target.positiveGroup);
    }
    std::vector<Measurement> parts(target.groupNames.size());
    for (int group = 0; group < target.groupCount(); ++group) {
        parts[group] = againstRest(group);
    }
    return meanOverGroups(std::move(parts));
}

/// The scores, or 1 for each member of the group.
Eigen::VectorXd truthOf(const Target& target, const std::vector<int>& subjects, int group) {
    Eigen::VectorXd truth(subjects.size());
    std::ranges::transform(subjects, truth.begin(), [&](int subject) {
        return target.isScore() ? target.scores[subject] : static_cast<double>(target.groups[subject] == group);
    });
    return truth;
}

Measurement correlationGiven(const Nuisance& nuisance, const Target& target, const std::vector<int>& subjects,
                             const Matrix& groupScores, double whenExplained = kUnknown) {
    return overGroups(target, [&](int group) {
        return nuisance.correlation(groupScores.col(group).cast<double>(), truthOf(target, subjects, group),
                                    whenExplained);
    });
}

Measurement meanError(const Target& target, const std::vector<int>& subjects, const Matrix& groupScores) {
    if (subjects.empty()) {
        return {};
    }
    const Eigen::ArrayXd errors =
        (groupScores.col(target.positiveGroup).cast<double>() - truthOf(target, subjects, 0)).array().abs();
    const Eigen::ArrayXd shifts = (errors.mean() - errors) / std::max<double>(errors.size() - 1, 1);
    return {
        .value = errors.mean(), .shifts = {shifts.begin(), shifts.end()}, .people = static_cast<int>(errors.size())};
}

/// The share of the rows that `counts` for which `right` holds.
template <typename Counts, typename Right>
Measurement shareOf(std::size_t rows, const Counts& counts, const Right& right) {
    Measurement share{.shifts = std::vector<double>(rows)};
    double hits = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        share.people += counts(row) ? 1 : 0;
        hits += counts(row) && right(row) ? 1 : 0;
    }
    for (std::size_t row = 0; row < rows; ++row) {
        if (counts(row)) {
            share.value = hits / share.people;
            share.shifts[row] = shiftWithout(share.value, share.people, 1, (right(row) ? 1 : 0) - share.value);
        }
    }
    return share;
}

/// All rows in one block, or if they make too many pairs, random blocks within which everybody is paired.
std::vector<std::vector<int>> pairedBlocks(std::size_t subjects) {
    std::vector<int> rows = indicesBelow(subjects);
    std::vector<std::vector<int>> blocks(subjects * subjects / 2 / kMostPairs + 1);
    if (blocks.size() > 1) {
        Random(1).derive("paired blocks").shuffle(rows);
    }
    for (std::size_t index = 0; index < subjects; ++index) {
        blocks[index % blocks.size()].push_back(rows[index]);
    }
    return blocks;
}

std::vector<RankedCase> pairCases(const Roster& roster, const std::vector<int>& subjects, const Scores& scores) {
    std::vector<RankedCase> cases;
    cases.reserve(std::min(subjects.size() * subjects.size() / 2, kMostPairs));
    for (const std::vector<int>& rows : pairedBlocks(subjects.size())) {
        const Matrix similarity = scores.among(rows);
        const auto units = convertAll(rows, [&](int row) { return roster.units[subjects[row]]; });
        const auto groups = convertAll(rows, [&](int row) { return roster.target.groups[subjects[row]]; });
        for (int first = 0; first < std::ssize(rows); ++first) {
            for (int second = first + 1; second < std::ssize(rows); ++second) {
                if (units[first] != units[second]) {
                    cases.push_back({similarity(first, second), static_cast<std::uint16_t>(rows[first]),
                                     static_cast<std::uint16_t>(rows[second]), groups[first] == groups[second]});
                }
            }
        }
    }
    return cases;
}

PairHistogram histogramOf(const std::vector<RankedCase>& pairs) {
    const auto count = static_cast<double>(pairs.size());
    double mean = 0;
    double variance = 0;
    for (const RankedCase& pair : pairs) {
        mean += pair.score;
    }
    mean /= count;
    for (const RankedCase& pair : pairs) {
        variance += (pair.score - mean) * (pair.score - mean);
    }
    const double width = variance > 0 ? std::sqrt(variance / count) * PairHistogram::kBinWidth : 1;
    PairHistogram histogram;
    for (const RankedCase& pair : pairs) {
        const double bin = (pair.score - mean) / width + 0.5 * PairHistogram::kBins;
        auto& counts = pair.positive ? histogram.same : histogram.different;
        ++counts[static_cast<int>(std::clamp(bin, 0.0, PairHistogram::kBins - 1.0))];
    }
    return histogram;
}

SimilarityView viewOf(const Roster& roster, const std::vector<int>& subjects, const Scores& scores) {
    std::vector<int> rows(std::min<std::size_t>(subjects.size(), SimilarityView::kMaxSubjects));
    for (std::size_t index = 0; index < rows.size(); ++index) {
        rows[index] = static_cast<int>(index * subjects.size() / rows.size());
    }
    const Target& target = roster.target;
    std::ranges::stable_sort(rows, {}, [&](int row) {
        return target.isScore() ? target.scores[subjects[row]] : target.groups[subjects[row]];
    });
    SimilarityView view{.similarity = scores.among(rows)};
    std::ranges::transform(rows, std::back_inserter(view.subjects), [&](int row) { return subjects[row]; });
    return view;
}

}  // namespace

Measurement measureSubjectAuc(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores) {
    const auto againstRest = [&](int group) {
        std::vector<RankedCase> cases(subjects.size());
        for (std::size_t row = 0; row < subjects.size(); ++row) {
            const auto index = static_cast<std::uint16_t>(row);
            const float score = groupScores(index, group);
            cases[row] = {std::isnan(score) ? 0 : score, index, index, roster.target.groups[subjects[row]] == group};
        }
        return rankCases(cases, subjects.size());
    };
    return overGroups(roster.target, againstRest);
}

Measurement measureMain(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores) {
    return roster.target.isScore()
               ? correlationGiven(Nuisance(std::vector<int>(subjects.size())), roster.target, subjects, groupScores)
               : measureSubjectAuc(roster, subjects, groupScores);
}

std::vector<int> sitesAmong(const Roster& roster, const std::vector<int>& subjects) {
    return convertAll(subjects, [&](int subject) { return roster.sites[subject]; });
}

PerMetric<Measurement> measureSubjects(const Roster& roster, const std::vector<int>& subjects,
                                       const Matrix& groupScores, const std::vector<int>& predicted) {
    PerMetric<Measurement> measurements;
    measurements[roster.target.mainMetric()] = measureMain(roster, subjects, groupScores);
    if (roster.target.isScore()) {
        measurements[Metric::WithinSiteR] =
            correlationGiven(Nuisance(sitesAmong(roster, subjects)), roster.target, subjects, groupScores);
        measurements[Metric::Mae] = meanError(roster.target, subjects, groupScores);
        return measurements;
    }
    const auto truth = [&](std::size_t row) { return roster.target.groups[subjects[row]]; };
    const auto right = [&](std::size_t row) { return predicted[row] == truth(row); };
    std::vector<Measurement> recalls(roster.target.groupNames.size());
    for (int group = 0; group < roster.target.groupCount(); ++group) {
        recalls[group] = shareOf(subjects.size(), [&](std::size_t row) { return truth(row) == group; }, right);
    }
    measurements[Metric::WithinSiteAuc] =
        overGroups(roster.target, [&](int group) { return withinSiteAuc(roster, subjects, groupScores, group); });
    measurements[Metric::Accuracy] = shareOf(subjects.size(), [](std::size_t /*row*/) { return true; }, right);
    measurements[Metric::Sensitivity] = recalls[roster.target.positiveGroup];
    measurements[Metric::Specificity] = shareOf(
        subjects.size(), [&](std::size_t row) { return truth(row) != roster.target.positiveGroup; },
        [&](std::size_t row) { return predicted[row] != roster.target.positiveGroup; });
    measurements[Metric::BalancedAccuracy] = meanOverGroups(std::move(recalls));
    return measurements;
}

Outcome measureOutcome(const Roster& roster, const std::vector<int>& subjects, Scores scores, bool withView) {
    Outcome outcome;
    outcome.metrics.values.fill(kUnknown);
    const auto measurements = measureSubjects(roster, subjects, scores.groups, scores.predicted);
    for (const Metric metric : roster.target.metrics()) {
        outcome.metrics[metric] = measurements[metric].value;
    }
    if (!roster.target.isScore()) {
        auto pairs = pairCases(roster, subjects, scores);
        outcome.pairHistogram = histogramOf(pairs);
        Measurement pairAuc = rankCases(pairs, subjects.size());
        outcome.metrics[Metric::PairAuc] = pairAuc.value;
        outcome.pairAucShifts = std::move(pairAuc.shifts);
        outcome.pairRoc = std::move(pairAuc.roc);
    }
    if (withView) {
        outcome.view = viewOf(roster, subjects, scores);
    }
    outcome.groupScores = std::move(scores.groups);
    outcome.predicted = std::move(scores.predicted);
    return outcome;
}

void addPartialCorrelation(const Roster& roster, const std::vector<int>& subjects, const Nuisance& covariates,
                           Outcome& outcome) {
    // Where the covariates give the truth away, nothing is left for the scans to tell.
    Measurement beyond = correlationGiven(covariates, roster.target, subjects, outcome.groupScores, 0);
    outcome.metrics[Metric::PartialR] = beyond.value;
    outcome.partialShifts = std::move(beyond.shifts);
}

Measurement partialROf(const Outcome& outcome) {
    return {outcome.metrics[Metric::PartialR], outcome.partialShifts};
}

Measurement pairAucOf(const Outcome& outcome) {
    const auto pairs = [](const std::vector<double>& counts) { return std::reduce(counts.begin(), counts.end()); };
    // Mann and Whitney's variance. Near chance it is most of the error, since no one person then moves the pair AUC.
    const double variance = (1 / pairs(outcome.pairHistogram.same) + 1 / pairs(outcome.pairHistogram.different)) / 12;
    return {outcome.metrics[Metric::PairAuc], outcome.pairAucShifts, outcome.pairRoc,
            static_cast<int>(outcome.predicted.size() / 2), variance};
}

}  // namespace cohortex
