#include "engine/model/sample.h"

#include "engine/model/input/scan_products.h"

#include <map>

namespace cohortex {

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
    return training;
}

}  // namespace cohortex
