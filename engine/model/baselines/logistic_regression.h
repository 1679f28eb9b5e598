#pragma once

#include "engine/model/inner_folds.h"
#include "engine/model/method.h"

namespace cohortex {

/// Multinomial L2 logistic regression: logits = features weights^T + intercepts.
struct LogisticRegression {
    Matrix weights;     ///< Groups x features.
    Matrix intercepts;  ///< One row.

    Matrix logits(const Matrix& features) const;
};

struct LogisticFit {
    LogisticRegression regression;
    Matrix heldOutLogits;  ///< Of each training subject while its fold was held out; empty if none could be.
};

/// Minimises the sum of the subjects' losses plus regularisation * q * |weights|^2 / 2, where q is the mean squared
/// length of the features' rows. A regularisation of 0 is chosen by the loss on the held-out folds.
LogisticFit fitLogistic(const Matrix& features, const TrainingSet& training, double regularisation,
                        const FitContext& context);

/// Softmax of each row.
Matrix probabilitiesOf(const Matrix& logits);

}  // namespace cohortex
