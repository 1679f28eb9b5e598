#pragma once

#include "engine/analysis/communities/brain_network.h"
#include "engine/analysis/communities/community_space.h"
#include "engine/analysis/communities/group_difference.h"
#include "engine/analysis/communities/partition.h"

namespace cohortex {

enum CommunityMeasure { kSilhouette, kModularity, kAgreement, kCommunityMeasureCount };

constexpr std::array<const char*, kCommunityMeasureCount> kCommunityMeasureNames{"silhouette", "modularity",
                                                                                 "agreement"};

struct Communities {
    int count = 0;
    Partition consensus;                    ///< Of the whole cohort, made without its labels.
    std::vector<Partition> groupConsensus;  ///< Numbered to match the cohort's consensus, as are the subjects'.
    std::vector<Partition> subjects;
    Matrix measures;         ///< Subjects x measures.
    double mirrorShare = 0;  ///< Of left and right twins in one community; NaN if the names show no sides.

    /// One for each measure, among the held-out alone: a model shapes its training subjects' embeddings by their
    /// labels.
    std::vector<GroupDifference> differences;
};

/// K-means on each subject's region embeddings. Throws Error if there are fewer regions than communities.
Communities findCommunities(const CommunitySpace& space, int count, const Job& job);

BrainNetwork subjectNetwork(const CommunitySpace& space, const Communities& communities, int subject);

/// The group's consensus, on its mean connectivity and embedding.
BrainNetwork groupNetwork(const CommunitySpace& space, const Communities& communities, int group);

/// Each subject's communities with their own numbering. `visit`, if any, sees each embedding, from any thread.
std::vector<Partition> partitionSubjects(const Cohort& cohort, const Model& model, int count, std::uint64_t seed,
                                         const Job& job,
                                         const std::function<void(int, const Matrix&, const Partition&)>& visit = {});

}  // namespace cohortex
