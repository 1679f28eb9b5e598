#pragma once

#include "engine/analysis/statistics/target.h"
#include "engine/cohort/cohort.h"
#include "engine/cohort/confounding.h"
#include "engine/core/record.h"

namespace cohortex {

/// Who is in a cohort and where it came from, without the scans: all that a result needs in order to be read.
struct Roster {
    std::string name;
    bool simulated = false;
    bool correlations = true;
    std::string fingerprint;  ///< A hash of all that a fit or a split can depend on.
    std::string atlasName;
    int regionCount = 0;
    Target target;
    std::vector<std::string> siteNames;  ///< Sorted. The name is empty where the site is unknown.
    Texts covariates;                    ///< The titles of those in which subjects differ, but for the site.

    // One entry for each subject, in the cohort's order.
    std::vector<std::string> ids;

    std::vector<int> sites;
    std::vector<int> units;  ///< Subject::unit, numbered from 0.

    std::string siteColumn;
    std::vector<Exclusion> excluded;
    std::vector<Note> notes;
    std::vector<InputFile> inputs;
    Recipe recipe;
    std::vector<Confound> confounds;
    bool series = true;  ///< Whether any scan was a time series.

    int size() const { return static_cast<int>(ids.size()); }

    int siteCount() const { return static_cast<int>(siteNames.size()); }
    bool hasCovariates() const { return !covariates.empty() || siteCount() > 1; }
    Texts covariatesAndSite() const {
        Texts titles = covariates;
        titles.insert(titles.end(), siteCount() > 1 ? 1 : 0, "site");
        return titles;
    }
    std::string siteTitle(int site) const { return siteNames[site].empty() ? "Unknown site" : siteNames[site]; }
};

using RosterPtr = std::shared_ptr<const Roster>;

/// Hashes every matrix, so it is no work for the window's thread.
Roster makeRoster(const Cohort& cohort);

/// The main metric, that within site if there are several, and those of `more` that apply to this cohort.
std::vector<Metric> headlineMetrics(const Roster& roster, const std::vector<Metric>& more = {});

Record rosterRecord(const Roster& roster);
Roster restoreRoster(const Record& record);

/// For stored lists. Throws Error unless every index is from 0 to limit - 1, and there are `count` of them if given.
void checkIndices(const std::vector<int>& indices, int limit, std::optional<std::size_t> count = {});

/// For the other parts of a stored result. Throws Error unless they match.
void requireMatch(bool matches);

}  // namespace cohortex
