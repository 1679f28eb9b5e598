#pragma once

#include "engine/analysis/findings/findings.h"
#include "engine/analysis/findings/people_behind.h"
#include "ui/figures/figure.h"

namespace cohortex {

/// What the pictures of the findings pick out.
struct FindingsFocus {
    Correction correction = Correction::FamilyWise;
    std::optional<FindingId> scope;  ///< A pair of networks or a region, whose connections alone are shown.
    std::optional<FindingId> picked;
    int component = -1;  ///< Picked in place of a single result.

    bool covers(const BrainMeasures& measures, int connection) const {
        return !scope || measures.includes(*scope, connection);
    }
    bool operator==(const FindingsFocus&) const = default;
};

/// A heat map, and the result in each of its cells.
struct FindingsMap {
    Figure figure;
    FindingLevel level = FindingLevel::Connections;
    Eigen::MatrixXi results;  ///< -1 where there is none.
};

/// Empty if the regions have no networks.
FindingsMap networkPairsMap(const Findings& findings, const FindingsFocus& focus);
/// Every connection above the diagonal, and those that survive below it.
FindingsMap connectionsMap(const Findings& findings, const FindingsFocus& focus);

/// The effect on a graph measure at each density.
Figure densityFigure(const Findings& findings, FindingId id);

/// By group, or against the score. With `identify` each point is labelled with its first scan's ID.
Figure peopleFigure(const Findings& findings, const PeopleBehind& people, const std::string& unit, bool identify);
/// Empty for one site.
Figure siteEffectsFigure(const Findings& findings, const PeopleBehind& people);

}  // namespace cohortex
