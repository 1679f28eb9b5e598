#pragma once

#include "engine/analysis/likeness/pair_scale.h"
#include "engine/cohort/cohort.h"
#include "engine/core/job.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

/// Who is like whom by the whole connectome: the cosine between two scans' matrix logarithms, each less the cohort's
/// mean. It takes no label and no model.
class Connectomes {
public:
    Connectomes(const Cohort& cohort, const Job& job);

    /// Among the cohort's subjects, the most similar first.
    std::vector<Neighbour> nearest(const Scan& scan, int count) const;

    /// Each subject's place along the direction in which the connectomes differ most.
    std::vector<double> mainAxis() const;

private:
    void writeEdges(const Scan& scan, Eigen::Ref<RowVector> edges) const;
    void centre(Eigen::Ref<RowVector> edges) const;

    InputSettings input_;
    RowVector mean_;
    Matrix patterns_;  ///< Subjects x edges, each of length 1.
    std::vector<int> sample_;
    Matrix amongSample_;
    PairScale scale_;
};

}  // namespace cohortex
