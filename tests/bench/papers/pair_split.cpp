// A leak, shown on purpose: hs-gcn-paper is tested on pairs of people whom it was trained on. The same is then done
// with the labels shuffled. This split exists nowhere in the product. Takes the words of a cohort; prints the two pair
// AUCs.
#include "engine/cohort/recipe.h"
#include "engine/core/products.h"
#include "engine/core/roc.h"
#include "engine/import/import_cohort.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/preparation.h"
#include "engine/model/method.h"
#include "engine/model/network/learner.h"
#include "engine/model/network_graph.h"
#include "tests/support/recipes.h"

#include <numeric>

using namespace cohortex;

namespace {

constexpr int kSteps = 800;
constexpr double kTrainingShare = 0.6;

struct Pair {
    int row;
    int column;
    float sign;  ///< 1 for the same group, else -1.
};

std::vector<Pair> shuffledPairs(const std::vector<int>& groups, Random random) {
    std::vector<Pair> pairs;
    for (int row = 0; row < std::ssize(groups); ++row) {
        for (int column = 0; column < row; ++column) {
            pairs.push_back({row, column, groups[row] == groups[column] ? 1.0F : -1.0F});
        }
    }
    random.shuffle(pairs);
    return pairs;
}

double pairAuc(const Matrix& scores, std::span<const Pair> pairs) {
    std::vector<float> alike;
    std::vector<float> unlike;
    for (const Pair& pair : pairs) {
        (pair.sign > 0 ? alike : unlike).push_back(scores(pair.row, pair.column));
    }
    return areaUnderRoc(alike, unlike);
}

double leakedPairAuc(const TrainingSet& everyone) {
    const Random random(1);
    const Settings settings = findMethod("hs-gcn-paper").resolve({});
    const auto prepared = Preparation::fit(everyone, InputSettings(settings), {}).front();
    const GroupGraph graph = networkGraph(prepared->preparation->meanConnectivity(), *everyone.atlas,
                                          GraphSettings(settings, everyone.atlas->size()), random);
    const auto architecture = Architecture::of(LayerSettings(settings), everyone.atlas->size(), everyone.groupCount);
    const ChebyshevFilter filter(scaledLaplacian(graph.adjacency()), architecture.order);
    const auto encoder = layeredEncoder(architecture, filter, {});
    PairScorer scorer(architecture);
    Optimiser optimiser(architecture, static_cast<float>(settings.real("learning-rate")), false);
    Weights weights = Weights::starting(architecture, false, random.derive("start"));
    Weights gradient(architecture);

    const std::vector<int> subjects = foldWithEveryone(everyone).train;
    const Batch batch{prepared->edges, subjects};
    const std::vector<Pair> pairs = shuffledPairs(everyone.groups, random.derive("pairs"));
    const auto trained = std::span(pairs).first(static_cast<std::size_t>(kTrainingShare * std::ssize(pairs)));
    Matrix scores;
    for (int step = 0; step < kSteps; ++step) {
        const MatrixView embeddings = encoder->forward(weights, batch);
        MutableMatrixView derivatives = scorer.forward(weights, embeddings, {});
        scores = derivatives;
        derivatives.setZero();
        for (const auto& [row, column, sign] : trained) {
            derivatives(row, column) = sign * scores(row, column) < 1 ? -sign / static_cast<float>(trained.size()) : 0;
        }
        mirrorLowerTriangle(derivatives);
        encoder->backward(weights, batch, scorer.backward(weights, embeddings, {}, gradient), gradient);
        optimiser.step(weights, gradient);
    }
    return pairAuc(scores, std::span(pairs).subspan(trained.size()));
}

}  // namespace

int main(int argc, char** argv) try {
    const Cohort cohort = importCohort(test::recipeOf({argv + 1, argv + argc}), {});
    std::vector<int> subjects(cohort.size());
    std::iota(subjects.begin(), subjects.end(), 0);
    TrainingSet everyone = makeTrainingSet(cohort, subjects);
    const double trueLabels = leakedPairAuc(everyone);
    Random(2).shuffle(everyone.groups);
    fmt::print("{} {}\n", trueLabels, leakedPairAuc(everyone));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
