#include "engine/analysis/statistics/metrics.h"

#include "engine/core/limits.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cohortex {
namespace {

/// More would not sharpen the pair AUC, whose error comes from the people. All pairs of 1,000 people are within it.
constexpr std::size_t kMostPairs = 500001;

// A RankedCase holds narrow indices.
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

/// The AUC, its curve and each subject's effect on it.
Measurement measureAuc(std::vector<RankedCase>& cases, std::size_t subjects) {
    const Ranking ranking = rankCases(cases);
    Measurement auc{ranking.auc, std::vector<double>(subjects), ranking.roc,
                    static_cast<int>(std::min(ranking.positives, ranking.negatives))};
    CaseTally positives(subjects);
    CaseTally negatives(subjects);
    for (std::size_t rank = 0; rank < ranking.placements.size(); ++rank) {
        (cases[rank].positive ? positives : negatives).add(cases[rank], ranking.placements[rank]);
    }
    for (std::size_t subject = 0; subject < subjects && auc.people > 0; ++subject) {
        auc.shifts[subject] = positives.shift(subject, auc.value, ranking.positives) +
                              negatives.shift(subject, auc.value, ranking.negatives);
    }
    return auc;
}

/// These rows of the scores, with the members of `group` as the positives.
std::vector<RankedCase> subjectCases(const Target& target, const std::vector<int>& subjects, const Matrix& groupScores,
                                     int group, const std::vector<int>& rows) {
    return convertAll(rows, [&](int row) {
        const float score = groupScores(row, group);
        const auto index = static_cast<std::uint16_t>(row);
        return RankedCase{std::isnan(score) ? 0 : score, target.groups[subjects[row]] == group, index, index};
    });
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
    Eigen::ArrayXd rivals = Eigen::ArrayXd::Zero(std::ssize(subjects));
    Eigen::ArrayXd wins = rivals;
    std::array<int, 2> people{};
    for (const auto& rows :
         groupedBy(indicesBelow(rivals.size()), [&](int row) { return roster.sites[subjects[row]]; })) {
        std::vector<RankedCase> cases = subjectCases(roster.target, subjects, groupScores, group, rows);
        const Ranking ranking = rankCases(cases);
        for (std::size_t rank = 0; rank < ranking.placements.size(); ++rank) {
            const RankedCase& one = cases[rank];
            rivals[one.first] = one.positive ? ranking.negatives : ranking.positives;
            wins[one.first] = ranking.placements[rank] * rivals[one.first];
            ++people.at(one.positive ? 1 : 0);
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
    std::ranges::transform(subjects, truth.begin(), [&](int subject) { return target.truth(subject, group); });
    return truth;
}

Measurement correlationGiven(const Nuisance& nuisance, const Target& target, const std::vector<int>& subjects,
                             const Matrix& groupScores, double whenExplained = kUnknown) {
    return overGroups(target, [&](int group) {
        return nuisance.correlation(
            groupScores.col(group).cast<double>(), subjects,
            [&](const std::vector<int>& some) { return truthOf(target, some, group); }, whenExplained);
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
                    cases.push_back({similarity(first, second), groups[first] == groups[second],
                                     static_cast<std::uint16_t>(rows[first]),
                                     static_cast<std::uint16_t>(rows[second])});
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
    std::vector<int> rows = evenSample(indicesBelow(std::ssize(subjects)), SimilarityView::kMaxSubjects);
    const Target& target = roster.target;
    std::ranges::stable_sort(rows, {}, [&](int row) { return target.value(subjects[row]); });
    SimilarityView view{.similarity = scores.among(rows)};
    std::ranges::transform(rows, std::back_inserter(view.subjects), [&](int row) { return subjects[row]; });
    return view;
}

}  // namespace

Measurement measureSubjectAuc(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores) {
    const auto againstRest = [&](int group) {
        auto cases = subjectCases(roster.target, subjects, groupScores, group, indicesBelow(std::ssize(subjects)));
        return measureAuc(cases, subjects.size());
    };
    return overGroups(roster.target, againstRest);
}

Measurement measureMain(const Roster& roster, const std::vector<int>& subjects, const Matrix& groupScores) {
    return roster.target.isContinuous()
               ? correlationGiven(Nuisance(std::vector<int>(subjects.size())), roster.target, subjects, groupScores)
               : measureSubjectAuc(roster, subjects, groupScores);
}

PerMetric<Measurement> measureSubjects(const Roster& roster, const std::vector<int>& subjects,
                                       const Matrix& groupScores, const std::vector<int>& predicted) {
    PerMetric<Measurement> measurements;
    measurements[roster.target.kind().main] = measureMain(roster, subjects, groupScores);
    if (roster.target.isContinuous()) {
        measurements[Metric::WithinSiteR] =
            correlationGiven(Nuisance(itemsAt(roster.sites, subjects)), roster.target, subjects, groupScores);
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
    for (const Metric metric : roster.target.kind().metrics) {
        outcome.metrics[metric] = measurements[metric].value;
    }
    if (!roster.target.isContinuous()) {
        auto pairs = pairCases(roster, subjects, scores);
        outcome.pairHistogram = histogramOf(pairs);
        Measurement pairAuc = measureAuc(pairs, subjects.size());
        outcome.metrics[Metric::PairAuc] = pairAuc.value;
        outcome.pairAucShifts = std::move(pairAuc.shifts);
        outcome.pairRoc = std::move(pairAuc.roc);
    }
    if (withView) {
        outcome.view = viewOf(roster, subjects, scores);
    }
    if (!scores.measures.empty()) {
        outcome.measureScores = std::move(scores.measures);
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
