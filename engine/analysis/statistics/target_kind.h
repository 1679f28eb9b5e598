#pragma once

#include "engine/analysis/statistics/metric_table.h"
#include "engine/cohort/cohort.h"
#include "engine/model/method.h"

namespace cohortex {

/// The metrics and words that differ between telling groups apart and predicting a score.
struct TargetKind {
    Predicts predicts;
    std::vector<Metric> metrics;    ///< In the order of the files' columns.
    Metric main;                    ///< Comparisons, searches and permutation tests go by it.
    Metric withinSite;              ///< The main one between people of one site, by which chance is judged.
    Metric side;                    ///< What a table with little room shows beside those two.
    std::array<Metric, 2> ofSites;  ///< What is reported for each site.
    double least;                   ///< That the main one can be.

    const char* mainName;   ///< The main metric in a sentence.
    const char* shortName;  ///< The same where room is short.
    const char* noun;       ///< What each person has.
    const char* heading;    ///< Of a column of those.
    const char* output;     ///< What a model gives a person.
    const char* result;     ///< What that becomes once it is calibrated.
    const char* observed;   ///< What a calibrated result is compared with.
    const char* strata;     ///< What every split keeps in proportion.
    const char* variety;    ///< What a test set needs for the main metric.
    const char* withinSiteMethod;

    static const TargetKind& of(bool continuous);
    static const TargetKind& of(const Cohort& cohort) { return of(cohort.hasContinuousTarget()); }
};

}  // namespace cohortex
