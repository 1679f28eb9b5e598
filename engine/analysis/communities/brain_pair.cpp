#include "engine/analysis/communities/brain_pair.h"

#include "engine/analysis/communities/certainty.h"
#include "engine/cohort/visits.h"
#include "engine/core/kmeans.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include <cmath>
#include <tuple>

namespace cohortex {
namespace {

std::vector<int> previewedMembers(const Cohort& cohort, int group) {
    const int most = std::max(12, 1500000 / (cohort.regionCount() * cohort.regionCount()));
    const int stride = (cohort.groupSizes()[group] + most - 1) / most;
    std::vector<int> members;
    for (int subject = 0, seen = 0; subject < cohort.size(); ++subject) {
        if (cohort.subjects[subject].group == group && seen++ % stride == 0) {
            members.push_back(subject);
        }
    }
    return members;
}

RowVector certaintyOf(const Communities& communities, BrainChoice choice) {
    const Cohort& cohort = *communities.cohort;
    if (!choice.isGroup) {
        return communities.certainty ? RowVector(communities.certainty->row(choice.index))
                                     : RowVector(RowVector::Ones(cohort.regionCount()));
    }
    const std::vector<int> members =
        indicesWhere(cohort.size(), [&](int subject) { return cohort.subjects[subject].group == choice.index; });
    return consensusCertainty(cohort, members, itemsAt(communities.subjects, members), communities.count);
}

/// Of a change, the last visit is drawn.
std::array<std::string, 2> drawnVisits(const Cohort& cohort, const BrainChoices& choices) {
    std::array<std::string, 2> visits;
    for (int side = 0; side < 2 && analysesChange(cohort); ++side) {
        const auto [isGroup, index] = choices[side];
        visits[side] =
            isGroup && analysesSlope(cohort)
                ? "last"
                : visitNames(cohort)[cohort.subjects[isGroup ? 0 : index].observation.scan->visits.back().visit];
    }
    return visits;
}

double covariateGap(const Covariates& wanted, const Covariates& has, const VariableKey& key) {
    return std::isnan(wanted.number(key)) ? 0 : std::fmin(std::abs(wanted.number(key) - has.number(key)), INFINITY);
}

}  // namespace

void BrainPair::retitle() {
    names = retitled(names, regionNetworks(*cohort->atlas), std::array{brains[0].partition, brains[1].partition});
}

int positiveSide(const Cohort& cohort, const BrainChoices& choices) {
    const auto isPositive = [&](BrainChoice one) {
        return (one.isGroup ? one.index : cohort.subjects[one.index].group) == cohort.positiveGroup;
    };
    return isPositive(choices[1]) && !isPositive(choices[0]) ? 1 : 0;
}

BrainChoices usualBrains(const Cohort& cohort) {
    return {{{true, 0},
             cohort.groupCount() > 1 ? BrainChoice{true, std::max(1, cohort.positiveGroup)} : BrainChoice{false, 0}}};
}

BrainChoices typicalBrains(const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    std::vector<int> everybody = indicesBelow(cohort.size());

    const int first = std::ranges::max(everybody, {}, [&](int subject) {
        return std::pair(cohort.subjects[subject].group == cohort.positiveGroup, communities.typicality(subject));
    });
    const Subject& patient = cohort.subjects[first];
    const int second = std::ranges::min(everybody, {}, [&](int subject) {
        const Subject& other = cohort.subjects[subject];
        const Covariates& wanted = patient.observation.covariates;
        const Covariates& has = other.observation.covariates;
        return std::tuple(other.group == patient.group, other.person() == patient.person(),
                          other.site() != patient.site(), has.className(kSex) != wanted.className(kSex),
                          std::round(covariateGap(wanted, has, kAge)), covariateGap(wanted, has, kMotion),
                          -communities.typicality(subject));
    });
    BrainChoices pair{{{false, first}, {false, second}}};
    if (cohort.subjects[second].group < patient.group) {
        std::ranges::reverse(pair);
    }
    return pair;
}

BrainNetwork brainOf(const Communities& communities, BrainChoice choice) {
    const Cohort& cohort = *communities.cohort;
    const auto [isGroup, index] = choice;
    return makeBrainNetwork(
        (isGroup ? communities.groupConsensus : communities.subjects)[index], certaintyOf(communities, choice),
        isGroup ? communities.groupConnectivity[index] : drawnScan(cohort.subjects[index]).connectivity,
        unflattened(communities.positions, isGroup ? index : cohort.groupCount() + index, cohort.regionCount()));
}

BrainPair brainPair(const Communities& communities, const BrainChoices& choices) {
    BrainPair pair{communities.cohort,
                   choices,
                   communities.names,
                   {brainOf(communities, choices[0]), brainOf(communities, choices[1])},
                   drawnVisits(*communities.cohort, choices)};
    pair.retitle();
    return pair;
}

BrainNetwork brainOfScan(const Observation& observation, const CommunitySpace& space, const Partition& start) {
    const int count = std::ranges::max(start) + 1;
    const Matrix embedding = space.embed(observation);
    const Partition partition = kMeansFrom(embedding, start, count);
    return makeBrainNetwork(partition, marginCertainty(embedding, partition, count), observation.scan->connectivity,
                            embeddingPositions(embedding, principalAxes(space.typical)));
}

BrainPair previewPair(const CohortPtr& cohort, const CohortMeans& means, const CommunitySpace& space,
                      const Partition& start, const BrainChoices& choices, const Job& job) {
    const int count = std::ranges::max(start) + 1;
    const Matrix axes = principalAxes(space.typical);
    BrainPair pair{cohort,
                   choices,
                   nameCommunities(regionNetworks(*cohort->atlas), start, count),
                   {},
                   drawnVisits(*cohort, choices)};
    const Cohort scans = analysesChange(*cohort) ? atLastVisit(*cohort) : *cohort;
    for (int side = 0; side < 2; ++side) {
        if (!choices[side].isGroup) {
            pair.brains[side] = brainOfScan(scans.subjects[choices[side].index].observation, space, start);
            continue;
        }
        const std::vector<int> subjects = previewedMembers(scans, choices[side].index);
        std::vector<Partition> partitions(subjects.size());
        Matrix positions(std::ssize(subjects), 3 * cohort->regionCount());
        parallelFor(std::ssize(subjects), [&](int row) {
            job.throwIfCancelled();
            const Matrix embedding = space.embed(scans.subjects[subjects[row]].observation);
            partitions[row] = kMeansFrom(embedding, start, count);
            unflattened(positions, row, cohort->regionCount()) = embeddingPositions(embedding, axes);
        });
        const Matrix mean = positions.colwise().mean();
        pair.brains[side] = makeBrainNetwork(
            majorityOf(membershipShares(partitions, count)), consensusCertainty(scans, subjects, partitions, count),
            means.groups[choices[side].index], unflattened(mean, 0, cohort->regionCount()));
    }
    pair.retitle();
    return pair;
}

}  // namespace cohortex
