#pragma once

#include "engine/analysis/study/study_result.h"

namespace cohortex {

/// One way to deal with a confound. Exactly one of its changes is set.
struct Remedy {
    std::string title;  ///< Such as "Adjust for it".
    Settings settings;
    int crop = 0;  ///< Volumes.
    std::string balance;

    /// As typed on the command line.
    std::string option() const;
};

/// Those that the study has not taken already.
std::vector<Remedy> remediesFor(const Confound& confound, const StudyResult& study);

/// The confound's warning, and whether the study adjusted for it.
std::string confoundText(const Confound& confound, const StudyResult& study);

/// That, with the remedies and their options, for each confound.
Texts confoundsWithRemedies(const StudyResult& study);

}  // namespace cohortex
