#pragma once

#include "engine/core/cache.h"
#include "engine/core/matrix.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

struct Scan {
    /// Regions x regions, symmetric, with 1 on the diagonal. NaN marks a missing connection, which a model fills from
    /// its training subjects.
    Matrix connectivity;
    int timePoints = 0;              ///< 0 if only a matrix was given.
    std::optional<float> shrinkage;  ///< Ledoit-Wolf intensity of the standardised time series, if there was one.

    /// The edges of its logarithm, by the least shrinkage. Every cohort that holds the scan shares them.
    Cache<float, RowVector> logarithm;

    /// The correlations in the first and in the second half of the time series. Most scans keep none: see halves.h.
    std::vector<Matrix> halves;
};

/// Empty where unknown. None is ever made from a column that the target comes from.
struct Covariates {
    std::string site;
    std::string sex;
    std::optional<double> age;
    std::optional<double> motion;
    std::map<std::string, std::string> others;  ///< The filled cells of further columns, by the column's name.
};

/// All that a model may see of a person whom it scores. It holds no label.
struct Observation {
    std::shared_ptr<const Scan> scan;
    Covariates covariates;

    /// The time points that were kept, which count as a covariate too.
    std::optional<double> volumes() const {
        return scan && scan->timePoints > 0 ? std::optional<double>(scan->timePoints) : std::nullopt;
    }
};

}  // namespace cohortex
