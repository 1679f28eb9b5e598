#include "engine/model/baselines/linear_part.h"

#include "engine/core/distributions.h"
#include "engine/model/input/preparation.h"
#include "engine/model/input/scan_products.h"

namespace cohortex {
namespace {

/// If the scans differ by less than this share of their squared lengths, rounding has swallowed the differences.
constexpr float kLeastVariationInProducts = 1e-3F;

class WeightedPart final : public LinearPart {
public:
    WeightedPart() = default;
    WeightedPart(PreparationPtr preparation, std::optional<CovariateCoding> coding, LogisticRegression regression)
        : preparation_(std::move(preparation)), coding_(std::move(coding)), regression_(std::move(regression)) {}

    Matrix logits(const Sample& sample, const Job& job) const override {
        return coding_ ? regression_.logits(coding_->encode(sample.observations))
                       : regression_.logits(*preparation_->edges(sample, job));
    }

    Texts lacks(const Observation& observation) const override {
        return coding_ ? coding_->lacks(observation) : preparation_->lacks(observation);
    }

    Record record() const override { return toRecord(*this); }

    void fields(auto& field) {
        regression_.fields(field);
        field("coding", coding_);
        field("preparation", preparation_);
    }
    void checkStored() const { requireMatch(coding_ || preparation_); }

private:
    PreparationPtr preparation_;
    std::optional<CovariateCoding> coding_;
    LogisticRegression regression_;
};

/// Turns products with the training subjects into those that edges less the training mean would give.
void centreProducts(Matrix& products, const RowVector& trainingMeans) {
    for (auto row : products.rowwise()) {
        row -= trainingMeans;
        row.array() -= row.mean();
    }
}

/// Scores the cohort's own scans by their products, whatever the number of regions. Weights on the edges are made only
/// for another scan, or for saving.
class ProductPart final : public LinearPart {
public:
    ProductPart(TrainingSet training, const InputSettings& options, ScanProducts::WithTraining products,
                RowVector trainingMeans, LogisticFit fit)
        : training_(std::move(training)), options_(options), products_(std::move(products)),
          trainingMeans_(std::move(trainingMeans)), fit_(std::move(fit)) {
        training_.sample = {training_.sample.observations};  // The split's prepared scans are to go with the split.
    }

    Matrix logits(const Sample& sample, const Job& job) const override {
        auto products = products_(sample.observations);
        if (!products) {
            return weighted(job)->logits(sample, job);
        }
        if (options_.centred) {
            centreProducts(*products, trainingMeans_);
        }
        return fit_.onProducts.logits(*products);
    }

    Texts lacks(const Observation& /*observation*/) const override { return {}; }
    Record record() const override { return weighted({})->record(); }

private:
    LinearPartPtr weighted(const Job& job) const {
        return lazy_.get("weighted", [&] {
            TrainingSet training = training_;
            training.sample = {training.sample.observations};
            const auto prepared = Preparation::fit(training, options_, job).front();
            LogisticRegression regression = fit_.onFeatures(prepared->edges);
            regression.weights /= prepared->preparation->scale() * prepared->preparation->scale();
            return WeightedPart(prepared->preparation, std::nullopt, std::move(regression));
        });
    }

    TrainingSet training_;
    InputSettings options_;
    ScanProducts::WithTraining products_;
    RowVector trainingMeans_;
    LogisticFit fit_;
    mutable Memo lazy_;
};

std::optional<FittedPart> fitOnSharedProducts(const TrainingSet& training, const InputSettings& options,
                                              double regularisation, const FitContext& context) {
    const std::vector<Observation>& observations = training.sample.observations;
    auto shared = training.products ? training.products->with(observations, options, context.job) : std::nullopt;
    auto products = shared ? (*shared)(observations) : std::nullopt;
    if (!shared || !products) {
        return std::nullopt;
    }
    const float squaredLengths = products->trace();
    RowVector means = products->rowwise().mean().transpose();
    if (options.centred) {
        centreProducts(*products, means);
    }
    if (products->trace() <= kLeastVariationInProducts * squaredLengths) {
        return std::nullopt;
    }
    LogisticFit fit = fitLogisticOnProducts(*products, training, regularisation, context);
    return FittedPart{std::make_shared<ProductPart>(training, options, std::move(*shared), std::move(means), fit), fit};
}

}  // namespace

FittedPart fitOnEdges(const TrainingSet& training, const InputSettings& options, double regularisation,
                      const FitContext& context) {
    if (auto fitted = fitOnSharedProducts(training, options, regularisation, context)) {
        return std::move(*fitted);
    }
    const auto prepared = Preparation::fit(training, options, context.job).front();
    // The training sample keeps what is prepared for it.
    const FoldFeatures foldEdges = [&](const Split& fold) -> const Matrix& {
        return Preparation::fitForFold(training, options, fold, context.job)->edges;
    };
    const LogisticFit fit =
        fitLogistic(prepared->edges, training, regularisation, context, options.adjusts() ? foldEdges : FoldFeatures());
    return {std::make_shared<WeightedPart>(prepared->preparation, std::nullopt, fit.onFeatures(prepared->edges)), fit};
}

FittedPart fitOnCovariates(const TrainingSet& training, double regularisation, const FitContext& context) {
    const CovariateCoding coding(training.sample.observations, training.units, CovariateCoding::Sites::Coded);
    const Matrix features = coding.encode(training.sample.observations);
    const LogisticFit fit = fitLogistic(features, training, regularisation, context);
    return {std::make_shared<WeightedPart>(nullptr, coding, fit.onFeatures(features)), fit};
}

FittedPart fitOnSelectedEdges(const TrainingSet& training, const InputSettings& options, const Job& job) {
    constexpr double kSelectionP = 0.01;
    const auto prepared = Preparation::fit(training, options, job).front();
    const Matrix& edges = prepared->edges;
    const RowVector mean = product(Matrix::Constant(1, edges.rows(), 1.0F / static_cast<float>(edges.rows())), edges);
    RowVector squares = RowVector::Zero(edges.cols());
    for (const auto subject : edges.rowwise()) {
        squares += (subject - mean).cwiseAbs2();
    }
    const double freedom = std::max(training.size() - 2, 1);
    const double t = studentQuantile(1 - kSelectionP / 2, freedom);
    const auto leastSquaredProduct = static_cast<float>(t * t / (t * t + freedom) * training.scores.squaredNorm());
    const Matrix products = product(training.scores, edges);
    const Matrix signs = (products.array().square() > leastSquaredProduct * squares.array() && squares.array() > 0)
                             .select(products.array().sign(), 0);

    const Matrix sums = rowProducts(edges, signs);
    const Matrix centred = sums.array() - sums.mean();
    const float slope = centred.col(0).dot(training.scores) / std::max(centred.squaredNorm(), 1e-20F);
    LogisticRegression line{slope * signs, Matrix::Constant(1, 1, -slope * sums.mean())};
    return {std::make_shared<WeightedPart>(prepared->preparation, std::nullopt, std::move(line)),
            {.trainingLogits = slope * centred}};
}

LinearPartPtr restoreLinearPart(const Record& record) {
    return std::make_shared<WeightedPart>(fromRecord<WeightedPart>(record));
}

}  // namespace cohortex
