#pragma once

#include "engine/model/baselines/logistic_regression.h"
#include "engine/model/typed_settings.h"

namespace cohortex {

/// One regression of a linear model: on one kind of connectivity, or on the covariates.
class LinearPart {
public:
    virtual ~LinearPart() = default;
    virtual Matrix logits(const Sample& sample, const Job& job) const = 0;
    virtual Texts lacks(const Observation& observation) const = 0;
    virtual Record record() const = 0;
};

using LinearPartPtr = std::shared_ptr<const LinearPart>;

struct FittedPart {
    LinearPartPtr part;
    LogisticFit fit;
};

/// `options` are of one kind of connectivity.
FittedPart fitOnEdges(const TrainingSet& training, const InputSettings& options, double regularisation,
                      const FitContext& context);
FittedPart fitOnCovariates(const TrainingSet& training, double regularisation, const FitContext& context);

/// Connectome-based predictive modelling of a score (Shen et al. 2017): a line on the sum of the connections that rise
/// with it, less the sum of those that fall.
FittedPart fitOnSelectedEdges(const TrainingSet& training, const InputSettings& options, const Job& job);

LinearPartPtr restoreLinearPart(const Record& record);

}  // namespace cohortex
