#include "engine/analysis/study/refit.h"

#include "engine/analysis/study/nested_search.h"
#include "engine/analysis/study/study.h"
#include "engine/model/method.h"

#include <cmath>
#include <set>

namespace cohortex {

Refit refit(const Cohort& cohort, const Roster& roster, const StudyPlan& plan, const Split& split, int index,
            const std::optional<Settings>& tuned, const Job& job) {
    const Method& method = findMethod(plan.methods.front());
    const Settings settings = method.resolve(plan.overrides.changedBy(tuned.value_or(Settings())));
    const auto grid = tuned ? std::vector<SweepAxis>() : searchGrid(plan, method);
    const FitContext context{.random = fitRandom(plan, index), .job = job.quiet()};
    const auto [fit, chosen] = TrainingSide(cohort, roster, split.train).fit(method, settings, grid, false, context);
    return {split, fit.model, tuned.value_or(chosen)};
}

double deviationsAboveChance(double metric, const Cohort& cohort) {
    std::array<std::set<std::string>, 2> people;
    for (const Subject& subject : cohort.subjects) {
        people.at(subject.group == cohort.positiveGroup ? 1 : 0).insert(subject.unit);
    }
    const auto others = static_cast<double>(people[0].size());
    const auto positives = static_cast<double>(people[1].size());
    if (cohort.hasContinuousTarget()) {
        return metric * std::sqrt(positives + others);
    }
    // Mann and Whitney's deviation under chance.
    return (metric - 0.5) / std::sqrt((positives + others + 1) / (12 * positives * others));
}

bool isNearChance(double metric, const Cohort& cohort) {
    // Cross-validation widens the deviation, so the bar is above the usual two.
    constexpr double kLeastDeviations = 2.5;
    return !(deviationsAboveChance(metric, cohort) >= kLeastDeviations);
}

}  // namespace cohortex
