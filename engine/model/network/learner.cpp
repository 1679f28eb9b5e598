#include "engine/model/network/learner.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/products.h"
#include "engine/model/classification.h"

#include <numeric>

namespace cohortex {
namespace {

/// Bounds the layers' buffers when many subjects are embedded.
constexpr int kSubjectsPerPass = 256;

/// A smaller batch has too few pairs of each kind to learn from.
constexpr int kSmallestBatch = 4;

/// The deviation of the embeddings at the start: small enough that the first steps decide what is learned.
constexpr float kAimedSpread = 0.1F;

/// What makes the columns of the embeddings uncorrelated, with unit deviation. It drops directions with no variance.
Matrix whiteningOf(const Matrix& embeddings) {
    const Matrix centred = embeddings.rowwise() - embeddings.colwise().mean();
    const Matrix covariance = columnProducts(centred, centred) / static_cast<float>(centred.rows());
    const float least = 1e-6F * covariance.trace();
    return mapEigenvalues(covariance, [least](float value) { return value > least ? 1 / std::sqrt(value) : 0; });
}

}  // namespace

Matrix embedAll(Encoder& encoder, const TrainedNetwork& network, const Matrix& edges) {
    Matrix embeddings;
    std::vector<int> subjects;
    for (int first = 0; first < edges.rows(); first += kSubjectsPerPass) {
        subjects.resize(std::min<Eigen::Index>(kSubjectsPerPass, edges.rows() - first));
        std::iota(subjects.begin(), subjects.end(), first);
        const MatrixView part = encoder.forward(network.weights, {edges, subjects});
        embeddings.resize(edges.rows(), part.cols());
        embeddings.middleRows(first, part.rows()) = part;
    }
    if (network.shift.size() > 0) {
        embeddings.rowwise() += network.shift.row(0);
    }
    return embeddings;
}

Learner::Learner(const TrainingSetup& setup, const Matrix& edges, Split fold, const Random& random)
    : setup_(setup), edges_(edges), fold_(std::move(fold)), random_(random.derive("steps")),
      weights_(Weights::starting(setup.architecture, setup.settings.identityStart, random.derive("start"))),
      gradient_(setup.architecture), encoder_(encoderFor(setup.architecture, setup.filter, setup.job)),
      scorer_(setup.architecture),
      optimiser_(setup.architecture, setup.settings.learningRate, setup.settings.layerwise), order_(fold_.train),
      regionMask_(setup.architecture.regions) {
    encoder_->prepare(weights_);
    if (setup.architecture.tied) {
        aimReadout();
    }
}

/// From noise, every column would turn towards the one strongest difference, and groups that it does not part would
/// merge. So each column starts as its own group's departure from the mean.
void Learner::aimReadout() {
    const Batch everyone{edges_, fold_.train};
    Matrix membership(everyone.size(), setup_.architecture.pooledColumns);
    for (int column = 0; column < membership.cols(); ++column) {
        std::ranges::transform(fold_.train, membership.col(column).begin(),
                               [&](int subject) { return setup_.training.groups[subject] == column; });
    }
    if (setup_.training.hasContinuousTarget()) {
        membership = setup_.training.scores(fold_.train).transpose();
    }
    membership.rowwise() -= membership.colwise().mean().eval();
    encoder_->backward(weights_, everyone, membership, gradient_);
    for (int column = 0; column < membership.cols(); ++column) {
        weights_.readout().row(column) = gradient_.readout().row(column).stableNormalized();
    }
    encoder_->prepare(weights_);
    weights_.readout() = product(kAimedSpread * whiteningOf(encoder_->forward(weights_, everyone)), weights_.readout());
    encoder_->prepare(weights_);
}

int Learner::stepsPerEpoch() const {
    const int batch = setup_.settings.batch;
    const int subjects = static_cast<int>(order_.size());
    return batch == 0 ? 1 : std::clamp((subjects + batch - 1) / batch, 1, std::max(1, subjects / kSmallestBatch));
}

double Learner::trainEpoch() {
    const std::size_t steps = stepsPerEpoch();
    if (steps > 1) {
        random_.shuffle(order_);
    }
    double loss = 0;
    for (std::size_t number = 0; number < steps; ++number) {
        setup_.job.throwIfCancelled();
        const std::size_t first = order_.size() * number / steps;
        loss += step(std::span(order_).subspan(first, order_.size() * (number + 1) / steps - first));
    }
    return loss / static_cast<double>(steps);
}

double Learner::step(std::span<const int> subjects) {

    if (setup_.settings.dropout > 0) {
        dropRegions();
    }
    const Batch batch{edges_, subjects};
    Matrix known;
    if (latestEmbeddings_.size() > 0 && setup_.settings.dropout == 0) {
        known = std::exchange(latestEmbeddings_, {})(subjects, Eigen::all);
    }
    const MatrixView embeddings = known.size() > 0 ? MatrixView(known) : encoder_->forward(weights_, batch);
    const double loss = backPropagate(batch, embeddings);
    if (setup_.settings.dropout > 0) {
        weights_.readout().swap(wholeReadout_);
        maskReadout(gradient_.readout());
    }
    gradient_.readout() += setup_.settings.penalty * weights_.readout();
    optimiser_.step(weights_, gradient_);
    encoder_->prepare(weights_);
    return loss;
}

double Learner::backPropagate(const Batch& batch, const MatrixView& embeddings) {
    if (setup_.training.hasContinuousTarget()) {
        Matrix slopes;
        const double loss = differenceLoss(setup_.training.scores(batch.subjects), embeddings, slopes);
        encoder_->backward(weights_, batch, slopes, gradient_);
        return loss;
    }
    batchGroups_.clear();
    batchSites_.clear();
    for (const int subject : batch.subjects) {
        batchGroups_.push_back(setup_.training.groups[subject]);
        batchSites_.push_back(setup_.sites[subject]);
    }
    const double loss =
        pairLoss(setup_.settings.loss, batchGroups_, scorer_.forward(weights_, embeddings, batchSites_));
    encoder_->backward(weights_, batch, scorer_.backward(weights_, embeddings, batchSites_, gradient_), gradient_);
    return loss;
}

/// Dropping a region's dot product is dropping its part of the readout. All pairs of a step share one mask.
void Learner::dropRegions() {
    for (float& kept : regionMask_) {
        kept = random_.uniform() < setup_.settings.dropout ? 0 : 1 / (1 - setup_.settings.dropout);
    }
    wholeReadout_ = weights_.readout();
    maskReadout(weights_.readout());
    encoder_->prepare(weights_);
}

void Learner::maskReadout(Matrix& readout) const {
    for (int row = 0; row < readout.rows(); ++row) {
        unflattened(readout, row, regionMask_.size()).array().colwise() *= regionMask_.array();
    }
}

Matrix Learner::snapshot(TrainedNetwork& network) {
    network.weights = weights_;
    network.shift = {};
    Matrix embeddings = embedAll(*encoder_, network, edges_);
    if (setup_.architecture.tied) {
        latestEmbeddings_ = embeddings;
    }
    if (setup_.architecture.pooled()) {
        network.shift = weights_.constants().rightCols(embeddings.cols());
        if (embeddings.cols() > 1) {
            // Otherwise the plainest difference between the groups would drown the others.
            const Matrix whitening = whiteningOf(embeddings(fold_.train, Eigen::all));
            network.weights.readout() = product(whitening, weights_.readout());
            embeddings = product(embeddings, whitening);
            network.shift.setZero();
        }
        network.shift -= embeddings(fold_.train, Eigen::all).colwise().mean();
        embeddings.rowwise() += network.shift.row(0);
    }
    return embeddings;
}

Matrix Learner::heldOutEvidence(const TrainedNetwork& network, const Matrix& embeddings) const {
    const TrainingSet& training = setup_.training;
    if (training.hasContinuousTarget()) {
        return embeddings(fold_.test, Eigen::all);
    }
    // The mean similarity to a group is the similarity to its mean embedding.
    const Comparison compare{networkComparison(setup_.architecture, network.weights).weights};
    const GroupMeans means = groupMeansOf(
        embeddings(fold_.train, Eigen::all),
        convertAll(fold_.train, [&](int subject) { return training.groups[subject]; }), training.groupCount);
    Matrix evidence =
        groupEvidence(compare({embeddings}, {means.values}), means.groups, training.groupCount, Rule::GroupMean);
    evidence.rowwise() -= evidence(fold_.train, Eigen::all).colwise().mean().eval();
    return evidence(fold_.test, Eigen::all) / evidenceSpread(evidence(fold_.train, Eigen::all));
}

}  // namespace cohortex
