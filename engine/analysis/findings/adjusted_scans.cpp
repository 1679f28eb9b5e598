#include "engine/analysis/findings/adjusted_scans.h"

#include "engine/analysis/findings/measures.h"
#include "engine/analysis/findings/statistic.h"
#include "engine/core/descriptives.h"

namespace cohortex {

Cohort adjustedScans(const CohortPtr& cohort, const Texts& covariates, const Job& job) {
    const std::vector<Variable> variables =
        convertAll(covariates, [&](const std::string& name) { return findTerm(*cohort, name); });
    if (const std::string target = targetVariable(*cohort).name();
        contains(convertAll(variables, &Variable::name), target)) {
        throw UsageError("The matrices cannot be adjusted for '{}', which is what the study is about.", target);
    }
    // An effect that differs in every scan keeps each scan a row of its own.
    const std::vector<int> scans = indicesBelow(cohort->size());
    const LinearDesign design = designOf(*cohort, scans, {.values = listOf(scans)}, variables, false);
    if (design.size() <= Projection(design.nuisance).rank() + 1) {
        throw Error("Only {} scans have every covariate, which is too few. Adjust for less.", design.size());
    }
    const BrainMeasures measures(cohort, TestedValues::FisherZ);
    Matrix values = design.rowMeans(measures.values(FindingLevel::Connections));
    for (const auto& [missing, connections] : measuresByMissingRows(values)) {
        std::vector<int> rows;
        std::ranges::set_difference(indicesBelow(design.size()), missing, std::back_inserter(rows));
        const Projection projection(design.nuisance(rows, Eigen::all));
        for (const int connection : connections) {
            job.throwIfCancelled();
            const Eigen::VectorXd own = values.col(connection)(rows).cast<double>();
            values.col(connection)(rows) =
                (projection.residuals(own).array() + own.sum() / static_cast<double>(own.size()))
                    .cast<float>()
                    .matrix()
                    .col(0);
        }
    }
    Cohort adjusted = *cohort;
    adjusted.subjects.clear();
    for (int row = 0; row < design.size(); ++row) {
        Subject& subject = adjusted.subjects.emplace_back(cohort->subjects[design.rows[row].scans.front()]);
        Matrix connectivity = subject.connectivity();
        for (int index = 0; const auto& [first, second] : measures.connections()) {
            const float value = values(row, index++);
            connectivity(first, second) = connectivity(second, first) = cohort->correlations ? std::tanh(value) : value;
        }
        subject.observation.scan = std::make_shared<const Scan>(Scan{connectivity});
    }
    return adjusted;
}

}  // namespace cohortex
