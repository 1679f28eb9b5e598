#include "engine/analysis/communities/communities.h"

#include "engine/analysis/numerics.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"

#include <atomic>

namespace cohortex {
namespace {

Partition consensusOfGroup(const CommunitySpace& space, const Communities& communities, int group) {
    std::vector<Partition> members;
    for (int subject = 0; subject < space.roster->size(); ++subject) {
        if (space.roster->target.groups[subject] == group) {
            members.push_back(communities.subjects[subject]);
        }
    }
    return matchedTo(communities.consensus, consensusOf(members, communities.count, space.seed), communities.count);
}

double meanMirrorShare(const Atlas& atlas, const std::vector<Partition>& partitions) {
    const auto pairs = mirrorPairs(atlas);
    double sum = 0;
    for (const Partition& partition : partitions) {
        sum += shareTogether(pairs, partition);
    }
    return sum / partitions.size();
}

}  // namespace

std::vector<Partition> partitionSubjects(const Cohort& cohort, const Model& model, int count, std::uint64_t seed,
                                         const Job& job,
                                         const std::function<void(int, const Matrix&, const Partition&)>& visit) {
    if (cohort.regionCount() < count) {
        throw Error("{} regions cannot be divided into {} communities.", cohort.regionCount(), count);
    }
    std::vector<Partition> partitions(cohort.size());
    std::atomic<int> done = 0;
    parallelFor(cohort.size(), [&](int subject) {
        const Matrix embedding = communityEmbedding(model, cohort.subjects[subject].observation);
        partitions[subject] = partitionRegions(embedding, count, seed);
        if (visit) {
            visit(subject, embedding, partitions[subject]);
        }
        job.report("Finding communities", ++done, cohort.size());
    });
    return partitions;
}

Communities findCommunities(const CommunitySpace& space, int count, const Job& job) {
    const Cohort& cohort = *space.cohort;
    Communities result{.cohort = space.cohort,
                       .numerics = currentNumerics(),
                       .split = space.fit.split,
                       .count = count,
                       .measures = Matrix(cohort.size(), int{kCommunityMeasureCount}),
                       .groupConnectivity = space.groupConnectivity,
                       .positions = Matrix(cohort.groupCount() + cohort.size(), 3 * cohort.regionCount())};
    const auto place = [&](int row, const Matrix& embedding) {
        unflattened(result.positions, row, cohort.regionCount()) = embeddingPositions(embedding, space.axes);
    };
    const auto measure = [&](int subject, const Matrix& embedding, const Partition& partition) {
        place(cohort.groupCount() + subject, embedding);
        result.measures(subject, kSilhouette) = silhouette(embedding, partition, count);
        result.measures(subject, kModularity) = modularity(cohort.subjects[subject].connectivity(), partition, count);
    };
    result.subjects = partitionSubjects(cohort, *space.fit.model, count, space.seed, job, measure);
    result.consensus = consensusOf(result.subjects, count, space.seed);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        result.subjects[subject] = matchedTo(result.consensus, result.subjects[subject], count);
        result.measures(subject, kAgreement) = agreement(result.subjects[subject], result.consensus);
    }
    result.groupConsensus.resize(cohort.groupCount());
    parallelFor(cohort.groupCount(), [&](int group) {
        job.throwIfCancelled();
        place(group, space.groupEmbeddings[group]);
        result.groupConsensus[group] = consensusOfGroup(space, result, group);
    });
    result.differences =
        testGroupDifferences(*space.roster, space.fit.split.test, result.measures, Random(space.seed), job);
    result.mirrorShare = meanMirrorShare(*cohort.atlas, result.subjects);
    return result;
}

bool Communities::isHeldOut(int subject) const {
    return std::ranges::binary_search(split.test, subject);
}

BrainNetwork subjectNetwork(const Communities& communities, int subject) {
    const Cohort& cohort = *communities.cohort;
    return makeBrainNetwork(communities.subjects[subject], cohort.subjects[subject].connectivity(),
                            unflattened(communities.positions, cohort.groupCount() + subject, cohort.regionCount()));
}

BrainNetwork groupNetwork(const Communities& communities, int group) {
    return makeBrainNetwork(communities.groupConsensus[group], communities.groupConnectivity[group],
                            unflattened(communities.positions, group, communities.cohort->regionCount()));
}

}  // namespace cohortex
