#include "engine/analysis/prediction/validation.h"

#include "engine/analysis/prediction/assessment.h"
#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/statistics/metrics.h"
#include "engine/core/distributions.h"
#include "engine/core/lists.h"
#include "engine/core/numerics.h"

namespace cohortex {

namespace {

constexpr int kPeoplePerBin = 20;
constexpr int kFewestBins = 2;
constexpr int kMostBins = 10;

Estimate meanWithInterval(const std::vector<double>& values) {
    Estimate estimate = meanAndDeviation(values);
    const auto count = static_cast<double>(values.size());
    const double halfWidth = studentQuantile(0.975, std::max(count - 1, 1.0)) * estimate.deviation / std::sqrt(count);
    estimate.low = estimate.mean - halfWidth;
    estimate.high = estimate.mean + halfWidth;
    return estimate;
}

/// A site that could get no probability from `score` is tested on the training sites' curve.
std::vector<CalibrationBin> calibrationBins(const Predictor& predictor, const Roster& roster, const Matrix& scores) {
    const Target& target = roster.target;
    const Calibrator calibrator(predictor);
    const std::vector<Basis> bases = convertAll(roster.siteNames, [&](const std::string& site) {
        return basisAt(predictor, site) == Basis::AcrossSites ? Basis::AcrossSites : Basis::KnownSite;
    });
    std::vector<std::pair<double, int>> predictions;
    predictions.reserve(scores.rows());
    for (int subject = 0; subject < scores.rows(); ++subject) {
        predictions.emplace_back(calibrator.standing(scores.row(subject), bases[roster.sites[subject]]).result.mean,
                                 subject);
    }
    std::ranges::sort(predictions);
    const int count = static_cast<int>(predictions.size());
    std::vector<CalibrationBin> bins(std::clamp(count / kPeoplePerBin, kFewestBins, kMostBins));
    for (int first = 0, number = 1; CalibrationBin & bin : bins) {
        bin.people = count * number++ / static_cast<int>(bins.size()) - first;
        std::vector<double> truths;
        for (const auto& [prediction, subject] : std::span(predictions).subspan(first, bin.people)) {
            bin.predicted += prediction / bin.people;
            truths.push_back(target.isScore() ? target.scores[subject]
                                              : static_cast<double>(target.groups[subject] == target.positiveGroup));
        }
        bin.observed =
            target.isScore() ? meanWithInterval(truths) : shareInterval(meanAndDeviation(truths).mean, bin.people);
        first += bin.people;
    }
    return bins;
}

}  // namespace

Validation testPredictor(const Predictor& predictor, const Cohort& cohort, const Job& job) {
    requireCovariates(*predictor.model, cohort);
    job.report("Testing the model", 0, 1);
    Roster roster = makeRoster(cohort);
    roster.simulated = roster.simulated || predictor.simulated;
    std::vector<int> everybody = indicesBelow(cohort.size());
    const Sample sample = makeSample(cohort, everybody);
    Outcome outcome = measureOutcome(roster, everybody, predictor.model->score(sample, job.quiet()), false);
    addPartialCorrelation(roster, everybody, Nuisance(roster.sites, sample.observations), outcome);

    Validation validation{.calibration = calibrationBins(predictor, roster, outcome.groupScores)};
    validation.study =
        summarise({.version = COHORTEX_VERSION,
                   .numerics = currentNumerics(),
                   .roster = std::make_shared<Roster>(std::move(roster)),
                   .plan = {.methods = {predictor.method}, .repeats = 1, .seed = predictor.seed, .rivals = false},
                   .splits = {{.name = "Another cohort", .test = everybody}},
                   .methods = {{.method = predictor.method,
                                .settings = predictor.settings,
                                .outcomes = {std::make_shared<const Outcome>(std::move(outcome))}}}});
    return validation;
}

}  // namespace cohortex
