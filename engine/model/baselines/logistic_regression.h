#pragma once

#include "engine/model/inner_folds.h"
#include "engine/model/method.h"

namespace cohortex {

/// Multinomial L2 logistic regression: logits = features weights^T + intercepts. For a score it is a ridge regression,
/// whose one logit is the standardised prediction.
struct LogisticRegression {
    Matrix weights;     ///< Groups x features.
    Matrix intercepts;  ///< One row.

    Matrix logits(const Matrix& features) const;

    void fields(auto& field) {
        field("weights", weights);
        field("intercepts", intercepts);
    }
};

struct LogisticFit {
    /// Its features are a person's dot products with the training subjects.
    LogisticRegression onProducts;
    Matrix trainingLogits;
    Matrix heldOutLogits;  ///< Of each training subject while its fold was held out; empty if none was.

    LogisticRegression onFeatures(const Matrix& trainingFeatures) const;
};

/// All training subjects' features as they are while a fold is held out.
using FoldFeatures = std::function<const Matrix&(const Split& fold)>;

/// Minimises the sum of the subjects' losses plus regularisation * q * |weights|^2 / 2, where q is the mean squared
/// length of the features' rows. A regularisation of 0 is chosen by the loss on the held-out folds.
LogisticFit fitLogistic(const Matrix& features, const TrainingSet& training, double regularisation,
                        const FitContext& context, const FoldFeatures& foldFeatures = {});

/// The same from the dot products of the subjects' features alone.
LogisticFit fitLogisticOnProducts(const Matrix& products, const TrainingSet& training, double regularisation,
                                  const FitContext& context);

/// Softmax of each row.
Matrix probabilitiesOf(const Matrix& logits);

/// Subjects x groups: how far the log odds of each group exceed those of its `usual` chance. So the larger group is not
/// named for everyone.
Matrix oddsAbove(const Matrix& chances, const Matrix& usual);

}  // namespace cohortex
