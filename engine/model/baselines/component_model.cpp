#include "engine/model/baselines/component_model.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/roc.h"
#include "engine/graph/group_graph.h"
#include "engine/model/inner_folds.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/preparation.h"
#include "engine/model/similarity_model.h"

#include <cmath>

namespace cohortex {
namespace {

constexpr int kDimensionStep = 5;
constexpr int kLargestDimensionTried = 60;

/// Choosing the dimension, and the axes of the edge vectors, take time by the square and the cube of the subjects.
constexpr int kMostSubjectsConsulted = 1000;

enum class Components { Principal, Spectral, OfEdges };

/// Components x regions.
Matrix ownComponents(const Matrix& connectivity, Components kind, int dimension) {
    if (kind == Components::Principal) {
        const Matrix centred = connectivity.rowwise() - connectivity.colwise().mean();
        return rowProducts(symmetricSpectrum(columnProducts(centred, centred)).vectors.topRows(dimension), centred);
    }
    Matrix weights = connectivity.cwiseMax(0);
    weights.diagonal().setZero();
    // The first eigenvector only tells the degrees.
    return symmetricSpectrum(-normalisedLaplacian(weights)).vectors.middleRows(1, dimension);
}

/// Rows hold one component after another, so that a smaller dimension is a shorter row.
struct ComponentEmbedder {
    Components kind = Components::Principal;
    int dimension = 0;
    PreparationPtr preparation;
    Matrix axes;  ///< Components x edges, for Components::OfEdges.

    int regions() const { return static_cast<int>(preparation->meanConnectivity().rows()); }
    int componentWidth() const { return kind == Components::OfEdges ? 1 : regions(); }

    Matrix operator()(const Matrix& edges, const Job& job) const {
        if (kind == Components::OfEdges) {
            return rowProducts(edges, axes.topRows(dimension));
        }
        Matrix embeddings(edges.rows(), dimension * regions());
        parallelFor(static_cast<int>(edges.rows()), [&](int subject) {
            job.throwIfCancelled();
            Matrix connectivity(regions(), regions());
            unpackEdges(edges.row(subject), connectivity);
            const Matrix components = ownComponents(connectivity, kind, dimension);
            embeddings.row(subject) = RowVector::Map(components.data(), components.size());
        });
        return embeddings;
    }

    void fields(auto& field) {
        field("kind", kind, Components::OfEdges);
        field("dimension", dimension);
        field("preparation", preparation);
        field("axes", axes);
    }
    void checkStored() const { requireMatch(preparation != nullptr); }
};

class ComponentModel final : public SimilarityModel {
public:
    ComponentModel(const TrainingSet& training, Matrix embeddings, Rule rule, ComponentEmbedder embedder)
        : SimilarityModel(training, std::move(embeddings), {}, rule), embedder_(std::move(embedder)) {}

    explicit ComponentModel(const Record& record)
        : SimilarityModel(record), embedder_(fromRecord<ComponentEmbedder>(record)) {}

    Matrix regionEmbedding(const Observation& observation) const override {
        Matrix connectivity = embedder_.preparation->uncentred(observation);
        if (embedder_.kind == Components::OfEdges) {
            return connectivity;
        }
        return ownComponents(connectivity, embedder_.kind, embedder_.dimension).transpose();
    }

    Texts lacks(const Observation& observation) const override { return embedder_.preparation->lacks(observation); }

    Record record() const override {
        Record record = toRecord<SimilarityModel>(*this);
        record.fields.merge(toRecord(embedder_).fields);
        return record;
    }

private:
    Matrix embed(const Sample& sample, const Job& job) const override {
        return embedder_(*embedder_.preparation->edges(sample, job), job);
    }

