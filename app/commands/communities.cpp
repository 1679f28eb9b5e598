#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/single_model.h"
#include "app/terminal.h"
#include "engine/store/models/brain_tables.h"
#include "engine/store/output_folder.h"

#include <cmath>

namespace cohortex {
namespace {

void printCommunities(const CommunitySpace& space, const Communities& communities) {
    const Cohort& cohort = *space.cohort;
    printLine(fmt::format(
        "{} communities by {} in each of {} subjects{}. Means of the {} held-out subjects:", communities.count,
        space.method, cohort.size(), cohort.simulated ? " (simulated data)" : "", space.fit.split.test.size()));
    std::vector<std::vector<std::string>> rows{{"measure"}};
    rows[0].insert(rows[0].end(), cohort.groups.begin(), cohort.groups.end());
    rows[0].emplace_back("permutation p");
    for (int measure = 0; measure < kCommunityMeasureCount; ++measure) {
        std::vector<std::string> row{kCommunityMeasureNames[measure]};
        for (const double mean : communities.differences[measure].groupMeans) {
            row.push_back(decimalText(mean, 3));
        }
        row.push_back(decimalText(communities.differences[measure].pValue, 4));
        rows.push_back(std::move(row));
    }
    printTable(rows);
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
    const int count = plan.overrides.integer("communities");
    QJsonObject run = describeRun("communities", makeRoster(*cohort), plan);
    run["communities"] = count;
    const OutputFolder folder(out, run, arguments.has("overwrite"));

    const CommunitySpace space = fitCommunitySpace(cohort, plan, job);
    const Communities communities = findCommunities(space, count, job);
    NamedFiles files = communityTables(space, communities);
    if (cohort->atlas->hasPositions()) {
        files.merge(communityBrainNets(space, communities, subjects));
    } else {
        printNote("The regions have no coordinates, so no BrainNet files are written.");
    }
    folder.finish(files);
    printCommunities(space, communities);
}

}  // namespace

Command communitiesCommand() {
    return {.name = "communities",
            .usage = "COHORT RUN --out DIR",
            .summary = "Sort each subject's regions into communities, and compare the groups.",
            .groups = {cohortOptions(),
                       runOptions(),
                       {"Communities", {{"subject", "ID", "Write BrainNet files for this subject too.", true}}},
                       outputOptions("DIR", "The folder for the tables, and each group's BrainNet files.")},
            .run = runCommunities,
            .examples = {"--demo --set communities=5 --out communities"}};
}

}  // namespace cohortex
