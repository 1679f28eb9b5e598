#pragma once

#include "engine/analysis/study/roster.h"

namespace cohortex::test {

/// Groups of these sizes, one after another, with the subjects dealt round the sites; everyone is a unit.
inline Roster madeUpRoster(const std::vector<int>& groupSizes, int sites = 1) {
    Roster roster;
    for (int site = 0; site < sites; ++site) {
        roster.siteNames.push_back(fmt::format("site {}", site));
    }
    for (const int size : groupSizes) {
        for (int member = 0; member < size; ++member) {
            roster.target.groups.push_back(roster.target.groupCount());
            roster.sites.push_back(roster.size() % sites);
            roster.units.push_back(roster.size());
            roster.ids.push_back(std::to_string(roster.size()));
        }
        roster.target.groupNames.push_back(fmt::format("group {}", roster.target.groupCount()));
    }
    return roster;
}

}  // namespace cohortex::test
