#pragma once

#include "engine/core/job.h"
#include "engine/model/inner_folds.h"
#include "engine/model/input/combat.h"
#include "engine/model/input/covariate_regression.h"
#include "engine/model/sample.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

class Preparation;
using PreparationPtr = std::shared_ptr<const Preparation>;

struct PreparedTraining {
    PreparationPtr preparation;
    Matrix edges;  ///< An edge vector for each training subject.
};

/// All that is learned from the training subjects' scans before any label is read: how to fill, project, harmonise,
/// regress and scale a scan into one kind of connectivity.
class Preparation {
public:
    /// One for each kind of connectivity that the settings ask for. Fitted once for a training sample, then shared.
    static std::vector<std::shared_ptr<const PreparedTraining>> fit(const TrainingSet& training,
                                                                    const InputSettings& settings, const Job& job);

    /// For one kind of connectivity, with the edges of all training subjects. Adjustments are fitted without those whom
    /// the fold holds out, who would otherwise carry the opposite of whatever was removed from the others.
    static std::shared_ptr<const PreparedTraining> fitForFold(const TrainingSet& training, const InputSettings& options,
                                                              const Split& fold, const Job& job);

    Preparation();

    /// An edge vector for each subject. Computed once for a sample, then shared.
    std::shared_ptr<const Matrix> edges(const Sample& sample, const Job& job) const;

    /// The person's own matrix without the training mean taken off, so that the modules which everyone shares remain.
    Matrix uncentred(const Observation& observation) const;

    /// See Model::lacks.
    Texts lacks(const Observation& observation) const;

    const Matrix& meanConnectivity() const { return mean_; }
    float scale() const { return scale_; }

    /// Distinct for each preparation in the process, for keys of Sample::derived.
    const std::string& key() const { return key_; }

    void fields(auto& field) {
        field("options", options_);
        field("mean", mean_);
        field("whitening", whitening_);
        field("meanLogarithm", meanEdges_);
        field("combat", combat_);
        field("regression", regression_);
        field("centre", centre_);
        field("scale", scale_);
    }

private:
    Preparation(const InputSettings& options, Matrix mean);
    static PreparedTraining fitOne(const TrainingSet& training, const InputSettings& options, const Job& job);

    void fitWhitening(std::span<const Observation> training);
    void fitScaling(const Matrix& edges);
    Matrix withChosenSigns(const Matrix& connectivity) const;
    Matrix project(const Scan& filled) const;
    /// Logarithms and roots still have their gaps.
    Matrix projectAll(std::span<const Observation> observations, const Job& job) const;
    void fillAndChooseSigns(Matrix& edges) const;
    void applyScaling(Matrix& edges) const;

    std::string key_;
    InputSettings options_;
    Matrix mean_;
    Matrix whitening_;
    Matrix meanEdges_;  ///< One row of edges, which fills the gaps of logarithms and roots.
    std::optional<Combat> combat_;
    std::optional<CovariateRegression> regression_;
    Matrix centre_;
    float scale_ = 1;
};

}  // namespace cohortex
