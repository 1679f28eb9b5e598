#include "engine/model/sample.h"

#include "engine/cohort/scores.h"
#include "engine/model/input/scan_products.h"

#include <map>

namespace cohortex {

void Sample::add(const Subject& subject) {
    observations.push_back(subject.observation);
    otherMeasures.resize(subject.otherScans.size());
    for (std::size_t other = 0; other < otherMeasures.size(); ++other) {
        otherMeasures[other].observations.push_back({subject.otherScans[other], subject.observation.covariates});
    }
}

TrainingSet TrainingSet::ofMeasure(int measure) const {
    TrainingSet alone = *this;
    alone.sample = {sample.ofMeasure(measure).observations, sample.ofMeasure(measure).derived};
    alone.otherMeasures.clear();
    if (measure > 0) {
        const MeasureTraits& traits = otherMeasures[measure - 1];
        alone.values = traits.values;
        alone.atlas = traits.atlas;
        alone.products = traits.products;
    }
    return alone;
}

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
        sample.add(cohort.subjects[subject]);
    }
    return sample;
}

TrainingSet makeTrainingSet(const Cohort& cohort, std::span<const int> subjects) {
    const auto products = ScanProducts::of(cohort);
    TrainingSet training{.sample = makeSample(cohort, subjects),
                         .groupCount = cohort.groupCount(),
                         .atlas = cohort.atlas,
                         .products = products.front()};
    training.values = valueKind(cohort, training.sample.observations);
    for (std::size_t measure = 1; measure < cohort.measures.size(); ++measure) {
        const Cohort& other = *cohort.measures[measure];
        training.otherMeasures.push_back({valueKind(other, training.sample.otherMeasures[measure - 1].observations),
                                          other.atlas, products[measure]});
    }
    const std::vector<int> chosen(subjects.begin(), subjects.end());
    training.groups = convertAll(chosen, [&](int index) { return cohort.subjects[index].group; });
    training.units = numbered(convertAll(chosen, [&](int index) { return cohort.subjects[index].unit; }));
    if (const std::vector<double> scores = targetScores(cohort); !scores.empty()) {
        training.setScores(itemsAt(scores, chosen));
    }
    return training;
}

}  // namespace cohortex
