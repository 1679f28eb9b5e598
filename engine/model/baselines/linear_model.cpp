#include "engine/model/baselines/linear_model.h"

#include "engine/cohort/connectivity.h"
#include "engine/model/baselines/linear_part.h"
#include "engine/model/similarity_model.h"

namespace cohortex {
namespace {

Matrix embeddingsOf(const Matrix& logits, bool continuous) {
    return continuous ? logits : probabilitiesOf(logits);
}

class LinearModel final : public SimilarityModel {
public:
    LinearModel(const TrainingSet& training, std::vector<LinearPartPtr> parts, const Matrix& trainingLogits)
        : SimilarityModel(training, embeddingsOf(trainingLogits, training.hasContinuousTarget()),
                          {training.hasContinuousTarget() ? Matrix() : Matrix::Ones(1, training.groupCount)},
                          Rule::Vote),
          parts_(std::move(parts)),
          makeMean_([scans = training.sample.observations] { return meanConnectivity(scans); }) {
        averageKnown();
    }

    explicit LinearModel(const Record& record)
        : SimilarityModel(record), parts_(convertAll(record.get<Records>("parts"), restoreLinearPart)),
          makeMean_([stored = record.get<Matrix>("mean")] { return stored; }) {
        averageKnown();
    }

    Matrix regionEmbedding(const Observation& observation) const override {
        return filledScan(*observation.scan, *mean()).connectivity;
    }

    Texts lacks(const Observation& observation) const override { return parts_.at(0)->lacks(observation); }

    Record record() const override {
        Record record = toRecord<SimilarityModel>(*this);
        record.fields.insert({{"parts", convertAll(parts_, &LinearPart::record)}, {"mean", *mean()}});
        return record;
    }

private:
    std::shared_ptr<const Matrix> mean() const { return lazy_.get("mean", makeMean_); }

    Matrix embed(const Sample& sample, const Job& job) const override {
        Matrix sum = Matrix::Zero(sample.size(), known().values.cols());
        for (const LinearPartPtr& part : parts_) {
            sum += part->logits(sample, job);
        }
        sum /= static_cast<float>(parts_.size());
        return embeddingsOf(sum, hasContinuousTarget());
    }

    Matrix evidence(const Embeddings& embeddings) const override {
        return oddsAbove(embeddings.values, known().values);
    }

    std::vector<LinearPartPtr> parts_;
    std::function<Matrix()> makeMean_;  ///< A study never asks for the mean, which would cost more than the fit.
    mutable Memo lazy_;
};

Fit averageOf(const std::vector<FittedPart>& parts, const TrainingSet& training) {
    const auto meanLogits = [&](Matrix LogisticFit::* logits) -> Matrix {
        Matrix sum = parts.front().fit.*logits;
        for (const FittedPart& later : std::span(parts).subspan(1)) {
            sum += later.fit.*logits;
        }
        return sum / static_cast<float>(parts.size());
    };
    const auto model = std::make_shared<LinearModel>(training, convertAll(parts, &FittedPart::part),
                                                     meanLogits(&LogisticFit::trainingLogits));
    Fit fit{model};
    if (const Matrix logits = meanLogits(&LogisticFit::heldOutLogits); logits.size() > 0) {
        const Matrix heldOut = embeddingsOf(logits, training.hasContinuousTarget());
        fit.summary.validationMetric = validationMetric(heldOut, training, indicesBelow(training.size()));
        fit.heldOut = model->groupScores({heldOut});
    }
    return fit;
}

}  // namespace

Fit fitLinear(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    const auto fitKind = [&](const InputSettings& options) {
        return fitOnEdges(training, options, regularisationOf(settings), context);
    };
    return averageOf(convertAll(InputSettings(settings).kinds(training.values), fitKind), training);
}

Fit fitCovariates(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    return averageOf({fitOnCovariates(training, regularisationOf(settings), context)}, training);
}

Fit fitCpm(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    const auto fitKind = [&](const InputSettings& options) {
        return fitOnSelectedEdges(training, options, context.job);
    };
    return averageOf(convertAll(InputSettings(settings).kinds(training.values), fitKind), training);
}

ModelPtr restoreLinear(const Record& record) {
    return std::make_shared<LinearModel>(record);
}

}  // namespace cohortex
