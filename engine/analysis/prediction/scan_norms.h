#pragma once

#include "engine/cohort/scan.h"
#include "engine/core/fields.h"

namespace cohortex {

/// How far a scan lies from a mean.
struct Departure {
    double distance = 0;  ///< The root mean square over its connections.
    double mismatch = 1;  ///< 1 less its correlation with the mean, across its connections.

    void fields(auto& field) {
        field("distance", distance);
        field("mismatch", mismatch);
    }
};

Departure departureFrom(const Matrix& mean, const Scan& scan);

/// What the training scans looked like, against which a new one is checked.
struct ScanNorms {
    Matrix mean;
    Departure usual;
    Departure limit;       ///< Beyond either, a scan is unusual.
    int shortestScan = 0;  ///< In time points; 0 if only matrices were given.

    /// From each training scan's departure.
    void setLimits(const std::vector<Departure>& departures);

    void fields(auto& field) {
        field("mean", mean);
        field("usual", usual);
        field("limit", limit);
        field("shortestScan", shortestScan);
    }
};

ScanNorms measureNorms(const std::vector<Observation>& observations);

/// A sentence for each reason to doubt the scan's score; none for a scan like the training scans.
Texts unusualFeatures(const ScanNorms& norms, const Scan& scan);

}  // namespace cohortex
