#include "engine/model/network/network_model.h"

#include "engine/cohort/connectivity.h"
#include "engine/core/limits.h"
#include "engine/model/baselines/logistic_regression.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/preparation.h"
#include "engine/model/network/ensemble_training.h"
#include "engine/model/network/folded_layer.h"
#include "engine/model/network/layer_pass.h"
#include "engine/model/network_graph.h"
#include "engine/model/similarity_model.h"

#include <cmath>
#include <functional>
#include <set>

namespace cohortex {
namespace {

/// Enough pairs to tell how widely a member's scores spread.
constexpr Eigen::Index kSubjectsForSpread = 256;

constexpr double kBoundaryRegularisation = 0.5;

struct NetworkParts {
    Settings settings;
    int groupCount = 0;
    Matrix laplacian;
    std::vector<PreparationPtr> preparations;
    std::vector<TrainedMember> members;

    /// From the evidence to the chance of each of three or more groups; else it has no weights. A dot product alone
    /// never names a group that lies between two others.
    LogisticRegression boundaries;
    Matrix groupShares;
    float scoreGain = 0;          ///< From the members' mean embedding to a standardised score.
    std::optional<int> tiedRank;  ///< Architecture::rank, if the members' weights are tied.

    void fields(auto& field) {
        field("settings", settings);
        field("groupCount", groupCount);
        field("laplacian", laplacian);
        field("preparations", preparations);
        field("members", members);
        field("boundaries", boundaries.weights);
        field("boundaryIntercepts", boundaries.intercepts);
        field("groupShares", groupShares);
        field("scoreGain", scoreGain);
        field("tiedRank", tiedRank);
    }

    void checkStored() const {
        checkIndices(convertAll(members, &TrainedMember::input), std::ssize(preparations));
        for (const TrainedMember& member : members) {
            requireMatch(member.network.weights.tensors.size() ==
                         Weights::kFirstLayer + 2 * LayerSettings(settings).layers);
        }
        if (!tiedRank) {
            return;
        }
        const auto shapeOf = [](const Matrix& tensor) { return std::pair(tensor.rows(), tensor.cols()); };
        const Architecture shape = architecture();
        requireMatch(shape.folds() && shape.rank >= 0 && shape.rank <= shape.regions &&
                     (shape.rank == 0 || shape.features == shape.regions));
        const Weights blank(shape);
        for (const TrainedMember& member : members) {
            const Weights& weights = member.network.weights;
            requireMatch(std::ranges::equal(weights.tensors, blank.tensors, {}, shapeOf, shapeOf) &&
                         shapeOf(weights.basis.value_or(Matrix())) == shapeOf(blank.basis.value_or(Matrix())));
        }
    }

    Architecture architecture() const {
        Architecture shape = Architecture::of(LayerSettings(settings), static_cast<int>(laplacian.rows()), groupCount);
        if (shape.pooled() && !members.empty()) {
            shape.pooledColumns = static_cast<int>(members.front().network.weights.readout().rows());
        }
        shape.tied = tiedRank.has_value();
        shape.rank = tiedRank.value_or(0);
        return shape;
    }
};

class NetworkModel final : public SimilarityModel {
public:
    NetworkModel(const TrainingSet& training, Matrix embeddings, Comparison comparison, NetworkParts parts)
        : SimilarityModel(training, std::move(embeddings), std::move(comparison), ruleOf(parts.settings)),
          parts_(std::move(parts)) {}

    explicit NetworkModel(const Record& record)
        : SimilarityModel(record), parts_(fromRecord<NetworkParts>(record.child("network"))) {}

    /// The members' mean, in which much of what each picked up by chance cancels.
    Matrix regionEmbedding(const Observation& observation) const override {
        LayerPass pass(architecture_, filter_);
        Matrix sum = Matrix::Zero(architecture_.regions, architecture_.features);
        for (const TrainedMember& member : parts_.members) {
            const Weights& own = member.network.weights;
            const Weights weights = architecture_.tied ? own.untied(architecture_) : own;
            Matrix signal = parts_.preparations[member.input]->uncentred(observation);
            for (int layer = 0; layer < architecture_.layers; ++layer) {
                Matrix output(architecture_.regions, architecture_.features);
                pass.forward(weights, layer, signal, std::span(output.data(), output.size()));
                signal = std::move(output);
            }
            sum += signal;
        }
        return sum / static_cast<float>(parts_.members.size());
    }

    Texts lacks(const Observation& observation) const override {
        // A small site may be missing from one member's fold.
        const auto each =
            convertAll(parts_.preparations, [&](const PreparationPtr& one) { return one->lacks(observation); });
        Texts lacking = std::ranges::min(each, {}, &Texts::size);

        if (const std::set sites(known().sites.begin(), known().sites.end());
            architecture_.siteInput && sites.size() > 1 &&
            (observation.site().empty() || !sites.contains(observation.site()))) {
            lacking.push_back(oneOf("site", {sites.upper_bound(""), sites.end()}));
        }
        return lacking;
    }

