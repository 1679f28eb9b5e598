#include "engine/analysis/refit.h"

#include "engine/analysis/study.h"
#include "engine/core/parallel.h"
#include "engine/core/roc.h"
#include "engine/model/method.h"

#include <atomic>
#include <cmath>

namespace cohortex {

std::vector<Refit> refit(const Cohort& cohort, const StudyPlan& plan, const std::vector<Split>& splits,
                         const Job& job) {
    const Method& method = findMethod(plan.methods.front());
    const Settings settings = method.resolve(plan.overrides);
    const int count = static_cast<int>(splits.size());
    std::vector<Refit> fits(count);
    std::atomic<int> done = 0;
    job.report("Training", 0, count);
    parallelFor(count, [&](int index) {
        const FitContext context{.random = fitRandom(plan, index), .job = job.quiet()};
        fits[index] = {splits[index],
                       method.fit(makeTrainingSet(cohort, splits[index].train), settings, context).model};
        job.report("Training", ++done, count);
    });
    return fits;
}

double positiveGroupAuc(const Cohort& cohort, const std::vector<int>& subjects, const Matrix& scores) {
    std::vector<float> positives;
    std::vector<float> others;
    for (int row = 0; row < subjects.size(); ++row) {
        const bool positive = cohort.subjects[subjects[row]].group == cohort.positiveGroup;
        (positive ? positives : others).push_back(scores(row, cohort.positiveGroup));
    }
    return areaUnderRoc(positives, others);
}

bool isNearChance(double auc, const Cohort& cohort) {
    // Mann and Whitney's deviation under chance. Cross-validation widens it, so the bar is above the usual two.
    constexpr double kDeviations = 2.5;
    const double positives = cohort.groupSizes()[cohort.positiveGroup];
    const double deviation = std::sqrt((cohort.size() + 1) / (12 * positives * (cohort.size() - positives)));
    return std::isnan(auc) || auc < 0.5 + kDeviations * deviation;
}

}  // namespace cohortex
