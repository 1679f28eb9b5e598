#include "engine/model/sample.h"

#include "engine/cohort/scores.h"
#include "engine/model/input/scan_products.h"

#include <map>

namespace cohortex {

void TrainingSet::setScores(const std::vector<double>& values) {
    const Eigen::ArrayXd own = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
    const double deviation = std::sqrt((own - own.mean()).square().mean());
    scale = {own.mean(), deviation > 0 ? deviation : 1};
    scores = ((own - scale.mean) / scale.deviation).cast<float>().matrix().transpose();
    groups = convertAll(values, [halfway = halfwayScore(values)](double value) { return value < halfway ? 0 : 1; });
}

Sample makeSample(const Cohort& cohort, std::span<const int> subjects) {
    Sample sample;
    for (const int subject : subjects) {
        sample.observations.push_back(cohort.subjects[subject].observation);
    }
    return sample;
}

TrainingSet makeTrainingSet(const Cohort& cohort, std::span<const int> subjects) {
    TrainingSet training{makeSample(cohort, subjects), {}, {}, cohort.groupCount(), cohort.correlations, cohort.atlas,
                         ScanProducts::of(cohort)};
    const std::vector<int> chosen(subjects.begin(), subjects.end());
    training.groups = convertAll(chosen, [&](int index) { return cohort.subjects[index].group; });
    training.units = numbered(convertAll(chosen, [&](int index) { return cohort.subjects[index].unit; }));
    if (const std::vector<double> scores = targetScores(cohort); !scores.empty()) {
        training.setScores(itemsAt(scores, chosen));
    }
    return training;
}

}  // namespace cohortex
