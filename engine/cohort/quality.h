#pragma once

#include "engine/cohort/cohort.h"
#include "engine/cohort/confounding.h"
#include "engine/core/job.h"

#include <string>
#include <vector>

namespace cohortex {

struct SubjectQuality {
    std::vector<int> missingRegions;
    int timePoints = 0;              ///< 0 if only a matrix was given.
    double distance = 0;             ///< Root mean square difference of its connections from the cohort's mean.
    bool outlier = false;            ///< That distance is far beyond the other subjects'.
    std::vector<std::string> flags;  ///< Short phrases for a table cell, such as "2 missing regions"; empty if sound.
};

struct QualityReport {
    std::vector<SubjectQuality> subjects;  ///< One per Cohort::subjects.
    std::vector<Confound> confounds;       ///< Only those worth a warning, strongest first.
};

/// Beyond this a distance is an outlier among these; infinite if they are too few to tell.
double outlierDistance(std::vector<double> distances);

/// Describes and flags; it never drops anyone. Takes one pass over all matrices, so run it in the background.
QualityReport checkQuality(const Cohort& cohort, const Job& job = {});

}  // namespace cohortex
