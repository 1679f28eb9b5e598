#include "engine/analysis/prediction/validation.h"

#include "engine/analysis/prediction/assessment.h"
#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/statistics/metrics.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/distributions.h"
#include "engine/core/lists.h"
#include "engine/core/numerics.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {

namespace {

constexpr int kFewestValidated = 6;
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

/// Whoever would get no probability from `score` is tested on the training sites' curve.
std::vector<CalibrationBin> calibrationBins(const Predictor& predictor, const Target& target, const Sample& sample,
                                            const Matrix& scores) {

    std::vector<std::pair<double, int>> predictions;
    predictions.reserve(scores.rows());
    for (int subject = 0; subject < scores.rows(); ++subject) {
        const Basis basis =
            std::min(basisAt(predictor, sample.observations[subject].site(), Scanner::Unknown), Basis::AcrossSites);
        const Calibration& calibration =
            predictor.acrossSites ? calibrationFor(predictor, basis) : predictor.withinSites;
        predictions.emplace_back(calibratedResult(calibration, predictor, scores.row(subject)).mean, subject);
    }
    std::ranges::sort(predictions);
    const int count = static_cast<int>(predictions.size());
    std::vector<CalibrationBin> bins(std::clamp(count / kPeoplePerBin, kFewestBins, kMostBins));
    for (int first = 0, number = 1; CalibrationBin & bin : bins) {
        bin.people = count * number++ / static_cast<int>(bins.size()) - first;
        std::vector<double> truths;
        for (const auto& [prediction, subject] : std::span(predictions).subspan(first, bin.people)) {
            bin.predicted += prediction / bin.people;
            truths.push_back(target.truth(subject, target.positiveGroup));
        }
        bin.observed =
            target.isContinuous() ? meanWithInterval(truths) : shareInterval(meanAndDeviation(truths).mean, bin.people);
        first += bin.people;
    }
    return bins;
}

/// For each of the cohort's groups, the model's.
std::vector<int> matchingGroups(const Predictor& predictor, const Cohort& cohort, const std::string& positive) {
    const bool pairs = predictor.groups.size() == 2 && cohort.groupCount() == 2;
    const auto withPositive = [&](int group) {
        std::vector places(2, 1 - predictor.positiveGroup);
        places[group] = predictor.positiveGroup;
        return places;
    };
    const auto placeIn = [](const Texts& groups, const std::string& name) {
        return static_cast<int>(std::ranges::find(groups, valueKey(name), valueKey) - groups.begin());
    };
    std::vector<int> places =
        convertAll(cohort.groups, [&](const std::string& name) { return placeIn(predictor.groups, name); });
    const bool named = cohort.groupCount() > 1 && std::ranges::count(places, std::ssize(predictor.groups)) == 0;
    // Two studies may give the same codes to opposite groups, but not the same words.
    if (pairs && !positive.empty() && (!named || parseNumber(cohort.groups.front()))) {
        // The cohort was made with this option, unless it is the answer to a question.
        const int given = placeIn(cohort.groups, positive);
        return withPositive(given < 2 ? given : cohort.positiveGroup);
    }
    if (named) {
        return places;
    }
    if (!pairs) {
        throw Error("The model knows the groups {}, and this cohort has {}. Keep only the model's groups, and give "
                    "them its names.",
                    shortList(predictor.groups), shortList(cohort.groups));
    }
    throw Ambiguity(fmt::format("The model tells '{}' from '{}', and this cohort names its groups otherwise.",
                                predictor.groups[predictor.positiveGroup],
                                predictor.groups[1 - predictor.positiveGroup]),
                    kPositiveQuestion, convertAll(cohort.groups, [&](const std::string& group) {
                        return Ambiguity::Choice{group, fmt::format("these are the model's '{}'",
                                                                    predictor.groups[predictor.positiveGroup])};
                    }));
}

void takeModelsGroups(Cohort& cohort, const Predictor& predictor, const std::string& positive, Texts& remarks) {
    if (predictor.continuous != cohort.hasContinuousTarget()) {
        throw Error("The model predicts {}.",
                    predictor.continuous
                        ? fmt::format("the score '{}', and this cohort has groups. Choose its score as the target",
                                      predictor.targetName)
                        : "groups, and this cohort has a score. Choose its column of groups");
    }
    if ((predictor.continuous || cohort.recipe.target.cut) && !predictor.targetName.empty() &&
        nameKey(cohort.labelColumn) != nameKey(predictor.targetName)) {
        remarks.push_back(
            fmt::format("The column '{}' is taken for the model's '{}'.", cohort.labelColumn, predictor.targetName));
    }
    if (predictor.continuous) {
        return;
    }
    const std::vector<int> places = matchingGroups(predictor, cohort, positive);
    for (Subject& subject : cohort.subjects) {
        subject.group = places[subject.group];
    }
    Texts names = predictor.groups;
    for (int group = 0; group < cohort.groupCount(); ++group) {
        names[places[group]] = cohort.groups[group];
    }
    if (names != predictor.groups) {
        remarks.push_back(fmt::format("The group '{}' is taken for the model's '{}'.", names[predictor.positiveGroup],
                                      predictor.groups[predictor.positiveGroup]));
    }
    cohort.groups = names;
    cohort.positiveGroup = predictor.positiveGroup;
}

void leaveOutTrainingSubjects(Arrivals& arrivals, bool sameIdsAreOthers, Texts& remarks) {
    Cohort& cohort = arrivals.scans;
    const auto outsideOf = [&](Membership least) {
        std::set<std::string> units;
        for (int index = 0; index < cohort.size(); ++index) {
            if (arrivals.recognitions[index].membership >= least) {
                units.insert(cohort.subjects[index].unit);
            }
        }
        return indicesWhere(cohort.size(), [&](int index) { return !units.contains(cohort.subjects[index].unit); });
    };
    const std::vector<int> unseen = outsideOf(Membership::LookAlike);
    if (unseen.size() < kFewestValidated) {
        throw Error(
            "The model was trained on the people of {} of this cohort's {} scans, which leaves too few to test it on.",
            cohort.size() - unseen.size(), cohort.size());
    }
    // Every simulated cohort has the same IDs.
    const std::vector<int> strangers = cohort.simulated ? unseen : outsideOf(Membership::Namesake);
    const std::vector<int>& kept = sameIdsAreOthers ? unseen : strangers;
    if (kept.size() < kFewestValidated) {
        throw Ambiguity("Nearly everybody here has the ID of one of the model's training subjects, with another scan. "
                        "If they are the same people, they cannot test it.",
                        kSameIdsQuestion, {{kOtherPeopleAnswer, "the two studies only number their people alike"}});
    }
    remarks.push_back(kept.size() == cohort.size()
                          ? fmt::format("None of the {} subjects was found in the model's training set.", cohort.size())
                          : fmt::format("Left out because the model was trained on them: {}. That leaves {} subjects.",
                                        cohort.size() - kept.size(), kept.size()));
    if (const std::size_t namesakes = unseen.size() - strangers.size(); namesakes > 0) {
        remarks.push_back(
            sameIdsAreOthers
                ? fmt::format("{} have the ID of a training subject, and are taken for other people.", namesakes)
                : fmt::format("{} of those left out share only an ID with a training subject.", namesakes));
    }
    for (int index = 0; index < cohort.size(); ++index) {
        if (!std::ranges::binary_search(kept, index)) {
            cohort.excluded.push_back(
                {cohort.subjects[index].id, {"Was in the model's training set"}, ExclusionKind::TrainedOn});
        }
    }
    cohort.subjects = itemsAt(cohort.subjects, kept);
    arrivals.recognitions = itemsAt(arrivals.recognitions, kept);
}

void remarkOnRanges(const Predictor& predictor, const Cohort& cohort, Texts& remarks) {
    auto outside = convertAll(cohort.subjects,
                              [&](const Subject& one) { return outOfRange(predictor.covariates, one.observation); });
    std::erase_if(outside, [](const OutOfRange& one) { return !one.far; });
    if (!outside.empty()) {
        remarks.push_back(
            fmt::format("{} lie far outside the training range, and would get no probability; for one, {}.",
                        outside.size(), spokenList(outside.front().phrases)));
    }
}

Validation testPredictor(const Predictor& predictor, const Cohort& cohort, const Job& job) {
    job.report("Testing the model", 0, 1);
    Roster roster = makeRoster(cohort);
    roster.simulated = roster.simulated || predictor.simulated;
    std::vector<int> everybody = indicesBelow(cohort.size());
    const Sample sample = makeSample(cohort, everybody);
    Outcome outcome = measureOutcome(roster, everybody, predictor.model->score(sample, job.quiet()), false);
    addPartialCorrelation(roster, everybody, Nuisance(cohort, roster.sites, everybody), outcome);

    Validation validation{.calibration = calibrationBins(predictor, roster.target, sample, outcome.groupScores)};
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

}  // namespace

Validation validatePredictor(const Predictor& predictor, Cohort cohort, const Correspondence& answers, const Job& job) {
    requireVisitChoice(cohort, false);
    Texts remarks;
    takeModelsGroups(cohort, predictor, answers.positive, remarks);
    const Assessor assessor(predictor, job);
    Arrivals arrivals = assessor.receive(std::move(cohort), job);
    leaveOutTrainingSubjects(arrivals, answers.sameIdsAreOthers, remarks);
    assessor.requireCovariates(arrivals);
    remarkOnRanges(predictor, arrivals.scans, remarks);
    Validation validation = testPredictor(predictor, arrivals.scans, job);
    validation.remarks = fmt::format("{}", fmt::join(remarks, " "));
    return validation;
}

}  // namespace cohortex
