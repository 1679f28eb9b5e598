#include "engine/model/input/preparation.h"

#include "engine/cohort/connectivity.h"
#include "engine/cohort/tangent_space.h"
#include "engine/core/descriptives.h"
#include "engine/core/limits.h"
#include "engine/core/sums.h"
#include "engine/model/input/edge_vector.h"
#include "engine/model/input/own_edges.h"

#include <atomic>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string newPreparationKey() {
    static std::atomic<long long> count = 0;
    return fmt::format("preparation {}", ++count);
}

/// These forms are taken of each scan as it is, and what is missing then takes the training subjects' mean of them.
bool isFilledLast(Connectivity kind) {
    return kind == Connectivity::Log || kind == Connectivity::Root;
}

RowVector meanOfRows(const Matrix& edges) {
    PresentMean mean(edges.cols());
    for (const auto subject : edges.rowwise()) {
        mean.add(subject);
    }
    return mean.value();
}

/// The same as meanConnectivity(), from half of each matrix.
Matrix meanOfTriangles(std::span<const Observation> observations) {
    const Eigen::Index regions = observations.front().scan->connectivity.rows();
    RowVector edges(edgeVectorSize(regions));
    PresentMean sum(edges.size());
    for (const Observation& observation : observations) {
        packEdges(observation.scan->connectivity, edges);
        sum.add(edges);
    }
    Matrix mean(regions, regions);
    unpackEdges(sum.value(), mean);
    return mean;
}

}  // namespace

std::vector<std::shared_ptr<const PreparedTraining>> Preparation::fit(const TrainingSet& training,
                                                                      const InputSettings& settings, const Job& job) {
    std::vector<std::shared_ptr<const PreparedTraining>> prepared;
    for (const InputSettings& options : settings.kinds(training.values)) {
        prepared.push_back(training.sample.derived->get(fmt::format("{}", options.spelled().values()),
                                                        [&] { return fitOne(training, options, job); }));
    }
    return prepared;
}

std::shared_ptr<const PreparedTraining>
Preparation::fitForFold(const TrainingSet& training, const InputSettings& options, const Split& fold, const Job& job) {
    if (!options.adjusts() || fold.test.empty()) {
        return fit(training, options, job).front();
    }
    const auto sampleOf = [&](const std::vector<int>& subjects) {
        return Sample{itemsAt(training.sample.observations, subjects)};
    };
    return training.sample.derived->get(fmt::format("{} without {}", options.spelled().values(), fold.test), [&] {
        const PreparedTraining fitted =
            fitOne({.sample = sampleOf(fold.train), .units = itemsAt(training.units, fold.train)}, options, job);
        Matrix edges(training.size(), fitted.edges.cols());
        edges(fold.train, Eigen::all) = fitted.edges;
        edges(fold.test, Eigen::all) = *fitted.preparation->edges(sampleOf(fold.test), job);
        return PreparedTraining{fitted.preparation, std::move(edges)};
    });
}

PreparedTraining Preparation::fitOne(const TrainingSet& training, const InputSettings& options, const Job& job) {
    const std::vector<Observation>& observations = training.sample.observations;
    Preparation fitted(options, meanOfTriangles(observations));
    if (options.connectivity == Connectivity::Tangent) {
        fitted.fitWhitening(observations);
    }
    Matrix edges = fitted.projectAll(observations, job);
    if (isFilledLast(options.connectivity)) {
        fitted.meanEdges_ = meanOfRows(edges);
    }
    fitted.fillAndChooseSigns(edges);
    if (options.harmonised) {
        fitted.combat_.emplace(edges, observations, training.units).apply(edges, observations);
    }
    if (options.regressed) {
        fitted.regression_.emplace(edges, observations, training.units).apply(edges, observations);
    }
    if (options.centred) {
        const bool meanIsKnown = fitted.meanEdges_.size() > 0 && !options.positiveOnly && !options.adjusts();
        fitted.centre_ = meanIsKnown ? fitted.meanEdges_ : Matrix(meanOfRows(edges));
        fitted.fitScaling(edges);
        fitted.applyScaling(edges);
    }
    return {std::make_shared<Preparation>(std::move(fitted)), std::move(edges)};
}

Preparation::Preparation(const InputSettings& options, Matrix mean)
    : key_(newPreparationKey()), options_(options), mean_(std::move(mean)) {}

