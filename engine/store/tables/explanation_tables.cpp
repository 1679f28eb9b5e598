#include "engine/store/tables/explanation_tables.h"

#include "engine/cohort/region_titles.h"
#include "engine/io/csv_writer.h"

namespace cohortex {

Table regionInfluenceTable(const Explanation& explanation) {
    Table table{.columns = {{"rank", "Rank", 0},
                            {"region", "Region"},
                            {"influence", "Influence", 3, "The root mean square effect of its connections."},
                            {"replication"},
                            {"region_number"}},
                .simulated = explanation.cohort->simulated};
    std::vector<RegionInfluence> regions = explanation.regions;
    const bool ranked = explanation.ranksRegions();
    if (!ranked) {
        std::ranges::sort(regions, {}, &RegionInfluence::region);
    }
    for (const RegionInfluence& one : regions) {
        table.rows.push_back({ranked ? table.rows.size() + 1.0 : kUnknown,
                              regionLabel(explanation.cohort->atlas->regions[one.region]), one.influence,
                              explanation.regionReplication, one.region + 1.0});
    }
    return table;
}

Table connectionInfluenceTable(const Explanation& explanation) {
    const std::vector<Region>& names = explanation.cohort->atlas->regions;
    Table table{.columns = {{"rank", "Rank", 0},
                            {"from", "Between"},
                            {"to", "And"},
                            {"effect", "Effect", 2,
                             "Its correlation with the model's score among held-out people, as far as it also goes "
                             "with the truth."},
                            {"deviation"},
                            {"replication"},
                            {"from_number"},
                            {"to_number"}},
                .simulated = explanation.cohort->simulated};
    for (const ConnectionInfluence& one : explanation.connections) {
        table.rows.push_back({table.rows.size() + 1.0, regionLabel(names[one.from]), regionLabel(names[one.to]),
                              one.effect, one.deviation, explanation.connectionReplication, one.from + 1.0,
                              one.to + 1.0});
    }
    return table;
}

NamedFiles explanationTables(const Explanation& explanation) {
    return {{"regions.csv", csvText(regionInfluenceTable(explanation))},
            {"connections.csv", csvText(connectionInfluenceTable(explanation))}};
}

Table pairTable(const Cohort& cohort, const PairComparison& comparison) {
    Table table{.columns = {{"first"},
                            {"second"},
                            {"region", "Region"},
                            {"", "Here the two are"},
                            {"contribution", "Contribution", 4,
                             "The region's share of how much more alike the two are than the median pair."},
                            {"region_number"}},
                .simulated = cohort.simulated};
    for (const RegionContribution& one : comparison.regions) {
        table.rows.push_back({cohort.subjects[comparison.subjects[0]].id, cohort.subjects[comparison.subjects[1]].id,
                              regionLabel(cohort.atlas->regions[one.region]), likenessWords(comparison.likeness(one)),
                              one.contribution, one.region + 1.0});
    }
    return table;
}

}  // namespace cohortex
