#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/job.h"
#include "engine/import/preprocess/label_volume.h"

namespace cohortex {

/// How a model's training scans were read, as far as new ones must be read alike. It holds no path.
struct ScanReading {
    /// The cleaning, the scale, a built-in atlas, the covariates' columns, and the answers to questions of layout.
    Recipe recipe;
    std::shared_ptr<const LabelVolume> labels;  ///< Null unless the regions came from a label volume.
};

/// Takes the label volume from its file, if that is still as the cohort read it.
ScanReading scanReadingOf(const Cohort& cohort);

/// Reads unlabelled scans from files or folders as a cohort of one group, with exactly the regions of `atlas` in its
/// order. Each file is read by itself, so no scan depends on the others, and a subject's ID is its file's name.
/// What `given` sets takes precedence; it may also give a table of covariates, or describe the files' regions.
/// Throws Error with the cause if the regions do not match, and Ambiguity if a file can be read in two ways.
Cohort importNewScans(const std::vector<std::filesystem::path>& paths, const Atlas& atlas, const ScanReading& reading,
                      const Recipe& given, const Job& job);

}  // namespace cohortex
