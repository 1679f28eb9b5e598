#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/statistics/verdict.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// One for each metric.
using Jackknives = std::map<Metric, Jackknife>;

RocBand rocBand(std::vector<std::vector<double>> curves) {
    std::erase_if(curves, [](const auto& curve) { return curve.size() != kRocSteps + 1; });
    if (curves.empty()) {
        return {};
    }
    RocBand band{{0}, {0}, {0}, {0}};
    std::vector<double> rates(curves.size());
    for (int step = 0; step <= kRocSteps; ++step) {
        std::ranges::transform(curves, rates.begin(), [&](const auto& curve) { return curve[step]; });
        const Estimate rate = meanAndDeviation(rates);
        const double halfWidth = curves.size() > 1 ? rate.deviation : 0;
        band.falsePositiveRate.push_back(static_cast<double>(step) / kRocSteps);
        band.mean.push_back(rate.mean);
        band.low.push_back(std::max(rate.mean - halfWidth, 0.0));
        band.high.push_back(std::min(rate.mean + halfWidth, 1.0));
    }
    return band;
}

PerMetric<Estimate> estimatesOf(const Jackknives& jackknives) {
    PerMetric<Estimate> estimates;
    for (const auto& [metric, jackknife] : jackknives) {
        estimates[metric] = jackknife.estimate(metricRow(metric).range);
    }
    return estimates;
}

SiteResult siteResult(const StudyResult& study, const MethodResult& entry, int site) {
    const Roster& roster = *study.roster;
    Jackknives jackknives;
    for (const Metric metric : roster.target.kind().ofSites) {
        jackknives.try_emplace(metric, roster, study.plan);
    }
    std::vector<bool> tested(roster.ids.size());
    for (std::size_t split = 0; split < study.splits.size(); ++split) {
        const OutcomePtr& outcome = entry.outcomes[split];
        if (!outcome) {
            continue;
        }
        const std::vector<int>& test = study.splits[split].test;
        std::vector<int> rows;
        std::vector<int> subjects;
        std::vector<int> predicted;
        for (int row = 0; row < std::ssize(test); ++row) {
            if (roster.sites[test[row]] == site) {
                rows.push_back(row);
                subjects.push_back(test[row]);
                predicted.push_back(outcome->predicted[row]);
                tested[test[row]] = true;
            }
        }
        const auto measured = measureSubjects(roster, subjects, outcome->groupScores(rows, Eigen::all), predicted);
        for (auto& [metric, jackknife] : jackknives) {
            jackknife.add(subjects, measured[metric]);
        }
    }
    return {roster.siteTitle(site), static_cast<int>(std::ranges::count(tested, true)), estimatesOf(jackknives)};
}

/// None unless every finished split has the scores of each measure.
std::vector<MeasureResult> measureResults(const StudyResult& study, const MethodResult& entry,
                                          const Jackknife& together) {
    const Roster& roster = *study.roster;
    const std::vector<int> finished =
        indicesWhere(std::ssize(study.splits), [&](int split) { return entry.outcomes[split] != nullptr; });
    const auto isCombined = [&](int split) { return entry.outcomes[split]->measureScores.has_value(); };
    if (!roster.measures || finished.empty() || !std::ranges::all_of(finished, isCombined)) {
        return {};
    }
    return convertAll(indicesBelow(std::ssize(*roster.measures)), [&](int measure) {
        Jackknife alone(roster, study.plan);
        std::vector<double> shares;
        for (const int split : finished) {
            const Outcome& outcome = *entry.outcomes[split];
            const std::vector<int>& test = study.splits[split].test;
            alone.add(test, measureMain(roster, test, outcome.measureScores->at(measure)));
            shares.push_back(outcome.fit.measureShares ? outcome.fit.measureShares->at(measure) : kUnknown);
        }
        return MeasureResult{roster.measures->at(measure), alone.estimate(metricRow(roster.target.kind().main).range),
                             together.differenceFrom(alone), meanAndDeviation(shares).mean};
    });
}

void addCounts(MethodSummary& summary, const Roster& roster, const Split& split, const Outcome& outcome) {
    ++summary.finishedSplits;
    for (std::size_t row = 0; row < split.test.size(); ++row) {
        ++summary.confusion[roster.target.groups[split.test[row]]][outcome.predicted[row]];
    }
    PairHistogram& sum = summary.pairHistogram;
    std::ranges::transform(sum.same, outcome.pairHistogram.same, sum.same.begin(), std::plus());
    std::ranges::transform(sum.different, outcome.pairHistogram.different, sum.different.begin(), std::plus());
}

template <typename Field>
double meanOverFits(const MethodResult& entry, Field FitSummary::* field) {
    std::vector<double> values(entry.outcomes.size());
    std::ranges::transform(entry.outcomes, values.begin(),
                           [&](const OutcomePtr& outcome) { return outcome ? outcome->fit.*field : kUnknown; });
    return meanAndDeviation(values).mean;
}

