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
    bool series = true;             ///< Whether any scan was a time series.
    std::optional<bool> weights;    ///< Whether the methods took square roots of them. See ValueKind.
    std::optional<Texts> measures;  ///< If several are used together. The regions above are those of the first.
    std::optional<int> people;      ///< If they are fewer than the scans.

    int size() const { return static_cast<int>(ids.size()); }

    /// Such as "160 scans of 80 simulated people".
    std::string headCount() const;
    int siteCount() const { return static_cast<int>(siteNames.size()); }
    bool hasCovariates() const { return !covariates.empty() || siteCount() > 1; }
    Texts covariatesAndSite() const {
        Texts titles = covariates;
        if (siteCount() > 1) {
            titles.emplace_back("site");
        }
        return titles;
    }
    std::string siteTitle(int site) const { return siteNames[site].empty() ? "Unknown site" : siteNames[site]; }

    void fields(auto& field) {
        field("name", name);
        field("simulated", simulated);
        field("correlations", correlations);
        field("fingerprint", fingerprint);
        field("atlasName", atlasName);
        field("regionCount", regionCount);
        target.fields(field);
        field("siteNames", siteNames);
        field("covariates", covariates);
        field("ids", ids);
        field("sites", sites);
        field("units", units);
        field("siteColumn", siteColumn);
        field("confounds", confounds);
        field("series", series);
        field("weights", weights);
        field("measures", measures);
        field("people", people);
        provenanceFields(*this, field);
    }
    void checkStored() const;
};

using RosterPtr = std::shared_ptr<const Roster>;

/// Hashes every matrix, so it is no work for the window's thread.
Roster makeRoster(const Cohort& cohort);

/// By their scans, covariates and targets; or, since another release or system may compute those a little otherwise, by
/// their IDs, targets, reading and files.
bool haveSameSubjects(const Roster& first, const Roster& second);

/// The main metric, that within site if there are several, and those of `more` that apply to this cohort.
std::vector<Metric> headlineMetrics(const Roster& roster, const std::vector<Metric>& more = {});

}  // namespace cohortex
