#pragma once

#include "engine/model/classification.h"
#include "engine/model/comparison.h"
#include "engine/model/model.h"

namespace cohortex {

std::vector<std::string> sitesOf(const Sample& sample);

/// A model that embeds each person, compares embeddings, and classifies by similarity to its training subjects.
/// For a score, the embedding is the standardised prediction.
class SimilarityModel : public Model {
public:
    Scores score(const Sample& sample, const Job& job) const final;
    Matrix trainingScores() const final { return groupScores(known_); }

protected:
    SimilarityModel(const TrainingSet& training, Matrix embeddings, Comparison comparison, Rule rule);
    explicit SimilarityModel(const Record& record);

    virtual Matrix embed(const Sample& sample, const Job& job) const = 0;

    /// Subjects x groups.
    virtual Matrix evidence(const Embeddings& embeddings) const;

    /// The fields of this class, to which a model adds its own.
    Record similarityRecord() const;

    const Embeddings& known() const { return known_; }

    bool predictsScore() const { return scale_.has_value(); }

private:
    Matrix ruleEvidence(const Embeddings& embeddings) const;
    Matrix groupScores(const Embeddings& embeddings) const;

    Embeddings known_;
    std::vector<int> groups_;
    Comparison comparison_;
    Rule rule_;
    Matrix neutralEvidence_;  ///< One row, with a column for each group.
    std::optional<ScoreScale> scale_;
};

}  // namespace cohortex
