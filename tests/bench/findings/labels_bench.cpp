// labels_bench COHORTS COMMUNITY_COHORTS RECIPE...: false findings and power on real scans with made-up labels. The
// communities' test is slow, and is run on the first COMMUNITY_COHORTS. RECIPE names a cohort as on the command line.
// Counts and weights are tried only with a small group.

#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/findings/made_up_labels.h"
#include "tests/support/recipes.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    using namespace cohortex;
    using namespace cohortex::test;
    const QCoreApplication application(argc, argv);
    if (argc < 4) {
        fmt::print(stderr, "Usage: labels_bench COHORTS COMMUNITY_COHORTS RECIPE...\n");
        return 2;
    }
    const int cohorts = std::atoi(argv[1]);
    Cohort pool = importCohort(recipeOf(Texts(argv + 3, argv + argc)), {});
    // Every draw copies the pool, and needs none of these.
    pool.inputs.clear();
    for (Subject& subject : pool.subjects) {
        subject.attributes.clear();
    }
    fmt::print(
        "| Of {} cohorts | Model | Connections | TFNBS | NBS | FDR | Headline | Communities | Power at d = 1 |\n",
        cohorts);
    for (const auto& [trouble, title] : kTroubleTitles) {
        const bool lacksMotion =
            trouble == Trouble::FollowsMotion && std::isnan(pool.subjects.front().observation.number(kMotion));
        if (lacksMotion || (!pool.correlations && trouble != Trouble::SmallGroup)) {
            continue;
        }
        for (const bool classical : {false, true}) {
            const TrialCounts null = runTrials(
                pool, trouble,
                {.cohorts = cohorts, .classical = classical, .communities = classical ? 0 : std::atoi(argv[2])});
            const TrialPlan planted{.cohorts = std::max(1, cohorts / 4), .classical = classical, .effect = 1};
            fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} | {:.2f} |\n", title,
                       classical ? "Classical" : "Default", null.connections, null.thresholdFree, null.components,
                       null.discoveries, null.headline, classical ? "" : fmt::to_string(null.communities),
                       1.0 * runTrials(pool, trouble, planted).planted / kPlantedConnections / planted.cohorts);
            std::fflush(stdout);
        }
    }
}
