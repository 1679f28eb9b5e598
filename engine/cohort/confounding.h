#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// A covariate that tells the groups apart, or goes with the score.
struct Confound {
    enum class Kind { Other, Site, ScanLength };

    std::string variable;  ///< Variable::name.
    double pValue = 1;
    double strength = 0;  ///< From 0 to 1: a correlation, or twice the AUC's distance from chance.
    std::string warning;  ///< A whole sentence, with the figures.
    Kind kind = Kind::Other;
    int shortestScan = 0;  ///< In volumes, for Kind::ScanLength.

    void fields(auto& field) {
        field("variable", variable);
        field("p", pValue);
        field("strength", strength);
        field("warning", warning);
        field("kind", kind, Kind::ScanLength);
        field("shortestScan", shortestScan);
    }
};

/// Tests the target against each covariate, counting each person once: by chi-squared, by Kruskal and Wallis's test or
/// by rank correlation. Returns those with p under 0.05 that are not slight, strongest first.
std::vector<Confound> findConfounds(const Cohort& cohort);

}  // namespace cohortex
