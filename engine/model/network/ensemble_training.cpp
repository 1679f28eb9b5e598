#include "engine/model/network/ensemble_training.h"

#include "engine/model/classification.h"
#include "engine/model/network/stopping.h"

#include <cmath>
#include <numeric>

namespace cohortex {
namespace {

class Ensemble {
public:
    Ensemble(const TrainingSetup& setup, const std::vector<InputSettings>& inputs, const Random& random, bool holdOut)
        : setup_(setup) {
        std::vector<Split> folds;
        const auto count = static_cast<std::size_t>(setup.settings.members);
        while (folds.size() < count) {
            const auto more = holdOut ? innerFolds(setup.training, random.derive("folds", folds.size()))
                                      : std::vector{foldWithEveryone(setup.training)};
            folds.insert(folds.end(), more.begin(), more.end());
        }
        learners_.resize(count * inputs.size());
        state_.members.resize(learners_.size());
        prepared_.resize(learners_.size());
        parallelFor(static_cast<int>(learners_.size()), [&](int member) {
            const Split& fold = folds[member % count];
            prepared_[member] = Preparation::fitForFold(setup.training, inputs[member / count], fold, setup.job);
            learners_[member] =
                std::make_unique<Learner>(setup, prepared_[member]->edges, fold, random.derive("member", member));
        });
        std::vector<PreparationPtr>& distinct = state_.preparations;
        for (std::size_t member = 0; member < learners_.size(); ++member) {
            state_.members[member].input =
                std::ranges::find(distinct, prepared_[member]->preparation) - distinct.begin();
            if (state_.members[member].input == std::ssize(distinct)) {
                distinct.push_back(prepared_[member]->preparation);
            }
        }
    }

    bool validates() const { return !learners_.front()->fold().test.empty(); }
    int stepsPerEpoch() const { return learners_.front()->stepsPerEpoch(); }
    const TrainedEnsemble& state() const { return state_; }

    EpochReport trainEpoch(int epoch) {
        std::vector<double> losses(learners_.size());
        std::vector<Matrix> evidence(learners_.size());
        parallelFor(static_cast<int>(learners_.size()), [&](int member) {
            losses[member] = learners_[member]->trainEpoch();
            if (validates()) {
                snapshot(member);
                evidence[member] = learners_[member]->heldOutEvidence(state_.members[member].network,
                                                                      state_.members[member].embeddings);
            }
        });
        EpochReport report{epoch, std::reduce(losses.begin(), losses.end()) / static_cast<double>(losses.size())};
        if (!std::isfinite(report.loss) ||
            !std::ranges::all_of(evidence, [](const Matrix& each) { return each.allFinite(); })) {
            throw Diverged("Training diverged in epoch {}. Lower the learning rate, or set scaling=centred.", epoch);
        }
        if (validates()) {
            report.validationMetric = pooledMetric(evidence);
        }
        return report;
    }

    void snapshotAll() {
        parallelFor(static_cast<int>(learners_.size()), [&](int member) { snapshot(member); });
    }

private:
    void snapshot(int member) {
        state_.members[member].embeddings = learners_[member]->snapshot(state_.members[member].network);
    }

    /// Each subject is judged by the members that held it out.
    double pooledMetric(const std::vector<Matrix>& evidence) {
        const TrainingSet& training = setup_.training;
        Matrix sums = Matrix::Zero(training.size(), training.outputCount());
        Eigen::VectorXf counts = Eigen::VectorXf::Zero(training.size());
        for (std::size_t member = 0; member < learners_.size(); ++member) {
            sums(learners_[member]->fold().test, Eigen::all) += evidence[member];
            counts(learners_[member]->fold().test).array() += 1;
        }
        std::vector<int>& judged = state_.judged = {};

        for (int subject = 0; subject < training.size(); ++subject) {
            if (counts[subject] > 0) {
                sums.row(subject) /= counts[subject];
                judged.push_back(subject);
            }
        }
        state_.heldOutEvidence = sums(judged, Eigen::all);
        return validationMetric(state_.heldOutEvidence, training, judged);
    }

    const TrainingSetup& setup_;
    std::vector<std::shared_ptr<const PreparedTraining>> prepared_;
    std::vector<std::unique_ptr<Learner>> learners_;
    TrainedEnsemble state_;
};

}  // namespace

TrainedEnsemble trainEnsemble(const TrainingSetup& setup, const std::vector<InputSettings>& inputs,
                              const FitContext& context, FitSummary& summary) {
    const int fixedEpochs = setup.settings.epochs;
    Ensemble ensemble(setup, inputs, context.random,
                      fixedEpochs == 0 && setup.settings.stopping == Stopping::Validation);
    const StoppingRule rule{ensemble.stepsPerEpoch(), setup.architecture.tied};
    const auto finished = [&] {
        if (fixedEpochs > 0) {
            return std::ssize(summary.history) == fixedEpochs;
        }
        return ensemble.validates() ? validationHasPeaked(summary.history, rule)
                                    : lossHasSettled(summary.history, ensemble.stepsPerEpoch());
    };
    TrainedEnsemble best;
    do {
        const int epoch = static_cast<int>(summary.history.size()) + 1;
        const EpochReport& report = summary.history.emplace_back(ensemble.trainEpoch(epoch));
        if (context.onEpoch) {
            context.onEpoch(report);
        }
        if (ensemble.validates() && bestEpoch(summary.history, rule) == epoch) {
            best = ensemble.state();
            summary.validationMetric = report.validationMetric;
        }
    } while (!finished());
    if (ensemble.validates()) {
        return best;
    }
    ensemble.snapshotAll();
    return ensemble.state();
}

}  // namespace cohortex
