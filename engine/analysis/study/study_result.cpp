#include "engine/analysis/study/study_result.h"

#include <algorithm>
#include <ranges>

namespace cohortex {
namespace {

Record entryRecord(const MethodResult& entry, const std::map<std::string, int>& outcomeNumbers) {
    std::vector<int> numbers(entry.outcomes.size());
    std::ranges::transform(entry.outcomes, numbers.begin(),
                           [&](const OutcomePtr& outcome) { return outcome ? outcomeNumbers.at(outcome->key) : 0; });
    return {{{"method", entry.method},
             {"cell", entry.cell},
             {"rival", static_cast<double>(entry.rival)},
             {"settings", std::vector{entry.settings.record()}},
             {"outcomes", numbers},
             {"permutedAucs", entry.permutedAucs}}};
}

void checkOutcome(const Outcome& outcome, const Roster& roster, const Split& split) {
    const auto shown = std::ssize(outcome.view.subjects);
    checkIndices(outcome.predicted, roster.target.groupCount(), split.test.size());
    checkIndices(outcome.view.subjects, roster.size());
    requireMatch(outcome.groupScores.rows() == std::ssize(split.test) &&
                 outcome.groupScores.cols() == roster.target.groupCount() &&
                 (roster.target.isScore() || outcome.pairAucShifts.size() == split.test.size()) &&
                 (std::isnan(outcome.metrics[Metric::PartialR]) || outcome.partialShifts.size() == split.test.size()) &&
                 outcome.view.similarity.rows() == shown && outcome.view.similarity.cols() == shown);
}

MethodResult restoreEntry(const Record& record, const StudyResult& study, const std::vector<OutcomePtr>& outcomes) {
    MethodResult entry{.method = record.get<std::string>("method"),
                       .cell = record.get<Cell>("cell"),
                       .rival = record.integer("rival") != 0,
                       .settings = Settings(record.child("settings")),
                       .permutedAucs = record.get<std::vector<double>>("permutedAucs")};
    const auto& numbers = record.get<std::vector<int>>("outcomes");
    checkIndices(numbers, static_cast<int>(outcomes.size()), study.splits.size());
    requireMatch(entry.cell.size() == study.plan.axes.size());
    for (std::size_t split = 0; split < numbers.size(); ++split) {
        if (entry.outcomes.emplace_back(outcomes[numbers[split]])) {
            checkOutcome(*entry.outcomes.back(), *study.roster, study.splits[split]);
        }
    }
    return entry;
}

}  // namespace

const SimilarityView* MethodResult::view() const {
    const bool there = !outcomes.empty() && outcomes.front() && !outcomes.front()->view.subjects.empty();
    return there ? &outcomes.front()->view : nullptr;
}

const MethodResult* StudyResult::find(const std::string& method, const Cell& cell) const {
    const auto found = std::ranges::find_if(
        methods, [&](const MethodResult& entry) { return entry.method == method && entry.cell == cell; });
    return found == methods.end() ? nullptr : &*found;
}

bool StudyResult::finished() const {
    return std::ranges::all_of(methods, [&](const MethodResult& entry) {
        return std::ranges::count(entry.outcomes, OutcomePtr()) == 0 &&
               (entry.rival || std::ssize(entry.permutedAucs) == plan.permutations);
    });
}

std::vector<std::string> StudyResult::arguments(Naming naming) const {
    std::vector<std::string> words{plan.isSweep() ? "sweep" : "evaluate"};
    std::ranges::copy(recipeArguments(roster->recipe, naming), std::back_inserter(words));
    std::ranges::copy(planArguments(plan), std::back_inserter(words));
    return words;
}

std::vector<double> heldOutScores(const StudyResult& study, const MethodResult& entry) {
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(study.roster->size());
    Eigen::ArrayXd counts = sums;
    for (std::size_t split = 0; split < study.splits.size(); ++split) {
        if (const OutcomePtr& outcome = entry.outcomes[split]) {
            sums(study.splits[split].test) +=
                outcome->groupScores.col(study.roster->target.positiveGroup).cast<double>().array();
            counts(study.splits[split].test) += 1;
        }
    }
    sums /= counts;
    return {sums.begin(), sums.end()};
}

Record studyRecord(const StudyResult& result) {
    // Entries share outcomes, so they name them by number, from 1; 0 stands for one that is missing.
    std::map<std::string, int> outcomeNumbers;
    std::vector<Record> outcomes;
    std::vector<Record> entries;
    for (const MethodResult& entry : result.methods) {
        for (const OutcomePtr& outcome : entry.outcomes) {
            if (outcome && outcomeNumbers.try_emplace(outcome->key, outcomes.size() + 1).second) {
                outcomes.push_back(outcomeRecord(*outcome));
            }
        }
        entries.push_back(entryRecord(entry, outcomeNumbers));
    }

    Record record{{{"numerics", result.numerics},
                   {"version", result.version},
                   {"roster", std::vector{rosterRecord(*result.roster)}},
                   {"plan", std::vector{planRecord(result.plan)}},
                   {"splits", convertAll(result.splits, splitRecord)},
                   {"entries", entries}}};
    record.fields["outcomes"] = std::move(outcomes);
    return record;
}

StudyResultPtr restoreStudy(const Record& record) {

    StudyResult study{.version = record.get<std::string>("version"),
                      .numerics = record.get<std::string>("numerics"),
                      .roster = std::make_shared<Roster>(restoreRoster(record.child("roster"))),
                      .plan = restorePlan(record.child("plan"))};
    for (const Record& split : record.get<std::vector<Record>>("splits")) {
        study.splits.push_back(restoreSplit(split, study.roster->size()));
    }
    std::vector<OutcomePtr> outcomes(1);
    for (const Record& outcome : record.get<std::vector<Record>>("outcomes")) {
        outcomes.push_back(std::make_shared<Outcome>(restoreOutcome(outcome)));
    }
    for (const Record& entry : record.get<std::vector<Record>>("entries")) {
        study.methods.push_back(restoreEntry(entry, study, outcomes));
    }
    requireMatch(!study.splits.empty() && !study.plan.methods.empty() &&
                 std::ranges::equal(study.plan.methods, study.methods | std::views::take(study.plan.methods.size()), {},
                                    {}, &MethodResult::method));
    return summarise(std::move(study));
}

}  // namespace cohortex
