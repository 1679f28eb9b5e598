#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/run_options.h"
#include "app/study_output.h"

namespace cohortex {
namespace {

void runSweep(const Arguments& arguments, const Job& job) {
    if (!arguments.has("vary")) {
        throw UsageError("A sweep needs --vary NAME=VALUES, such as --vary order=1:8.");
    }
    runAndPrintStudy(arguments, job);
}

}  // namespace

Command sweepCommand() {
    return {
        .name = "sweep",
        .usage = "COHORT RUN --vary NAME=VALUES... --out DIR",
        .summary = "Evaluate every combination of some parameters' values, on the same splits.",
        .groups = {cohortOptions(), runOptions(), sweepOptions(), validationOptions(),
                   outputOptions("DIR", "The folder for the results. An interrupted sweep goes on where it stopped; "
                                        "a wider one, with --overwrite, computes only the new cells.")},
        .run = runSweep,
        .examples = {"--demo --methods hs-gcn,s-gcn --vary order=1:8 --out orders",
                     "--demo --vary walk-length=30:100:10 --vary window=1:10 --out walks"}};
}

}  // namespace cohortex
