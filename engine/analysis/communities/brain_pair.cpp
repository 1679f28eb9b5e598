#include "engine/analysis/communities/brain_pair.h"

#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include <cmath>
#include <tuple>

namespace cohortex {
namespace {

const Matrix& chosenConnectivity(const Cohort& cohort, const std::vector<Matrix>& groupMeans, BrainChoice choice) {
    return choice.isGroup ? groupMeans[choice.index] : cohort.subjects[choice.index].connectivity();
}

std::vector<int> previewedSubjects(const Cohort& cohort, BrainChoice choice) {
    if (!choice.isGroup) {
        return {choice.index};
    }
    const int most = std::max(12, 1500000 / (cohort.regionCount() * cohort.regionCount()));
    const int stride = (cohort.groupSizes()[choice.index] + most - 1) / most;
    std::vector<int> members;
    for (int subject = 0, seen = 0; subject < cohort.size(); ++subject) {
        if (cohort.subjects[subject].group == choice.index && seen++ % stride == 0) {
            members.push_back(subject);
        }
    }
    return members;
}

double covariateGap(const Covariates& wanted, const Covariates& has, const VariableKey& key) {
    return std::isnan(wanted.number(key)) ? 0 : std::fmin(std::abs(wanted.number(key) - has.number(key)), INFINITY);
}

}  // namespace

BrainChoices usualBrains(const Cohort& cohort) {
    const BrainChoice other{true, cohort.positiveGroup == 0 ? 1 : 0};
    return {{{true, cohort.positiveGroup}, cohort.groupCount() > 1 ? other : BrainChoice{false, 0}}};
}

BrainChoices typicalBrains(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    std::vector<int> everybody = indicesBelow(cohort.size());
    const auto typicality = [&](int subject) {
        return agreement(communities.subjects[subject], communities.groupConsensus[cohort.subjects[subject].group]);
    };
    const int first = std::ranges::max(everybody, {}, [&](int subject) {
        return std::pair(cohort.subjects[subject].group == cohort.positiveGroup, typicality(subject));
    });
    const Subject& patient = cohort.subjects[first];
    const int second = std::ranges::min(everybody, {}, [&](int subject) {
        const Subject& other = cohort.subjects[subject];
        const Covariates& wanted = patient.observation.covariates;
        const Covariates& has = other.observation.covariates;
        return std::tuple(other.group == patient.group, other.person() == patient.person(),
                          other.site() != patient.site(), has.className(kSex) != wanted.className(kSex),
                          std::round(covariateGap(wanted, has, kAge)), covariateGap(wanted, has, kMotion),
                          -typicality(subject));
    });
    return {{{false, first}, {false, second}}};
}

BrainPair brainPair(const Communities& communities, const BrainChoices& choices) {
    const Cohort& cohort = *communities.cohort;
    BrainPair pair{communities.cohort, choices, communities.names};
    for (int side = 0; side < 2; ++side) {
        const auto [isGroup, index] = choices[side];
        pair.brains[side] = makeBrainNetwork(
            (isGroup ? communities.groupConsensus : communities.subjects)[index],
            chosenConnectivity(cohort, communities.groupConnectivity, choices[side]),
            unflattened(communities.positions, isGroup ? index : cohort.groupCount() + index, cohort.regionCount()));
    }
    return pair;
}

BrainPair previewPair(const CohortPtr& cohort, const CohortMeans& means, const CommunitySpace& space,
                      const Partition& start, const BrainChoices& choices, const Job& job) {
    const int count = std::ranges::max(start) + 1;
    const Matrix axes = principalAxes(space.typical);
    BrainPair pair{cohort, choices, nameCommunities(regionNetworks(*cohort->atlas), start, count)};
    for (int side = 0; side < 2; ++side) {
        const std::vector<int> subjects = previewedSubjects(*cohort, choices[side]);
        std::vector<Partition> partitions(subjects.size());
        Matrix positions(std::ssize(subjects), 3 * cohort->regionCount());
        parallelFor(std::ssize(subjects), [&](int row) {
            job.throwIfCancelled();
            const Matrix embedding = space.embed(cohort->subjects[subjects[row]].observation);
            partitions[row] = kMeansFrom(embedding, start, count);
            unflattened(positions, row, cohort->regionCount()) = embeddingPositions(embedding, axes);
        });
        const Matrix mean = positions.colwise().mean();
        pair.brains[side] = makeBrainNetwork(majorityOf(membershipShares(partitions, count)),
                                             chosenConnectivity(*cohort, means.groups, choices[side]),
                                             unflattened(mean, 0, cohort->regionCount()));
    }
    return pair;
}

}  // namespace cohortex
