#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// What is done to region time series before they are correlated. By default, nothing.
struct CleaningOptions {
    /// Columns of each scan's fMRIPrep confounds table, or the names of sets of them (see confoundSets()).
    std::vector<std::string> confounds;
    bool detrend = false;
    std::optional<double> highPass;        ///< Hz.
    std::optional<double> lowPass;         ///< Hz.
    std::optional<double> repetitionTime;  ///< Seconds; else from the scan's JSON file or its header.
    std::optional<double> scrub;           ///< Leaves out volumes whose framewise displacement is above so many mm.

    bool operator==(const CleaningOptions&) const = default;
};

}  // namespace cohortex
