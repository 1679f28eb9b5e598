#include "engine/analysis/explanation/model_pattern.h"

#include "engine/analysis/findings/inference.h"
#include "engine/analysis/findings/measures.h"

#include <cmath>

namespace cohortex {
namespace {

/// The part of two correlations that they share: the weaker, or 0 if their signs differ.
float sharedPart(float first, float second) {
    return std::clamp(first, std::min(second, 0.0F), std::max(second, 0.0F));
}

/// 0 for what cannot be tested.
RowVector adjustedCorrelations(const LinearDesign& design, const Matrix& values) {
    RowVector correlations(values.cols());
    std::ranges::transform(LinearStatistic(design, values).observed(), correlations.begin(),
                           [](const LinearStatistic::Fit& fit) {
                               return std::isnan(fit.t) ? 0 : fit.t / std::sqrt(fit.t * fit.t + fit.freedom);
                           });
    return correlations;
}

}  // namespace

PatternReader::PatternReader(CohortPtr cohort, const Settings& settings)
    : cohort_(std::move(cohort)), truth_(targetTerm(*cohort_)), covariates_(covariateTerms(*cohort_)),
      connections_(BrainMeasures(cohort_, TestedValues::FisherZ).values(FindingLevel::Connections)) {
    if (!truth_.isScore()) {
        const double positive = truth_.classes.size() - 1.0;
        truth_.values = convertAll(truth_.values, [=](double group) { return group == positive ? 1.0 : 0.0; });
        truth_.classes.clear();
    }
    std::erase_if(covariates_, [&](const ModelTerm& covariate) {
        const char* parameter = covariate.role == TermRole::Site ? "harmonise" : "regress";
        return !settings.contains(parameter) || settings.text(parameter) == "none" || covariate.isScarce();
    });
}

ModelPattern PatternReader::read(const Refit& fit, const Job& job) const {
    const std::vector<int>& people = fit.split.test;
    const Matrix scores = fit.model->score(makeSample(*cohort_, people), job).groups;
    std::vector<double> outputs(cohort_->size());
    for (int row = 0; row < people.size(); ++row) {
        outputs[people[row]] = scores(row, cohort_->positiveGroup);
    }
    LinearDesign design = designOf(*cohort_, people, truth_, covariates_);
    const Matrix values = design.rowMeans(connections_);
    const RowVector withTruth = adjustedCorrelations(design, values);
    design.effects =
        design.rowMeans(Eigen::VectorXd::Map(outputs.data(), cohort_->size()).cast<float>()).cast<double>();
    // Even a model of shuffled labels follows the connections in which people vary most, so its score is not enough.
    const auto held = [&](const std::vector<double>& all) {
        return convertAll(people, [&](int one) { return all[one]; });
    };
    return {adjustedCorrelations(design, values).binaryExpr(withTruth, &sharedPart),
            cohort_->predictsScore() ? correlationOfKnown(held(outputs), held(truth_.values))
                                     : positiveGroupAuc(*cohort_, people, scores),
            static_cast<double>(design.size())};
}

}  // namespace cohortex
