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
    std::map<std::string, int> unitNumbers;
    for (const int index : subjects) {
        const Subject& subject = cohort.subjects[index];
        training.groups.push_back(subject.group);
        training.units.push_back(unitNumbers.try_emplace(subject.unit, unitNumbers.size()).first->second);
    }
    if (const std::vector<double> scores = targetScores(cohort); !scores.empty()) {
        training.setScores(
            convertAll(std::vector(subjects.begin(), subjects.end()), [&](int subject) { return scores[subject]; }));
    }
    return training;
}

}  // namespace cohortex
