#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/model/typed_settings.h"
#include "engine/store/analysis_folder.h"
#include "engine/store/models/brain_tables.h"
#include "engine/store/output.h"

#include <cmath>

namespace cohortex {
namespace {

void printCommunities(const std::string& method, const Communities& communities) {
    const Cohort& cohort = *communities.cohort;
    printLine(fmt::format(
        "{} communities by {} in each of {} subjects{}. Means of the {} held-out subjects:", communities.count, method,
        cohort.size(), cohort.simulated ? " (simulated data)" : "", communities.split.test.size()));
    printTable(communityDifferencesTable(communities));
    if (!std::isnan(communities.mirrorShare)) {
        printLine(fmt::format("Mirror regions share a community {:.3f} of the time, over all subjects.",
                              communities.mirrorShare));
    }
}

void runCommunities(const Arguments& arguments, const Job& job) {
    const std::string out = arguments.required("out");
    const StudyPlan plan = readSingleMethodPlan(arguments);
    const auto cohort = std::make_shared<const Cohort>(openCohort(arguments, job));
    const std::vector<int> subjects = namedSubjects(arguments, "subject", *cohort);
    const auto roster = std::make_shared<const Roster>(makeRoster(*cohort));
    QJsonObject run = describeRun("communities", *roster, plan);
    run["communities"] = communityCountOf(plan.overrides, cohort->regionCount());
    const OutputFolder folder(utf8Path(out), run, arguments.has("overwrite"), Inputs::of(*cohort));

    const auto store = std::make_shared<MemoryStore>();
    const CommunitiesPtr communities = Analyst(cohort, roster, store).communities(AnalysisRequest::of(plan), job);
    NamedFiles files = communityTables(*communities);
    addAnalysisFile(files, plan, *store);
    if (cohort->atlas->hasPositions()) {
        files.merge(communityBrainNets(*communities, subjects));
    } else {
        printNote("The regions have no coordinates, so no BrainNet files are written.");
    }
    folder.finish(files);
    printCommunities(plan.methods.front(), *communities);
}

}  // namespace

Command communitiesCommand() {
    return {.name = "communities",
            .usage = "COHORT RUN --out DIR",
            .summary = "Sort each subject's regions into communities, and compare the groups.",
            .groups = {cohortOptions(),
                       runOptions(),
                       searchOptions(),
                       {"Communities", {{"subject", "ID", "Write BrainNet files for this subject too.", true}}},
                       outputOptions("DIR", "The folder for the tables, and each group's BrainNet files.")},
            .run = runCommunities,
            .examples = {"--demo --set communities=5 --out communities"}};
}

}  // namespace cohortex
