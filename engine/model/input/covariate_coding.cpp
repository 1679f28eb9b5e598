#include "engine/model/input/covariate_coding.h"

#include <algorithm>
#include <limits>
#include <set>

namespace cohortex {
namespace {

constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

std::vector<std::string> levelsOf(std::span<const Observation> observations, std::string Covariates::* field) {
    std::set<std::string> levels;
    for (const Observation& observation : observations) {
        levels.insert(observation.covariates.*field);
    }
    levels.erase("");
    return {levels.begin(), levels.end()};
}

void appendIndicators(std::vector<float>& values, const std::vector<std::string>& levels, const std::string& level) {
    const bool known = std::ranges::binary_search(levels, level);
    for (const std::string& candidate : levels) {
        values.push_back(known ? static_cast<float>(candidate == level) : kUnknown);
    }
}

Matrix zeroWhereUnknown(const Matrix& values) {
    return values.array().isNaN().select(0, values);
}

}  // namespace

CovariateCoding::CovariateCoding(std::span<const Observation> training, Sites sites)
    : sexes_(levelsOf(training, &Covariates::sex)) {
    if (sites == Sites::Coded) {
        sites_ = levelsOf(training, &Covariates::site);
    }
    const Matrix values = rawValues(training);
    const RowVector counts = (!values.array().isNaN()).cast<float>().colwise().sum().max(1);
    means_ = zeroWhereUnknown(values).colwise().sum().cwiseQuotient(counts);
    const Matrix centred = zeroWhereUnknown(values.rowwise() - means_.row(0));
    const Matrix deviations = centred.colwise().squaredNorm().cwiseQuotient(counts).cwiseSqrt();
    scales_ = (deviations.array() > 1e-5F * means_.array().abs()).select(deviations.cwiseInverse(), 0);
}

CovariateCoding::CovariateCoding(const Record& record)
    : sexes_(record.get<std::vector<std::string>>("sexes")), sites_(record.get<std::vector<std::string>>("sites")),
      means_(record.get<Matrix>("means")), scales_(record.get<Matrix>("scales")) {}

Matrix CovariateCoding::rawValues(std::span<const Observation> observations) const {
    std::vector<float> values;
    for (const Observation& observation : observations) {
        values.push_back(static_cast<float>(observation.covariates.age.value_or(kUnknown)));
        values.push_back(static_cast<float>(observation.covariates.motion.value_or(kUnknown)));
        appendIndicators(values, sexes_, observation.covariates.sex);
        appendIndicators(values, sites_, observation.covariates.site);
    }
    return Matrix::Map(values.data(), std::ssize(observations), 2 + std::ssize(sexes_) + std::ssize(sites_));
}

Matrix CovariateCoding::encode(std::span<const Observation> observations) const {
    return zeroWhereUnknown(rawValues(observations).rowwise() - means_.row(0)) * scales_.row(0).asDiagonal();
}

Record CovariateCoding::record() const {
    return {{{"sexes", sexes_}, {"sites", sites_}, {"means", means_}, {"scales", scales_}}};
}

}  // namespace cohortex
