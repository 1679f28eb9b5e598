#include "engine/model/similarity_model.h"

#include "engine/model/method.h"

namespace cohortex {

namespace {

Matrix finiteScores(Matrix scores) {
    if (!scores.allFinite()) {
        throw Diverged("The scores overflowed: the learning rate is too high, or some scans hold values far beyond "
                       "those of the training subjects.");
    }
    return scores;
}

}  // namespace

std::vector<std::string> sitesOf(const Sample& sample) {
    std::vector<std::string> sites;
    sites.reserve(sample.size());
    for (const Observation& observation : sample.observations) {
        sites.push_back(observation.site());
    }
    return sites;
}

SimilarityModel::SimilarityModel(const TrainingSet& training, Matrix embeddings, Comparison comparison, Rule rule)
    : known_{std::move(embeddings), sitesOf(training.sample)}, groups_(training.groups),
      comparison_(std::move(comparison)), rule_(rule), neutralEvidence_(Matrix::Zero(1, training.groupCount)) {
    if (training.hasContinuousTarget()) {
        scale_ = training.scale;
    } else if (rule_ == Rule::GroupMean) {
        // Unseen people score near the average training subject, which leans to the larger group. Measuring from there
        // keeps a cohort of unequal groups from being named all alike.
        neutralEvidence_ = ruleEvidence(known_).colwise().mean();
        evidenceSpread_ = evidenceSpread(ruleEvidence(known_));
    }
    forgetPeople();
}

SimilarityModel::SimilarityModel(const Record& record) {
    readRecord(record, *this);
    checkIndices(groups_, neutralEvidence_.cols(), known_.values.rows());
    forgetPeople();
}

void SimilarityModel::forgetPeople() {
    if (scale_) {
        averageKnown();
    } else if (rule_ == Rule::GroupMean && comparison_.weights.size() > 0 && comparison_.siteWeight == 0) {
        // The mean similarity to a group is then the similarity to its mean.
        GroupMeans means = groupMeansOf(known_.values, groups_, static_cast<int>(neutralEvidence_.cols()));
        known_ = {std::move(means.values)};
        groups_ = std::move(means.groups);
    }
}

void SimilarityModel::averageKnown() {
    known_ = {known_.values.colwise().mean()};
    groups_ = {0};
}

Matrix SimilarityModel::ruleEvidence(const Embeddings& embeddings) const {
    const auto groupCount = static_cast<int>(neutralEvidence_.cols());
    constexpr Eigen::Index kRowsAtOnce = 256;
    Matrix evidence(embeddings.values.rows(), groupCount);
    for (Eigen::Index first = 0; first < evidence.rows(); first += kRowsAtOnce) {
        std::vector<int> rows(std::min(kRowsAtOnce, evidence.rows() - first));
        std::iota(rows.begin(), rows.end(), first);
        evidence(rows, Eigen::all) =
            groupEvidence(comparison_(embeddings.only(rows), known_), groups_, groupCount, rule_);
    }
    return evidence.rowwise() - neutralEvidence_.row(0);
}

Matrix SimilarityModel::evidence(const Embeddings& embeddings) const {
    return ruleEvidence(embeddings);
}

Matrix SimilarityModel::groupScores(const Embeddings& embeddings) const {
    if (!scale_) {
        return finiteScores(evidence(embeddings));
    }
    Matrix both(embeddings.values.rows(), 2);
    both.col(1) = (embeddings.values.col(0).cast<double>().array() * scale_->deviation + scale_->mean).cast<float>();
    both.col(0) = -both.col(1);
    return finiteScores(both);
}

Scores SimilarityModel::score(const Sample& sample, const Job& job) const {
    const auto embeddings = std::make_shared<const Embeddings>(Embeddings{embed(sample, job), sitesOf(sample)});
    Scores scores{groupScores(*embeddings), std::vector<int>(sample.size()),
                  [embeddings, comparison = comparison_](const std::vector<int>& rows) {
                      const Embeddings some = embeddings->only(rows);
                      return finiteScores(comparison(some, some));
                  }};
    for (int subject = 0; subject < sample.size(); ++subject) {
        scores.groups.row(subject).maxCoeff(&scores.predicted[subject]);
    }
    return scores;
}

}  // namespace cohortex
