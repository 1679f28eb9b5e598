#include "engine/cohort/visits.h"
#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/terminal.h"
#include "engine/analysis/visits/participant_flow.h"
#include "engine/store/run_description.h"
#include "engine/store/tables/visit_tables.h"

#include <QJsonArray>

namespace cohortex {
namespace {

void runVisits(const Arguments& arguments, const Job& job) {
    const std::filesystem::path out = arguments.requiredPath("out");
    const auto imported = std::make_shared<const Cohort>(openEveryVisit(arguments, job));
    const CohortPtr change = changeCohort(imported, makeSubset(imported));
    const Roster roster = makeRoster(*change);
    QJsonObject run = describeRun("visits", roster, {.methods = {}});
    run["arguments"] = jsonTexts(recipeArguments(roster.recipe));
    run["plan"] = QJsonArray();
    const OutputFolder folder(out, run, arguments.has("overwrite"), Inputs::of(*change));

    const Retest retest(change, VisitCommunities(*change, {}, job), job);
    const UsualChange usual(change);
    folder.finish(visitTables(retest, usual));
    printLine((change->simulated ? "Simulated data. " : "") + retest.sentence());
    for (const Table& table : {participantFlow(*change), retest.summaryTable()}) {
        printLine();
        printTable(table);
    }
    printLine();
    printLine(usual.summary());
}

}  // namespace

Command visitsCommand() {
    return {.name = "visits",
            .usage = "COHORT [--change FROM,TO|slope] --out DIR",
            .summary = "Count who came to each visit, measure how well scans repeat, and find whose change is unusual.",
            .groups = {cohortOptions(), threadOptions(), outputOptions("DIR", "The folder for the tables.")},
            .run = runVisits,
            .examples = {"--demo-trial --out visits"}};
}

}  // namespace cohortex