    /// From TrainedEnsemble::heldOutEvidence to the units of this model's own scores.
    Matrix heldOutScores(const Matrix& evidence) const {
        return hasContinuousTarget() ? groupScores({parts_.scoreGain * evidence})
                                     : withBoundaries(evidence * knownSpread());
    }

    Record record() const override {
        Record record = toRecord<SimilarityModel>(*this);
        record.fields["network"] = std::vector{toRecord(parts_)};
        return record;
    }

private:
    Matrix embed(const Sample& sample, const Job& job) const override {
        const int size = architecture_.embeddingSize();
        const auto encoder = architecture_.folds() ? nullptr : layeredEncoder(architecture_, filter_, job);
        Matrix embeddings(sample.size(), size * parts_.members.size());
        for (int team = 0; team < std::ssize(teams_); ++team) {
            const auto edges = parts_.preparations[parts_.members[teams_[team].front()].input]->edges(sample, job);
            const Matrix folded =
                encoder ? Matrix() : foldedEmbeddings({*edges, indicesBelow(sample.size())}, onEdges_[team]);
            for (int place = 0; const int index : teams_[team]) {
                const TrainedNetwork& network = parts_.members[index].network;
                auto own = embeddings.middleCols(index * size, size);
                own = encoder ? embedAll(*encoder, network.weights, *edges) : folded.middleCols(size * place, size);
                if (network.shift.size() > 0) {
                    own.rowwise() += network.shift.row(0);
                }
                ++place;
            }
        }
        return hasContinuousTarget() ? Matrix(parts_.scoreGain * embeddings.rowwise().mean()) : embeddings;
    }

    Matrix evidence(const Embeddings& embeddings) const override {
        return withBoundaries(SimilarityModel::evidence(embeddings));
    }

    Matrix withBoundaries(Matrix byRule) const {
        if (parts_.boundaries.weights.size() == 0) {
            return byRule;
        }
        return oddsAbove(probabilitiesOf(parts_.boundaries.logits(byRule / knownSpread())), parts_.groupShares);
    }

    /// Their pooled columns x edges.
    Matrix foldMembers(const std::vector<int>& members) const {
        const int columns = architecture_.pooledColumns;
        Matrix onEdges(std::ssize(members) * columns, edgeVectorSize(architecture_.regions));
        for (int place = 0; const int member : members) {
            const Weights& weights = parts_.members[member].network.weights;
            auto own = onEdges.middleRows(columns * place++, columns);
            if (architecture_.tied) {
                FoldedLayer(architecture_, filter_).fold(weights, own);
            } else {
                foldUntied(architecture_, filter_, weights, own);
            }
        }
        return onEdges;
    }

