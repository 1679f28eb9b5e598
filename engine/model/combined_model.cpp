#include "engine/model/combined_model.h"

#include "engine/model/classification.h"
#include "engine/model/comparison.h"
#include "engine/model/inner_folds.h"
#include "engine/model/measure_weights.h"

namespace cohortex {
namespace {

constexpr const char* kMeasuresField = "measures";

/// The combined scores are neutral + the sum of weight * (a measure's scores - neutral).
struct Combination {
    std::vector<double> weights;
    std::vector<int> regions;         ///< Of each measure.
    std::optional<ScoreScale> scale;  ///< Of a continuous target.

    Matrix fromNeutral(Matrix scores, float sign = -1) const {
        if (scale) {
            scores.col(0).array() -= sign * static_cast<float>(scale->mean);
            scores.col(1).array() += sign * static_cast<float>(scale->mean);
        }
        return scores;
    }

    Matrix operator()(const std::vector<Matrix>& scores) const {
        Matrix sum = Matrix::Zero(scores.front().rows(), scores.front().cols());
        for (std::size_t measure = 0; measure < scores.size(); ++measure) {
            sum += static_cast<float>(weights[measure]) * fromNeutral(scores[measure]);
        }
        return fromNeutral(sum, 1);
    }

    void fields(auto& field) {
        field("weights", weights);
        field("regions", regions);
        field("scale", scale);
    }
};

class CombinedModel final : public Model {
public:
    CombinedModel(std::vector<ModelPtr> models, Combination combination)
        : models_(std::move(models)), combination_(std::move(combination)) {
        requireMatch(models_.size() > 1 && combination_.weights.size() == models_.size() &&
                     combination_.regions.size() == models_.size());
    }

    Scores score(const Sample& sample, const Job& job) const override {
        requireMeasures(sample);
        Scores scores{.predicted = std::vector<int>(sample.size())};
        for (int measure = 0; const ModelPtr& model : models_) {
            scores.measures.push_back(model->score(sample.ofMeasure(measure++), job).groups);
            requireMatch(scores.measures.back().cols() == scores.measures.front().cols());
        }
        scores.groups = combination_(scores.measures);
        for (int subject = 0; subject < sample.size(); ++subject) {
            scores.groups.row(subject).maxCoeff(&scores.predicted[subject]);
        }
        // People are alike if the evidence points the same way, or if their predictions are close.
        const std::optional<ScoreScale>& scale = combination_.scale;
        const Comparison comparison{scale ? Matrix() : Matrix::Ones(1, scores.groups.cols())};
        const Matrix places =
            scale ? Matrix(combination_.fromNeutral(scores.groups).col(1) / scale->deviation) : scores.groups;
        scores.among = [comparison, places](const std::vector<int>& rows) {
            const Embeddings some{places(rows, Eigen::all)};
            return comparison(some, some);
        };
        return scores;
    }

    Matrix regionEmbedding(const Observation& observation) const override {
        return models_.front()->regionEmbedding(observation);
    }

    Texts lacks(const Observation& observation) const override { return models_.front()->lacks(observation); }

    Record record() const override {
        Record record = toRecord(combination_);
        record.fields[kMeasuresField] = convertAll(models_, &Model::record);
        return record;
    }

private:
    void requireMeasures(const Sample& sample) const {
        if (sample.otherMeasures.size() + 1 != models_.size()) {
            throw Error("The model combines {} measures, and these people have {}.", models_.size(),
                        sample.otherMeasures.size() + 1);
        }
        for (int measure = 0; const int regions : combination_.regions) {
            for (const Observation& observation : sample.ofMeasure(measure++).observations) {
                if (observation.scan->connectivity.rows() != regions) {
                    throw Error("A scan has {} regions, and the model knows {} in that measure.",
                                observation.scan->connectivity.rows(), regions);
                }
            }
        }
    }

    std::vector<ModelPtr> models_;
    Combination combination_;
};

TrainingSet withSubjects(TrainingSet training, const std::vector<int>& subjects) {
    training.sample = {itemsAt(training.sample.observations, subjects)};
    training.groups = itemsAt(training.groups, subjects);
    training.units = itemsAt(training.units, subjects);
    if (training.hasContinuousTarget()) {
        training.setScores(convertAll(subjects, [&](int subject) {
            return training.scale.mean + training.scale.deviation * training.scores[subject];
        }));
    }
    return training;
}

/// For a fit that held nobody out. If a group is too small for folds, the scores in training must do.
Matrix crossValidate(const MethodFamily& family, const Model& whole, const TrainingSet& training,
                     const Settings& settings, const FitContext& context) {
    const std::vector<Split> folds = innerFolds(training, context.random.derive("folds", 0));
    if (folds.size() == 1) {
        return whole.score(training.sample, context.job).groups;
    }
    Matrix scores(training.size(), training.groupCount);
    for (const Split& fold : folds) {
        const Fit fit = family.fit(withSubjects(training, fold.train), settings, {context.random, context.job});
        scores(fold.test, Eigen::all) =
            fit.model->score({itemsAt(training.sample.observations, fold.test)}, context.job).groups;
    }
    return scores;
}

}  // namespace

Fit fitCombined(const MethodFamily& family, const TrainingSet& training, const Settings& settings,
                const FitContext& context) {
    Combination combination{.scale = training.hasContinuousTarget() ? std::optional(training.scale) : std::nullopt};
    std::vector<Fit> fits;
    for (int measure = 0; measure <= std::ssize(training.otherMeasures); ++measure) {
        const TrainingSet alone = training.ofMeasure(measure);
        Fit& fit = fits.emplace_back(
            family.fit(alone, settings,
                       {context.random, context.job, measure == 0 ? context.onEpoch : nullptr, context.validate}));
        if (fit.heldOut.size() == 0) {
            fit.heldOut = crossValidate(family, *fit.model, alone, settings, context);
        }
        combination.regions.push_back(alone.atlas->size());
    }
    const MeasureWeights weighed =
        weighMeasures(convertAll(fits, [&](const Fit& fit) { return combination.fromNeutral(fit.heldOut); }), training);
    combination.weights = weighed.weights;
    if (combination.scale) {
        // A measure whose inner models predicted next to nothing must not have its final model's predictions blown up.
        constexpr double kMostGain = 2;
        std::ranges::replace_if(combination.weights, [](double weight) { return weight > kMostGain; }, kMostGain);
    }

    Fit combined{.summary = fits.front().summary, .heldOut = combination(convertAll(fits, &Fit::heldOut))};
    combined.summary.measureShares = weighed.shares;
    combined.summary.validationMetric =
        validationMetric(combined.heldOut.rightCols(training.outputCount()), training, indicesBelow(training.size()));
    combined.model = std::make_shared<CombinedModel>(convertAll(fits, &Fit::model), std::move(combination));
    return combined;
}

bool isCombined(const Record& model) {
    return model.fields.contains(kMeasuresField);
}

ModelPtr restoreCombined(const MethodFamily& family, const Record& record) {
    return std::make_shared<CombinedModel>(convertAll(record.get<Records>(kMeasuresField), family.restore),
                                           fromRecord<Combination>(record));
}

}  // namespace cohortex