Preparation::Preparation() : key_(newPreparationKey()) {}

void Preparation::fitWhitening(std::span<const Observation> training) {
    Matrix sum = Matrix::Zero(mean_.rows(), mean_.cols());
    for (const Observation& observation : training) {
        sum += shrunkCorrelation(filledScan(*observation.scan, mean_), options_.shrinkage);
    }
    whitening_ = tangentWhitening(sum / static_cast<float>(training.size()));
}

void Preparation::fitScaling(const Matrix& edges) {
    double squares = 0;
    for (const auto subject : edges.rowwise()) {
        squares += (subject - centre_.row(0)).squaredNorm();
    }
    // One deviation for all edges: dividing each by its own would raise the noise of the steadiest.
    scale_ = squares > 0 ? static_cast<float>(std::sqrt(static_cast<double>(edges.size()) / squares)) : 1;
}

void Preparation::applyScaling(Matrix& edges) const {
    if (centre_.size() > 0) {
        for (auto subject : edges.rowwise()) {
            subject = (subject - centre_.row(0)) * scale_;
        }
    }
}

Matrix Preparation::withChosenSigns(const Matrix& connectivity) const {
    return options_.positiveOnly ? connectivity.cwiseMax(0) : connectivity;
}

Matrix Preparation::project(const Scan& filled) const {
    if (options_.connectivity == Connectivity::Tangent) {
        return tangentProjection(shrunkCorrelation(filled, options_.shrinkage), whitening_);
    }
    return options_.connectivity == Connectivity::Partial ? partialCorrelation(filled, options_.shrinkage)
                                                          : filled.connectivity;
}

Matrix Preparation::projectAll(std::span<const Observation> observations, const Job& job) const {
    const Eigen::Index size = edgeVectorSize(mean_.rows());
    requireMemory(static_cast<double>(sizeof(float) * size * observations.size()), "Preparing the scans");
    Matrix edges(observations.size(), size);
    parallelFor(static_cast<int>(observations.size()), [&](int subject) {
        job.throwIfCancelled();
        const Scan& scan = *observations[subject].scan;
        if (isFilledLast(options_.connectivity)) {
            writeOwnEdges(scan, options_, edges.row(subject));
        } else {
            packEdges(project(filledScan(scan, mean_)), edges.row(subject));
        }
    });
    return edges;
}

void Preparation::fillAndChooseSigns(Matrix& edges) const {
    for (auto subject : edges.rowwise()) {
        if (isFilledLast(options_.connectivity) && std::isnan(subject.sum())) {
            subject = subject.array().isNaN().select(meanEdges_.row(0), subject);
        }
        if (options_.positiveOnly) {
            subject = subject.cwiseMax(0);
        }
    }
}

std::shared_ptr<const Matrix> Preparation::edges(const Sample& sample, const Job& job) const {
    return sample.derived->get(key_, [&] {
        Matrix edges = projectAll(sample.observations, job);
        fillAndChooseSigns(edges);
        if (combat_) {
            combat_->apply(edges, sample.observations);
        }
        if (regression_) {
            regression_->apply(edges, sample.observations);
        }
        applyScaling(edges);
        return edges;
    });
}

Matrix Preparation::uncentred(const Observation& observation) const {
    const Matrix connectivity = filledScan(*observation.scan, mean_).connectivity;
    if (options_.connectivity == Connectivity::Correlation) {
        return scale_ * withChosenSigns(connectivity);
    }
    if (options_.connectivity == Connectivity::Root) {
        return scale_ * withChosenSigns(connectivity.unaryExpr(&signedRoot));
    }
    // The other kinds of input lack the weak, brain-wide correlations, so filters trained on them must not meet those
    // either. The tangent form itself will not do, since it removes the modules too.
    Matrix strong = connectivity.cwiseMax(0).cwiseAbs2();
    strong.diagonal().setZero();
    strong.diagonal() = strong.rowwise().maxCoeff().eval();
    return scale_ * (strong.colwise() - strong.rowwise().mean());
}

Texts Preparation::lacks(const Observation& observation) const {
    Texts lacking = regression_ ? regression_->lacks(observation) : Texts();
    if (combat_ && !combat_->sites().empty() && std::ranges::count(combat_->sites(), observation.site()) == 0) {
        lacking.push_back(oneOf("site", combat_->sites()));
    }
    return lacking;
}

}  // namespace cohortex
