#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/study_output.h"

namespace cohortex {

Command evaluateCommand() {
    return {
        .name = "evaluate",
        .usage = "COHORT RUN --out DIR",
        .summary = "Train methods on some people and test them on others.",
        .groups = {cohortOptions(), runOptions(), validationOptions(),
                   outputOptions("DIR", "The folder for the results. An interrupted run goes on where it stopped.")},
        .run = runAndPrintStudy,
        .examples = {"--demo --methods hs-gcn,s-gcn,linear --out demo",
                     "scans --table participants.tsv --label diagnosis --split site --permutations 99 --out sites"}};
}

}  // namespace cohortex