Jackknives summariseEntry(const StudyResult& study, MethodResult& entry) {
    const Roster& roster = *study.roster;
    MethodSummary summary{
        .confusion = {roster.target.groupNames.size(), std::vector<int>(roster.target.groupNames.size())}};
    Jackknives jackknives;
    for (const Metric metric : roster.target.kind().metrics) {
        jackknives.try_emplace(metric, roster, study.plan);
    }
    std::vector<std::vector<double>> pairCurves;
    std::vector<std::vector<double>> subjectCurves;
    for (std::size_t index = 0; index < study.splits.size(); ++index) {
        if (const OutcomePtr& outcome = entry.outcomes[index]) {
            const Split& split = study.splits[index];
            auto measured = measureSubjects(roster, split.test, outcome->groupScores, outcome->predicted);
            measured[Metric::PairAuc] = pairAucOf(*outcome);
            measured[Metric::PartialR] = partialROf(*outcome);
            for (auto& [metric, jackknife] : jackknives) {
                jackknife.add(split.test, measured[metric]);
            }
            pairCurves.push_back(outcome->pairRoc);
            subjectCurves.push_back(measured[Metric::SubjectAuc].roc);
            addCounts(summary, roster, split, *outcome);
        }
    }
    summary.metrics = estimatesOf(jackknives);
    if (summary.finishedSplits > 0) {
        summary.validationMetric = meanOverFits(entry, &FitSummary::validationMetric);
        summary.addedEdges = meanOverFits(entry, &FitSummary::addedEdges);
        summary.graphEdges = meanOverFits(entry, &FitSummary::graphEdges);
    }
    summary.pairRoc = rocBand(std::move(pairCurves));
    summary.subjectRoc = rocBand(std::move(subjectCurves));
    Estimate& main = summary.metrics[roster.target.kind().main];
    main.permutationP = permutationP(main.mean, entry.permutedMetrics);
    if (roster.siteCount() > 1 && !study.plan.isSweep()) {
        summary.sites.resize(roster.siteCount());
        parallelFor(roster.siteCount(), [&](int site) { summary.sites[site] = siteResult(study, entry, site); });
    }
    if (!study.plan.isSweep()) {
        summary.measures = measureResults(study, entry, jackknives.at(roster.target.kind().main));
    }
    entry.summary = std::move(summary);
    return jackknives;
}

void summariseEvaluation(StudyResult& study) {
    std::vector<Jackknives> jackknives;
    jackknives.reserve(study.methods.size());
    for (MethodResult& entry : study.methods) {
        jackknives.push_back(summariseEntry(study, entry));
    }
    if (!study.finished()) {
        return;
    }
    for (std::size_t first = 0; first < study.plan.methods.size(); ++first) {
        for (std::size_t second = first + 1; second < study.methods.size(); ++second) {
            MethodDifference comparison{study.methods[first].method, study.methods[second].method, {}};
            for (const auto& [metric, jackknife] : jackknives[first]) {
                comparison.difference[metric] = jackknife.differenceFrom(jackknives[second].at(metric));
            }
            study.comparisons.push_back(std::move(comparison));
        }
    }
    study.answers = evaluationAnswers(study);
    study.verdict = evaluationVerdict(study);
    study.measuresVerdict = measuresVerdict(study);
    study.notes = studyNotes(study);
}

/// Methods validate in different ways, so the cells compete within one: the first that the axes affect.
int bestEntry(const StudyResult& study) {
    const auto affected = std::ranges::find_if(study.plan.methods, [&](const std::string& method) {
        const Settings& settings = study.find(method, study.methods.front().cell)->settings;
        return std::ranges::any_of(study.plan.axes,
                                   [&](const auto& axis) { return settings.contains(axis.parameter); });
    });
    int best = -1;
    for (int index = 0; affected != study.plan.methods.end() && index < std::ssize(study.methods); ++index) {
        const MethodResult& entry = study.methods[index];
        if (entry.method == *affected &&
            entry.summary.validationMetric > (best < 0 ? -2 : study.methods[best].summary.validationMetric)) {
            best = index;
        }
    }
    return best;
}

/// The first method's gain from the share nearest to half of the largest one, scaled to one doubling.
Estimate doublingGain(const StudyResult& study, const std::map<std::string, Jackknife>& mains) {
    const Texts& shares = study.plan.axes.front().values;
    const auto doublings = [](const std::string& share) { return std::log2(*parseNumber(share)); };
    const std::string whole = std::ranges::max(shares, {}, doublings);
    const std::string half = std::ranges::min(shares, {}, [&](const std::string& share) {
        return share == whole ? INFINITY : std::abs(doublings(whole) - doublings(share) - 1);
    });
    const auto at = [&](const std::string& share) {
        return mains.at(study.find(study.plan.methods.front(), {share})->outcomes.front()->key);
    };
    const Estimate gain = at(whole).differenceFrom(at(half));
    const double steps = doublings(whole) - doublings(half);
    return {.mean = gain.mean / steps, .low = gain.low / steps, .high = gain.high / steps};
}

void summariseSweep(StudyResult& study) {
    // By the key of the first outcome, so that cells which do not differ for a method count once.
    std::map<std::string, Jackknife> aucs;
    for (MethodResult& entry : study.methods) {
        const Jackknives jackknives = summariseEntry(study, entry);
        if (entry.outcomes.front()) {
            aucs.try_emplace(entry.outcomes.front()->key, jackknives.at(study.roster->target.kind().main));
        }
    }
    study.best = study.plan.isLearningCurve() ? -1 : bestEntry(study);
    if (study.finished()) {
        std::vector<const Jackknife*> members;
        std::ranges::transform(aucs, std::back_inserter(members), [](const auto& item) { return &item.second; });
        study.withinNoise = Jackknife::allAlike(members);
        if (study.plan.isLearningCurve()) {
            study.doublingGain = doublingGain(study, aucs);
        }
        study.verdict = sweepVerdict(study);
        study.notes = studyNotes(study);
    }
}

}  // namespace

StudyResultPtr summarise(StudyResult result) {
    result.comparisons.clear();
    if (result.plan.isSweep()) {
        summariseSweep(result);
    } else {
        summariseEvaluation(result);
    }
    return std::make_shared<const StudyResult>(std::move(result));
}

}  // namespace cohortex
