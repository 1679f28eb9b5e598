#include "engine/store/tables/visit_tables.h"

#include "engine/analysis/visits/participant_flow.h"
#include "engine/io/csv_writer.h"

namespace cohortex {

NamedFiles visitTables(const Retest& retest, const UsualChange& usual) {
    const Cohort& cohort = *retest.cohort;
    Table memberships{.columns = {{"id"}, {"visit"}, {"region"}, {"community"}}, .simulated = cohort.simulated};
    for (int person = 0; person < cohort.size(); ++person) {
        const Subject& subject = cohort.subjects[person];
        for (int place = 0; const VisitScan& visit : subject.observation.scan->visits) {
            for (int region = 0; const int community : retest.partitions[person][place]) {
                memberships.rows.push_back({subject.id, cohort.visitSummary->visits[visit.visit],
                                            cohort.atlas->regions[region++].name, community + 1.0});
            }
            ++place;
        }
    }
    return {{"flow.csv", csvText(participantFlow(cohort))},
            {"retest.csv", csvText(retest.summaryTable())},
            {"reliability.csv", csvText(retest.table())},
            {"changes.csv", csvText(usual.table(indicesBelow(cohort.size())))},
            {"communities.csv", csvText(memberships)}};
}

}  // namespace cohortex
