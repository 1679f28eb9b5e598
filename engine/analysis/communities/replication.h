#pragma once

#include "engine/analysis/communities/community_space.h"

namespace cohortex {

enum ReplicationMeasure { kReliability, kIdentifiability, kUnseenModularity, kReplicationMeasureCount };

struct ReplicationMeasureRow {
    const char* key;
    const char* title;
    const char* meaning;
};

constexpr std::array<ReplicationMeasureRow, kReplicationMeasureCount> kReplicationMeasures{
    {{"reliability", "Reliability",
      "How well the communities of two halves of one scan agree: 0 by chance, 1 at best."},
     {"individuality", "Identifiability",
      "How much better a half agrees with the person's own other half than with another person's."},
     {"unseen_modularity", "Modularity, unseen half",
      "How well the communities of one half divide the connections of the other."}}};

/// Communities found on each half of some scans, by an embedding and a template that never saw those people.
struct Replication {
    std::vector<int> subjects;  ///< Empty if too few scans keep their halves.
    Matrix measures;            ///< Those subjects x measures.

    /// NaN with no subjects.
    double mean(int measure) const;

    void fields(auto& field) {
        field("subjects", subjects);
        field("measures", measures);
    }
    void checkStored() const {
        requireMatch(measures.rows() == std::ssize(subjects) &&
                     (subjects.empty() || measures.cols() == kReplicationMeasureCount));
    }
};

/// How many scans keep their halves.
int halvedScanCount(const Cohort& cohort);

/// Of any way to `divide` a brain, among two or more subjects that keep their halves.
Replication replicateWith(const Cohort& cohort, const std::vector<int>& subjects,
                          const std::function<Partition(const Observation&)>& divide, const Job& job);

/// In two folds, each on the graph of everybody else.
Replication replicateOnGraph(const Cohort& cohort, const Matrix& mean, const Settings& settings, std::uint64_t seed,
                             const Job& job);

/// Among the space's test subjects.
Replication replicateHeldOut(const Cohort& cohort, const CommunitySpace& space, const Partition& start, int count,
                             const Job& job);

}  // namespace cohortex