    NetworkParts parts_;
    Architecture architecture_ = parts_.architecture();
    ChebyshevFilter filter_{parts_.laplacian, architecture_.order};
    std::vector<std::vector<int>> teams_ = membersByInput(parts_.members);
    std::vector<Matrix> onEdges_ = architecture_.folds()
                                       ? convertAll(teams_, std::bind_front(&NetworkModel::foldMembers, this))
                                       : std::vector<Matrix>();
};

float scoreSpread(const Comparison& comparison, const Matrix& embeddings) {
    const Eigen::Index stride = (embeddings.rows() + kSubjectsForSpread - 1) / kSubjectsForSpread;
    const Embeddings some{embeddings(Eigen::seq(0, embeddings.rows() - 1, stride), Eigen::all)};
    const Matrix scores = Comparison{comparison.weights}(some, some);
    return std::max(std::sqrt((scores.array() - scores.mean()).square().mean()), 1e-20F);
}

/// Side by side, the members' embeddings give the mean of their scores, each scaled to unit deviation, in one product.
std::shared_ptr<const NetworkModel> joinMembers(const TrainingSet& training, NetworkParts parts) {
    const Architecture architecture = parts.architecture();
    const int size = architecture.embeddingSize();
    const int count = static_cast<int>(parts.members.size());
    Matrix embeddings(training.size(), size * count);
    Comparison joined{Matrix(1, size * count)};
    for (int index = 0; index < count; ++index) {
        TrainedMember& member = parts.members[index];
        const Comparison own = networkComparison(architecture, member.network.weights);
        const float share = 1 / (scoreSpread(own, member.embeddings) * static_cast<float>(count));
        joined.weights.middleCols(index * size, size) = share * own.weights;
        joined.offset += share * own.offset;
        joined.siteWeight += share * own.siteWeight;
        embeddings.middleCols(index * size, size) = std::exchange(member.embeddings, {});
    }
    if (training.hasContinuousTarget()) {
        embeddings = (parts.scoreGain * embeddings.rowwise().mean()).eval();
        joined = {};
    }
    return std::make_shared<NetworkModel>(training, std::move(embeddings), std::move(joined), std::move(parts));
}

void fitBoundaries(NetworkParts& parts, const TrainedEnsemble& ensemble, const TrainingSet& training,
                   const FitContext& context) {
    const auto judged = [&](const auto& all) {
        return convertAll(ensemble.judged, [&](int subject) { return all[subject]; });
    };
    const TrainingSet heldOut{
        {judged(training.sample.observations)}, judged(training.groups), judged(training.units), training.groupCount};
    const LogisticFit fit =
        fitLogistic(ensemble.heldOutEvidence, heldOut, kBoundaryRegularisation, {context.random, context.job});
    parts.boundaries = fit.onFeatures(ensemble.heldOutEvidence);
    parts.groupShares = probabilitiesOf(fit.trainingLogits).colwise().mean();
}

/// A network that stops early falls short of the scores, and one that has learned noise overshoots on new people.
float scoreGainOf(const TrainedEnsemble& ensemble, const TrainingSet& training) {
    // Above 0, so that people keep their order.
    constexpr float kLeastGain = 0.01F;
    if (ensemble.judged.empty()) {
        return 1;
    }
    const RowVector outputs = ensemble.heldOutEvidence.transpose().array() - ensemble.heldOutEvidence.mean();
    return std::max(outputs.dot(training.scores(ensemble.judged)) / std::max(outputs.squaredNorm(), 1e-20F),
                    kLeastGain);
}

void requireTrainingMemory(const Architecture& architecture, const TrainingSettings& settings, int subjects,
                           int inputs) {
    const int batch = settings.batch;
    const double inStep = batch == 0 ? subjects : std::min(batch, subjects);
    const double layer = static_cast<double>(architecture.regions) * architecture.features;
    const double weights = architecture.layers * (architecture.order + 1) * layer;
    const double outputs = architecture.folds() ? 0 : (architecture.layers + 2) * inStep * layer;
    const double perMember = 6 * weights + outputs + inStep * inStep + 2.0 * subjects * architecture.embeddingSize();
    requireMemory(sizeof(float) * perMember * settings.members * inputs, "Training with these settings");
}

}  // namespace

Fit fitNetwork(const TrainingSet& training, const Settings& settings, const FitContext& context) {
    const std::vector<InputSettings> inputs = InputSettings(settings).kinds(training.values);
    const Matrix mean =
        inputs.front().adjusts()
            ? meanConnectivity(training.sample.observations)
            : Preparation::fit(training, inputs.front(), context.job).front()->preparation->meanConnectivity();
    const GroupGraph graph =
        networkGraph(mean, *training.atlas, GraphSettings(settings, training.atlas->size()), context.random);
    NetworkParts parts{settings, training.groupCount, scaledLaplacian(graph.adjacency())};

    const TrainingSettings learning(settings);
    if (parts.architecture().folds()) {
        parts.tiedRank = parts.architecture().rankToTrain(learning.identityStart);
    }
    const Architecture architecture = parts.architecture();
    if (training.hasContinuousTarget() && !architecture.pooled()) {
        throw UsageError("A network predicts a score from its pooled output. Set score=pooled.");
    }
    requireTrainingMemory(architecture, learning, training.size(), static_cast<int>(inputs.size()));
    const ChebyshevFilter filter(parts.laplacian, architecture.order);
    FitSummary summary{.graphEdges = edgeCount(graph.base), .addedEdges = edgeCount(graph.added)};
    TrainedEnsemble ensemble =
        trainEnsemble({training, learning, architecture, filter, numbered(sitesOf(training.sample)), context.job},
                      inputs, context, summary);
    if (training.groupCount > 2 && !ensemble.judged.empty() && ruleOf(settings) == Rule::GroupMean) {
        fitBoundaries(parts, ensemble, training, context);
    }
    if (training.hasContinuousTarget()) {
        parts.scoreGain = scoreGainOf(ensemble, training);
    }
    parts.preparations = std::move(ensemble.preparations);
    parts.members = std::move(ensemble.members);
    const auto model = joinMembers(training, std::move(parts));
    const bool heldEverybodyOut = std::ssize(ensemble.judged) == training.size() &&
                                  (training.hasContinuousTarget() || ruleOf(settings) == Rule::GroupMean);
    return {model, std::move(summary), heldEverybodyOut ? model->heldOutScores(ensemble.heldOutEvidence) : Matrix()};
}

ModelPtr restoreNetwork(const Record& record) {
    return std::make_shared<NetworkModel>(record);
}

}  // namespace cohortex
