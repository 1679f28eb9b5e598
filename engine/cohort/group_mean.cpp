#include "engine/cohort/group_mean.h"

#include "engine/cohort/connectivity.h"

namespace cohortex {

Matrix groupMean(const Cohort& cohort, std::optional<int> group) {
    std::vector<Observation> observations;
    for (const Subject& subject : cohort.subjects) {
        if (!group || subject.group == *group) {
            observations.push_back(subject.observation);
        }
    }
    return meanConnectivity(observations);
}

}  // namespace cohortex