    ComponentEmbedder embedder_;
};

std::vector<int> subjectsConsulted(const TrainingSet& training, Random random) {
    std::vector<int> subjects = foldWithEveryone(training).train;
    random.shuffle(subjects);
    subjects.resize(std::min(training.size(), kMostSubjectsConsulted));
    return subjects;
}

Matrix principalAxes(const Matrix& edges, int count) {
    const Matrix centred = edges.rowwise() - edges.colwise().mean();
    Matrix axes = product(symmetricSpectrum(rowProducts(centred, centred)).vectors.topRows(count), centred);
    for (auto axis : axes.rowwise()) {
        axis.normalize();
    }
    return axes;
}

/// The consulted subjects compared with each other; NaN within a unit, so that each is as if held out.
Matrix similarityAcrossUnits(const MatrixView& embeddings, const TrainingSet& training,
                             const std::vector<int>& subjects) {
    const Embeddings consulted{embeddings(subjects, Eigen::all)};
    Matrix similarity = Comparison()(consulted, consulted);
    for (int row = 0; row < similarity.rows(); ++row) {
        for (int column = 0; column < similarity.cols(); ++column) {
            if (training.units[subjects[row]] == training.units[subjects[column]]) {
                similarity(row, column) = std::nanf("");
            }
        }
    }
    return similarity;
}

double trainingPairAuc(const Matrix& similarity, const std::vector<int>& groups) {
    std::vector<float> alike;
    std::vector<float> unlike;
    for (int row = 0; row < similarity.rows(); ++row) {
        for (int column = 0; column < row; ++column) {
            if (!std::isnan(similarity(row, column))) {
                (groups[row] == groups[column] ? alike : unlike).push_back(similarity(row, column));
            }
        }
    }
    return areaUnderRoc(alike, unlike);
}

Fit fitComponents(Components kind, const TrainingSet& training, const Settings& settings, const FitContext& context) {
    const InputSettings input(settings);
    if (input.kinds(ValueKind::Correlations).size() > 1) {
        throw UsageError("The PCA and spectral baselines take one kind of connectivity, not both.");
    }
    const auto prepared = Preparation::fit(training, input, context.job).front();
    const std::vector<int> subjects = subjectsConsulted(training, context.random.derive("consulted"));
    std::vector<int> groups;
    std::ranges::transform(subjects, std::back_inserter(groups), [&](int subject) { return training.groups[subject]; });

    const int asked = dimensionOf(settings);
    const int available =
        (kind == Components::OfEdges ? static_cast<int>(subjects.size()) : training.atlas->size()) - 1;
    const int largest = std::min(asked > 0 ? asked : kLargestDimensionTried, available);
    ComponentEmbedder embedder{kind, largest, prepared->preparation};
    if (kind == Components::OfEdges) {
        embedder.axes = principalAxes(prepared->edges(subjects, Eigen::all), largest);
    }
    const Matrix embeddings = embedder(prepared->edges, context.job);
    const auto leading = [&](int dimension) { return embeddings.leftCols(dimension * embedder.componentWidth()); };

    double bestAuc = 0;
    for (int dimension = kDimensionStep; asked == 0 && dimension <= largest; dimension += kDimensionStep) {
        context.job.throwIfCancelled();
        const double auc = trainingPairAuc(similarityAcrossUnits(leading(dimension), training, subjects), groups);
        if (auc > bestAuc) {
            bestAuc = auc;
            embedder.dimension = dimension;
        }
    }
    const Rule rule = ruleOf(settings);
    const Matrix similarity = similarityAcrossUnits(leading(embedder.dimension), training, subjects);
    Fit fit{std::make_shared<ComponentModel>(training, leading(embedder.dimension), rule, embedder)};
    // An adjustment has seen everyone, so then only a fit on an inner fold can validate.
    if (!input.adjusts()) {
        fit.summary.validationMetric =
            evidenceAuc(groupEvidence(similarity, groups, training.groupCount, rule), groups);
    }
    return fit;
}

}  // namespace

Fit fitPca(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    return fitComponents(Components::Principal, training, settings, context);
}

Fit fitSpectralEmbedding(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    return fitComponents(Components::Spectral, training, settings, context);
}

Fit fitEdgePca(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    return fitComponents(Components::OfEdges, training, settings, context);
}

ModelPtr restoreComponents(const Record& record) {
    return std::make_shared<ComponentModel>(record);
}

}  // namespace cohortex
