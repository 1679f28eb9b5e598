#include "engine/model/baselines/linear_model.h"

#include "engine/cohort/connectivity.h"
#include "engine/model/baselines/logistic_regression.h"
#include "engine/model/input/preparation.h"
#include "engine/model/similarity_model.h"

namespace cohortex {
namespace {

/// One regression, on prepared edges or else on covariates.
struct LinearPart {
    PreparationPtr preparation;
    std::optional<DesignMatrix> coding;
    LogisticRegression regression;

    Matrix logits(const Sample& sample, const Job& job) const {
        return regression.logits(preparation ? *preparation->edges(sample, job) : coding->encode(sample.observations));
    }

    Record record() const {
        Record record{{{"weights", regression.weights}, {"intercepts", regression.intercepts}}};
        record.fields[preparation ? "preparation" : "coding"] =
            std::vector{preparation ? preparation->record() : coding->record()};
        return record;
    }

    static LinearPart restore(const Record& record) {
        LinearPart part{.regression = {record.get<Matrix>("weights"), record.get<Matrix>("intercepts")}};
        if (record.fields.contains("coding")) {
            part.coding.emplace(record.child("coding"));
        } else {
            part.preparation = std::make_shared<Preparation>(record.child("preparation"));
        }
        return part;
    }
};

Matrix logOdds(const Matrix& chances) {
    return chances.array().max(1e-30F).log() - (1 - chances.array()).max(1e-7F).log();
}

class LinearModel final : public SimilarityModel {
public:
    LinearModel(const TrainingSet& training, std::vector<LinearPart> parts, const Matrix& trainingLogits)
        : SimilarityModel(training, probabilitiesOf(trainingLogits), {Matrix::Ones(1, training.groupCount)},
                          Rule::Vote),
          parts_(std::move(parts)), mean_(meanConnectivity(training.sample.observations)) {}

    explicit LinearModel(const Record& record) : SimilarityModel(record), mean_(record.get<Matrix>("mean")) {
        for (const Record& part : record.get<std::vector<Record>>("parts")) {
            parts_.push_back(LinearPart::restore(part));
        }
    }

    Matrix regionEmbedding(const Observation& observation) const override {
        return filledScan(*observation.scan, mean_).connectivity;
    }

    Texts lacks(const Covariates& covariates) const override {
        const LinearPart& part = parts_.at(0);
        return part.preparation ? part.preparation->lacks(covariates) : part.coding->lacks(covariates);
    }

    Record record() const override {
        Record record = similarityRecord();
        std::vector<Record> parts;
        std::ranges::transform(parts_, std::back_inserter(parts), &LinearPart::record);
        record.fields.insert({{"parts", parts}, {"mean", mean_}});
        return record;
    }

private:
    Matrix embed(const Sample& sample, const Job& job) const override {
        Matrix sum = Matrix::Zero(sample.size(), known().values.cols());
        for (const LinearPart& part : parts_) {
            sum += part.logits(sample, job);
        }
        return probabilitiesOf(sum / static_cast<float>(parts_.size()));
    }

    /// Measured from the groups' shares of the training set, so that the larger group is not named for everyone.
    Matrix evidence(const Embeddings& embeddings) const override {
        return logOdds(embeddings.values).rowwise() - logOdds(known().values.colwise().mean()).row(0);
    }

    std::vector<LinearPart> parts_;
    Matrix mean_;
};

/// Fits the parts one by one and averages their logits.
class LinearFitter {
public:
    LinearFitter(const TrainingSet& training, const Settings& settings, const FitContext& context)
        : training_(training), context_(context), regularisation_(regularisationOf(settings)),
          logitSum_(Matrix::Zero(training.size(), training.groupCount)), heldOutSum_(logitSum_) {}

    void add(LinearPart part, const Matrix& features) {
        LogisticFit fit = fitLogistic(features, training_, regularisation_, context_);
        logitSum_ += fit.regression.logits(features);
        validated_ = fit.heldOutLogits.size() > 0;
        if (validated_) {
            heldOutSum_ += fit.heldOutLogits;
        }
        part.regression = std::move(fit.regression);
        parts_.push_back(std::move(part));
    }

    Fit finish() const {
        const auto count = static_cast<float>(parts_.size());
        Fit fit{std::make_shared<LinearModel>(training_, parts_, logitSum_ / count)};
        if (validated_) {
            fit.summary.validationAuc = evidenceAuc(probabilitiesOf(heldOutSum_ / count), training_.groups);
        }
        return fit;
    }

private:
    const TrainingSet& training_;
    const FitContext& context_;
    double regularisation_;
    std::vector<LinearPart> parts_;
    Matrix logitSum_;
    Matrix heldOutSum_;
    bool validated_ = false;
};

}  // namespace

Fit fitLinear(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    LinearFitter fitter(training, settings, context);
    for (const auto& prepared : Preparation::fit(training, InputSettings(settings), context.job)) {
        fitter.add({prepared->preparation}, prepared->edges);
    }
    return fitter.finish();
}

Fit fitCovariates(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    const DesignMatrix coding(training.sample.observations, DesignMatrix::Sites::Coded);
    LinearFitter fitter(training, settings, context);
    fitter.add({.coding = coding}, coding.encode(training.sample.observations));
    return fitter.finish();
}

ModelPtr restoreLinear(const Record& record) {
    return std::make_shared<LinearModel>(record);
}

}  // namespace cohortex
