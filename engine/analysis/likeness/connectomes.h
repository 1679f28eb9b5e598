#pragma once

#include "engine/analysis/likeness/pair_scale.h"
#include "engine/cohort/cohort.h"
#include "engine/core/job.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

/// The edges by which connectomes are compared: those of the matrix logarithm, or the values themselves where they are
/// no correlations.
class ConnectomeEdges {
public:
    explicit ConnectomeEdges(const Cohort& cohort);

    Eigen::Index size() const { return size_; }
    /// NaN marks a missing connection.
    void write(const Scan& scan, Eigen::Ref<RowVector> edges) const;

private:
    InputSettings input_;
    Eigen::Index size_;
};

/// Takes the mean away. What is missing becomes 0.
void centreEdges(Eigen::Ref<RowVector> edges, const RowVector& mean);

/// Who is like whom by the whole connectome: the cosine between two scans' matrix logarithms, each less the cohort's
/// mean. It takes no label and no model.
class Connectomes {
public:
    Connectomes(const Cohort& cohort, const Job& job);

    /// Among the cohort's subjects, the most similar first.
    std::vector<Neighbour> nearest(const Scan& scan, int count) const;

    /// For each of the cohort's subjects, the most similar of `others`. Each cohort has lost its own mean.
    std::vector<int> matchesIn(const Connectomes& others, const Job& job) const;

private:
    void centre(Eigen::Ref<RowVector> edges) const;

    ConnectomeEdges edges_;
    RowVector mean_;
    Matrix patterns_;  ///< Subjects x edges, each of length 1.

    PairScale scale_;
};

}  // namespace cohortex
