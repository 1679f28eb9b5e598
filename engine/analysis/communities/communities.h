#pragma once

#include "engine/analysis/communities/brain_network.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/communities/group_difference.h"
#include "engine/analysis/communities/partition.h"

namespace cohortex {

enum CommunityMeasure { kSilhouette, kModularity, kAgreement, kCommunityMeasureCount };

constexpr std::array<const char*, kCommunityMeasureCount> kCommunityMeasureNames{"silhouette", "modularity",
                                                                                 "agreement"};

/// With its cohort it is all that a page, a command or a report shows; none of them needs the model.
struct Communities {
    CohortPtr cohort;
    std::string numerics;  ///< That computed it.
    Split split;           ///< Its test subjects are those that the model never saw.
    int count = 0;
    Partition consensus;                    ///< Of the whole cohort, made without its labels.
    std::vector<Partition> groupConsensus;  ///< Numbered to match the cohort's consensus, as are the subjects'.
    std::vector<Partition> subjects;
    Matrix measures;         ///< Subjects x measures.
    double mirrorShare = 0;  ///< Of left and right twins in one community; NaN if the names show no sides.

    /// One for each measure, among the held-out alone: a model shapes its training subjects' embeddings by their
    /// labels.
    std::vector<GroupDifference> differences;
    std::vector<Matrix> groupConnectivity;  ///< Each group's mean.
    Matrix positions;  ///< In the embedding space: a row of regions x 3 for each group, then for each subject.

    bool isHeldOut(int subject) const;
};

using CommunitiesPtr = std::shared_ptr<const Communities>;

Record communitiesRecord(const Communities& communities);
/// Throws Error unless the record fits the cohort.
Communities restoreCommunities(const Record& record, const CohortPtr& cohort);

/// K-means on each subject's region embeddings. Throws Error if there are fewer regions than communities.
Communities findCommunities(const CommunitySpace& space, int count, const Job& job);

BrainNetwork subjectNetwork(const Communities& communities, int subject);

/// The group's consensus, on its mean connectivity and embedding.
BrainNetwork groupNetwork(const Communities& communities, int group);

/// Each subject's communities with their own numbering. `visit`, if any, sees each embedding, from any thread.
std::vector<Partition> partitionSubjects(const Cohort& cohort, const Model& model, int count, std::uint64_t seed,
                                         const Job& job,
                                         const std::function<void(int, const Matrix&, const Partition&)>& visit = {});

}  // namespace cohortex
