// labels_bench COHORTS RECIPE...: false findings and power on real scans with made-up labels. RECIPE names a cohort as
// on the command line. Correlations are given every trouble that they have the people for, and counts a small group.

#include "engine/import/import_cohort.h"
#include "tests/engine/analysis/findings/made_up_labels.h"
#include "tests/support/recipes.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    using namespace cohortex;
    using namespace cohortex::test;
    const QCoreApplication application(argc, argv);
    if (argc < 3) {
        fmt::print(stderr, "Usage: labels_bench COHORTS RECIPE...\n");
        return 2;
    }
    const int cohorts = std::atoi(argv[1]);
    const Cohort pool = importCohort(recipeOf(Texts(argv + 2, argv + argc)), {});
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
            const TrialCounts null =
                runTrials(pool, trouble, {.cohorts = cohorts, .classical = classical, .communities = !classical});
            const TrialPlan planted{.cohorts = std::max(1, cohorts / 4), .classical = classical, .effect = 1};
            fmt::print("| {} | {} | {} | {} | {} | {} | {} | {} | {:.2f} |\n", title,
                       classical ? "Classical" : "Default", null.connections, null.thresholdFree, null.components,
                       null.discoveries, null.headline, classical ? "" : fmt::to_string(null.communities),
                       1.0 * runTrials(pool, trouble, planted).planted / kPlantedConnections / planted.cohorts);
            std::fflush(stdout);
        }
    }
}
