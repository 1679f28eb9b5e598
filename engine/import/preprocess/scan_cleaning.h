#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/error.h"
#include "engine/import/scans/raw_scan.h"

#include <string>

namespace cohortex {

/// Scrubbing or regression would leave too little of one scan. It is left out, and the import goes on.
class TooLittleLeft : public Error {
public:
    using Error::Error;
};

Note describeCleaning(const Cleaning& cleaning);

/// Cleans time points x regions as asked, with the confounds and the repetition time that are found beside
/// the scan's file. Time points with no values count as scrubbed. Throws TooLittleLeft, or Error with the cause.
void cleanScan(RawScan& scan, const std::string& origin, const Cleaning& asked);

}  // namespace cohortex
