#include "engine/model/network/network_model.h"
#include "engine/model/network/weights.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kTrainingOverhead = 2;
constexpr double kStreamingOperations = 3;  // For each entry of a matrix that the members read from memory together.
constexpr double kStepOperations = 800;     // For each entry of the readout: its filtering and its optimiser.
constexpr double kUsualValidatedSteps = 40;
constexpr double kUsualAimedSteps = 14;
constexpr double kUsualSettledSteps = 600;

double stepOperations(const Architecture& network, double subjects) {
    const double regions = network.regions;
    const double filtering = 4.0 * network.order * regions * regions * network.features;
    if (network.folds()) {
        const int rank = network.rankToTrain(true);
        const double products = rank > 0 ? 10.0 * rank : 6.0 * network.features;
        return network.pooledColumns * regions * regions *
               (products + kStepOperations + kStreamingOperations * subjects);
    }
    const double deeper = 6.0 * network.order * regions * network.features * (regions + network.features);
    return subjects * (filtering + (network.layers - 1) * deeper);
}

}  // namespace

double networkCost(const Settings& settings, const FitSize& size) {
    const TrainingSettings training(settings);
    const double batch = training.batch > 0 ? std::min<double>(training.batch, size.subjects) : size.subjects;
    const double stepsPerEpoch = std::ceil(size.subjects / std::max(batch, 1.0));
    const Architecture architecture = Architecture::of(LayerSettings(settings), size.regions, 2);
    const double validatedSteps = architecture.folds() ? kUsualAimedSteps : kUsualValidatedSteps;
    const double usualSteps = training.stopping == Stopping::Settled ? kUsualSettledSteps : validatedSteps;
    const double steps =
        training.epochs > 0 ? training.epochs * stepsPerEpoch : std::max(usualSteps, 4 * stepsPerEpoch);
    const auto networks =
        static_cast<double>(training.members * InputSettings(settings).kinds(ValueKind::Correlations).size());
    return kTrainingOverhead * networks * steps * stepOperations(architecture, batch);
}

}  // namespace cohortex
