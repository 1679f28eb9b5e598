#pragma once

#include "engine/analysis/study_plan.h"
#include "engine/cohort/cohort.h"
#include "engine/model/model.h"

#include <array>

namespace cohortex {

/// A community for each region, from 0.
using Partition = std::vector<int>;

/// A trained model and what it makes of a cohort, whatever the number of communities.
struct CommunitySpace {
    CohortPtr cohort;
    std::string method;
    std::uint64_t seed = 1;
    ModelPtr model;
    std::vector<int> heldOut;  ///< The subjects that the model never saw.

    std::vector<Matrix> groupConnectivity;  ///< Each group's mean.
    std::vector<Matrix> groupEmbeddings;    ///< Each group's mean, regions x features.
    Matrix axes;                            ///< 3 x features: the principal axes of the mean embedding.
};

/// Trains the plan's first method on its first split, which gives the model of an evaluation's first repeat.
CommunitySpace fitCommunitySpace(const CohortPtr& cohort, const StudyPlan& plan, const Job& job);

/// Regions x 3: an embedding, centred, along the space's axes.
Matrix embeddingPositions(const CommunitySpace& space, const Matrix& embedding);

enum CommunityMeasure { kSilhouette, kModularity, kAgreement, kCommunityMeasureCount };

const char* communityMeasureName(int measure);

struct SubjectCommunities {
    Partition partition;  ///< Numbered to match the cohort's consensus.
    std::array<double, kCommunityMeasureCount> measures{};
};

/// Whether the groups differ in one measure, among the held-out people.
struct GroupDifference {
    std::vector<double> groupMeans;
    double pValue = 0;  ///< NaN if fewer than two groups were held out.
};

struct Communities {
    int count = 0;
    Partition consensus;
    std::vector<Partition> groupConsensus;  ///< Numbered to match the cohort's consensus.
    std::vector<SubjectCommunities> subjects;
    std::array<GroupDifference, kCommunityMeasureCount> differences;
    double mirrorShare = 0;  ///< Of mirror regions in one community, among the held-out; NaN if names show no sides.
};

/// K-means on each subject's region embeddings. Throws Error if there are fewer regions than communities.
Communities findCommunities(const CommunitySpace& space, int count, const Job& job);

}  // namespace cohortex
