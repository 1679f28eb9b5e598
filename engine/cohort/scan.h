#pragma once

#include "engine/cohort/covariates.h"
#include "engine/core/cache.h"
#include "engine/core/matrix.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

struct Scan;

/// One visit of a person, and its part in their change.
struct VisitScan {
    int visit = 0;  ///< Among the study's visits.
    double time = 0;
    double weight = 0;
    std::shared_ptr<const Scan> scan;

    void fields(auto& field) {
        field("visit", visit);
        field("time", time);
        field("weight", weight);
        field("scan", scan);
    }
};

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

    /// If `connectivity` is a change, the visits whose weighted sum it is, in their order. See visits.h.
    std::vector<VisitScan> visits;
    std::optional<double> followUp;  ///< The time from the first of them to the last, if it is known.

    /// If `connectivity` is a mean, the scans that it is of.
    std::optional<std::vector<std::shared_ptr<const Scan>>> runs;

    void fields(auto& field) {
        field("connectivity", connectivity);
        field("timePoints", timePoints);
        field("shrinkage", shrinkage);
        field("halves", halves);
        field("visits", visits);
        field("followUp", followUp);
        field("runs", runs);
    }
};

/// All that a model may see of a person whom it scores. It holds no label.
struct Observation {
    std::shared_ptr<const Scan> scan;
    Covariates covariates;

    /// NaN if unknown. The number of volumes counts as a covariate too, and comes from the scan.
    double number(const VariableKey& key) const {
        return key == kVolumes && scan && scan->timePoints > 0 ? scan->timePoints : covariates.number(key);
    }
    const std::string& site() const { return covariates.className(kSite); }
};

}  // namespace cohortex
