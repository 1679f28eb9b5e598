#pragma once

#include "engine/model/inner_folds.h"
#include "engine/model/network/encoder.h"
#include "engine/model/network/optimiser.h"
#include "engine/model/network/pair_loss.h"
#include "engine/model/network/pair_scorer.h"

namespace cohortex {

/// A trained network's weights, with the shift that centres its pooled embeddings on its training subjects.
struct TrainedNetwork {
    Weights weights;
    Matrix shift;  ///< One row; empty for the per-region score.
};

/// Subjects x embedding size, for all rows of `edges`.
Matrix embedAll(Encoder& encoder, const TrainedNetwork& network, const Matrix& edges);

/// What the networks of an ensemble share.
struct TrainingSetup {
    const TrainingSet& training;
    TrainingSettings settings;
    Architecture architecture;
    const ChebyshevFilter& filter;
    std::vector<int> sites;  ///< A number for each subject's site.
    Job job;
};

/// One network in training, on the fitted subjects of one fold.
class Learner {
public:
    Learner(const TrainingSetup& setup, const Matrix& edges, Split fold, const Random& random);

    /// One pass over the fitted subjects. Returns the mean loss of its steps.
    double trainEpoch();
    int stepsPerEpoch() const;

    /// Copies the present weights into `network`, and returns its embeddings of all training subjects.
    Matrix snapshot(TrainedNetwork& network);

    /// Held-out subjects x groups by the group-mean rule, in units of the fitted subjects' spread.
    /// For a score, their embeddings.
    Matrix heldOutEvidence(const TrainedNetwork& network, const Matrix& embeddings) const;

    const Split& fold() const { return fold_; }

private:
    void aimReadout();
    double step(std::span<const int> subjects);
    double backPropagate(const Batch& batch, const MatrixView& embeddings);
    void dropRegions();
    void maskReadout(Matrix& readout) const;

    const TrainingSetup& setup_;
    const Matrix& edges_;
    Split fold_;
    Random random_;

    Weights weights_;
    Weights gradient_;
    std::unique_ptr<Encoder> encoder_;
    PairScorer scorer_;
    Optimiser optimiser_;
    std::vector<int> order_;
    std::vector<int> batchGroups_;
    std::vector<int> batchSites_;
    Eigen::VectorXf regionMask_;
    Matrix wholeReadout_;
    Matrix latestEmbeddings_;  ///< Of all training subjects by a folded encoder, until the weights next change.
};

}  // namespace cohortex
