#pragma once

#include "engine/core/error.h"
#include "engine/import/import_options.h"
#include "engine/import/scans/raw_scan.h"

#include <string>

namespace cohortex {

/// Scrubbing or regression would leave too little of one scan. It is left out, and the import goes on.
class TooLittleLeft : public Error {
public:
    using Error::Error;
};

bool asksForCleaning(const ImportOptions& options);

/// A sentence for the cohort's notes.
std::string describeCleaning(const ImportOptions& options);

/// Cleans time points x regions as the options ask, with the confounds and the repetition time that are found beside
/// the scan's file. Time points with no values count as scrubbed. Throws TooLittleLeft, or Error with the cause.
void cleanScan(RawScan& scan, const std::string& origin, const ImportOptions& options);

}  // namespace cohortex
