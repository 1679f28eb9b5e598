#include "engine/analysis/communities/communities.h"

#include "engine/core/kmeans.h"
#include "engine/core/numerics.h"
#include "engine/core/parallel.h"
#include "engine/core/products.h"
#include <atomic>
#include <numeric>

namespace cohortex {
namespace {

double meanMirrorShare(const Atlas& atlas, const std::vector<Partition>& partitions) {
    const auto pairs = mirrorPairs(atlas);
    double sum = 0;
    for (const Partition& partition : partitions) {
        sum += shareTogether(pairs, partition);
    }
    return sum / partitions.size();
}

void compareGroups(Communities& result, const Job& job) {
    const Cohort& cohort = *result.cohort;
    job.report("Comparing the groups", 0, 1);
    Matrix memberships = Matrix::Zero(cohort.size(), Eigen::Index{cohort.regionCount()} * result.count);
    for (int subject = 0; subject < cohort.size(); ++subject) {
        unflattened(memberships, subject, cohort.regionCount()) =
            membershipShares({&result.subjects[subject], 1}, result.count);
    }
    result.differences = testGroupDifferences(cohort, result.tested, result.measures, 1, job);
    result.regionDifferences = testGroupDifferences(cohort, result.tested, memberships, result.count, job);
}

}  // namespace

Communities findCommunities(const CohortPtr& cohort, const CohortMeans& means, const CommunitySpace& space,
                            const Partition& start, const Job& job) {
    const int count = std::ranges::max(start) + 1;
    const int regions = cohort->regionCount();
    const int groups = cohort->groupCount();
    Communities result{.cohort = cohort,
                       .numerics = currentNumerics(),
                       .tested = space.split.test,
                       .count = count,
                       .names = nameCommunities(regionNetworks(*cohort->atlas), start, count),
                       .subjects = std::vector<Partition>(cohort->size()),
                       .measures = Matrix(cohort->size(), int{kCommunityMeasureCount}),
                       .groupConnectivity = means.groups,
                       .positions = Matrix::Zero(groups + cohort->size(), 3 * regions)};
    if (result.tested.empty()) {
        result.tested.resize(cohort->size());
        std::iota(result.tested.begin(), result.tested.end(), 0);
    }
    const Matrix axes = principalAxes(space.typical);
    std::atomic<int> done = 0;
    parallelFor(cohort->size(), [&](int subject) {
        const Matrix embedding = space.embed(cohort->subjects[subject].observation);
        const Partition& partition = result.subjects[subject] = kMeansFrom(embedding, start, count);
        unflattened(result.positions, groups + subject, regions) = embeddingPositions(embedding, axes);
        result.measures(subject, kSilhouette) = silhouette(embedding, partition, count);
        result.measures(subject, kModularity) = modularity(cohort->subjects[subject].connectivity(), partition);
        job.report("Finding communities", ++done, cohort->size());
    });
    result.consensus = majorityOf(membershipShares(result.subjects, count));
    const std::vector<int> sizes = cohort->groupSizes();
    for (int subject = 0; subject < cohort->size(); ++subject) {
        const int group = cohort->subjects[subject].group;
        result.measures(subject, kAgreement) = agreement(result.subjects[subject], result.consensus);
        result.positions.row(group) += result.positions.row(groups + subject) / sizes[group];
    }
    for (int group = 0; group < groups; ++group) {
        result.groupConsensus.push_back(majorityOf(result.groupShares(group)));
    }
    compareGroups(result, job);
    result.mirrorShare = meanMirrorShare(*cohort->atlas, result.subjects);
    return result;
}

void Communities::checkFit() const {
    const int regions = cohort->regionCount();
    const auto checkPartition = [&](const Partition& partition) { checkIndices(partition, count, regions); };
    checkPartition(consensus);
    std::ranges::for_each(subjects, checkPartition);
    std::ranges::for_each(groupConsensus, checkPartition);
    checkIndices(tested, cohort->size());
    checkIndices(replication.subjects, cohort->size());
    for (const Matrix& mean : groupConnectivity) {
        requireMatch(mean.rows() == regions && mean.cols() == regions);
    }
    requireMatch(names.size() == count && count <= regions && regionDifferences.size() == regions &&
                 subjects.size() == cohort->size() && groupConsensus.size() == cohort->groupCount() &&
                 groupConnectivity.size() == cohort->groupCount() && differences.size() == kCommunityMeasureCount &&
                 measures.rows() == cohort->size() && measures.cols() == kCommunityMeasureCount &&
                 positions.rows() == cohort->groupCount() + cohort->size() && positions.cols() == 3 * regions);
}

bool Communities::isTested(int subject) const {
    return std::ranges::binary_search(tested, subject);
}

std::vector<double> Communities::testedValues(int measure, int group) const {
    std::vector<double> values;
    for (const int subject : tested) {
        if (cohort->subjects[subject].group == group) {
            values.push_back(measures(subject, measure));
        }
    }
    return values;
}

std::vector<int> Communities::differingRegions() const {
    std::vector<int> regions;
    for (int region = 0; region < regionDifferences.size(); ++region) {
        if (regionDifferences[region].familyP < kCommunityTestLevel) {
            regions.push_back(region);
        }
    }
    std::ranges::stable_sort(regions, {}, [&](int region) { return regionDifferences[region].familyP; });
    return regions;
}

Matrix Communities::groupShares(int group) const {
    std::vector<Partition> members;
    for (int subject = 0; subject < cohort->size(); ++subject) {
        if (cohort->subjects[subject].group == group) {
            members.push_back(subjects[subject]);
        }
    }
    return membershipShares(members, count);
}

}  // namespace cohortex
