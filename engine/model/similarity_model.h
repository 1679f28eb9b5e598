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
    /// Subjects x groups.
    Matrix groupScores(const Embeddings& embeddings) const;
    /// The same by the rule alone, before any curve is laid through it.
    Matrix ruleEvidence(const Embeddings& embeddings) const;

    void fields(auto& field) {
        field("embeddings", known_.values);
        field("sites", known_.sites);
        field("groups", groups_);
        field("comparison", comparison_);
        field("rule", rule_, Rule::Nearest);
        field("neutralEvidence", neutralEvidence_);
        field("evidenceSpread", evidenceSpread_);
        field("scale", scale_);
    }

protected:
    SimilarityModel(const TrainingSet& training, Matrix embeddings, Comparison comparison, Rule rule);
    explicit SimilarityModel(const Record& record);

    virtual Matrix embed(const Sample& sample, const Job& job) const = 0;

    /// Subjects x groups.
    virtual Matrix evidence(const Embeddings& embeddings) const;

    /// Puts their mean in place of the training subjects, for a model that needs no more of them.
    void averageKnown();
    float knownSpread() const { return evidenceSpread_; }

    const Embeddings& known() const { return known_; }

    bool hasContinuousTarget() const { return scale_.has_value(); }

private:
    void forgetPeople();

    Embeddings known_;  ///< The training subjects, or where that scores alike, only their groups' means.
    std::vector<int> groups_;
    Comparison comparison_;
    Rule rule_ = Rule::GroupMean;
    Matrix neutralEvidence_;    ///< One row, with a column for each group.
    float evidenceSpread_ = 1;  ///< Among the training subjects.
    std::optional<ScoreScale> scale_;
};

}  // namespace cohortex
