#include "app/cluster_options.h"
#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/robustness_output.h"
#include "app/run_options.h"
#include "app/study_output.h"
#include "app/terminal.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/store/cluster/cluster_job.h"
#include "engine/store/result_folder.h"

namespace cohortex {
namespace {

void runClusterWrite(const Arguments& arguments, const Job& job) {
    const std::string folder = arguments.required("out");
    const int parts = static_cast<int>(arguments.integer("parts", 1, kMaxParts).value_or(kDefaultParts));
    const SlurmResources resources = readResources(arguments);
    const StudyPlan plan = readPlan(arguments);
    const Cohort cohort = openMeasures(arguments, job);
    const ClusterJob written = ClusterJob::write(utf8Path(folder), cohort, plan, parts, resources, job);
    printLine(fmt::format("Wrote {} parts to {}. On this computer: {}.", written.partCount(), folder,
                          estimateStudy(cohort, plan).text()));
    submitIfAsked(arguments, written, job);
}

void runClusterSubmit(const Arguments& arguments, const Job& job) {
    printLine(ClusterJob(utf8Path(arguments.positional(0, "JOB"))).submit(readResources(arguments), job));
}

void runClusterPart(const Arguments& arguments, const Job& job) {
    arguments.required("part");
    const int part = static_cast<int>(*arguments.integer("part", 1, kMaxParts));

    const ClusterJob cluster(utf8Path(arguments.positional(0, "JOB")));
    printLine(fmt::format("Computing part {} of {}.", part, cluster.partCount()));
    cluster.runPart(part, job);
    printLine("Finished.");
}

void runClusterMerge(const Arguments& arguments, const Job& job) {
    const std::string folder = arguments.required("out");
    const ClusterJob cluster(utf8Path(arguments.positional(0, "JOB")));
    const auto cohort = std::make_shared<const Cohort>(cluster.readCohort());
    if (cluster.robustness()) {
        printRobustness(runRobustnessInto(utf8Path(folder), arguments.has("overwrite"), cohort, *cluster.robustness(),
                                          cluster.croppedReader(), Inputs::of(*cohort).addFilesIn(cluster.folder()),
                                          job, cluster.mergeReadings(job)));
        return;
    }
    writeAndPrintStudy(cohort, job, [&](const MoreFiles& more) {
        StudyResultPtr result = cluster.merge(*cohort, job);
        writeResultFolder(utf8Path(folder), arguments.has("overwrite"), *result,
                          Inputs::of(*result->roster).addFilesIn(cluster.folder()), more);
        return result;
    });
}

}  // namespace

Command clusterWriteCommand() {
    const OptionGroup job{
        "Job options",
        {{"out", "JOB", "A new or empty folder for the job. It will hold the cohort's matrices."},
         {"parts", "N", fmt::format("Tasks in the array, at most {}. The default is {}.", kMaxParts, kDefaultParts)},
         {"submit", "", "Submit the job at once."}}};
    return {.name = "cluster-write",
            .usage = "COHORT RUN [--vary NAME=VALUES]... --out JOB",
            .summary = "Write a sweep, a nested search or a permutation test out as a Slurm job array.",
            .groups = {cohortOptions(), runOptions(), sweepOptions(), validationOptions(), job, slurmOptions()},
            .run = runClusterWrite,
            .qt = QtUse::Events,
            .examples = {"--demo --vary walk-length=10:80:10 --vary window=1:10 --parts 40 --out job",
                         "--demo --permutations 1000 --cpus 4 --time 2:00:00 --out job --submit"}};
}

Command clusterSubmitCommand() {
    return {.name = "cluster-submit",
            .usage = "JOB",
            .summary = "Submit those parts of a job that are neither finished nor in the queue.",
            .groups = {slurmOptions()},
            .run = runClusterSubmit,
            .qt = QtUse::Events,
            .examples = {"job --time 8:00:00"}};
}

Command clusterRunCommand() {
    return {.name = "cluster-run",
            .usage = "JOB --part N",
            .summary = "Compute one part of a job, as each task of the array does.",
            .groups = {{"Part options",
                        {{"part", "N", "The part, counted from 1."},
                         {"threads", "N", "Threads to use. The default is one for each core."}}}},
            .run = runClusterPart};
}

Command clusterMergeCommand() {
    return {.name = "cluster-merge",
            .usage = "JOB --out DIR",
            .summary = "Merge a job's parts into a result folder, or name the parts that are missing.",
            .groups = {outputOptions("DIR", "The folder for the results.")},
            .run = runClusterMerge,
            .qt = QtUse::Events,
            .examples = {"job --out results"}};
}

}  // namespace cohortex
