#pragma once

#include "engine/analysis/likeness/connectomes.h"
#include "engine/analysis/prediction/predictor.h"

namespace cohortex {

enum class Membership {
    Stranger,
    Namesake,   ///< A training subject has this ID.
    LookAlike,  ///< It may be another scan of a training subject, or one of theirs on another scale.
    SameScan
};

struct Recognition {
    Membership membership = Membership::Stranger;
    int member = -1;  ///< Among Predictor::people, for a look-alike or the same scan; -1 if the model has none.
    /// The most similar first, and a member among them. Empty unless the model keeps its scans.
    std::vector<Neighbour> nearest;
};

/// Tells whether a model was trained on somebody. Scoring and validating both go by it.
class Recogniser {
public:
    /// The predictor must outlive it.
    Recogniser(const Predictor& predictor, const Job& job);

    Recognition operator()(const Subject& subject) const;

    static constexpr int kNeighbours = 10;

private:
    Recognition recognise(const Subject& subject, const Scan& scan) const;
    int rescaledScan(const Scan& scan) const;
    bool nearestMayBeThem(const Subject& subject, const std::vector<Neighbour>& nearest) const;

    const Predictor& predictor_;
    std::optional<Connectomes> connectomes_;
};

}  // namespace cohortex
