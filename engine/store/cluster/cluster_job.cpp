#include "engine/store/cluster/cluster_job.h"

#include "engine/core/numerics.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/cohort_record.h"
#include "engine/store/output.h"
#include "engine/store/record_codec.h"

#include <algorithm>
#include <numeric>

namespace cohortex {
namespace {

namespace fs = std::filesystem;

constexpr auto kJobFile = "job.bin";
constexpr auto kCohortFile = "cohort.bin";
constexpr auto kPartsFolder = "parts";

std::string identityOf(const StudyTasks& work, int parts) {
    std::string text = encodeRecord(toRecord(work.blank.plan)) + std::to_string(parts);
    for (const Task& task : work.tasks) {
        text += task.key;
    }
    return sha256(text);
}

/// Slurm knows the job by this name, so two copies of a folder are two jobs.
std::string slurmName(const fs::path& folder, const std::string& identity) {
    return "cohortex-" + sha256(utf8(fs::canonical(folder)) + identity).substr(0, 12);
}

/// Neighbouring tasks share a split, and so the work that depends on the split alone.
std::vector<int> tasksOfPart(const StudyTasks& work, int part, int parts) {
    const auto boundary = [&](int index) { return static_cast<int>(std::ssize(work.tasks) * index / parts); };
    std::vector<int> tasks(boundary(part) - boundary(part - 1));
    std::iota(tasks.begin(), tasks.end(), boundary(part - 1));
    return tasks;
}

Record readJobRecord(const fs::path& file) {
    const std::string bytes = readFile(file);
    try {
        return decodeRecord(bytes);
    } catch (const Error& error) {
        throw Error("{}: {}", utf8(file), error.what());
    }
}

/// The job file comes last, so that a folder that has one is whole.
void fillJobFolder(const fs::path& folder, const Cohort& cohort, const Record& description, const Job& job) {
    try {
        writeFile(folder / kCohortFile, encodeRecord(cohortRecord(cohort)));
        job.throwIfCancelled();
        writeFile(folder / kJobFile, encodeRecord(description));
    } catch (...) {
        std::error_code ignored;
        fs::remove(folder / kCohortFile, ignored);
        throw;
    }
}

}  // namespace

std::string PartStatus::text() const {
    std::string text = fmt::format("{} of {} parts are finished.", count - queued.size() - missing.size(), count);
    text += queued.empty() ? "" : fmt::format(" Waiting or running: {}.", indexRanges(queued));
    text += missing.empty() ? "" : fmt::format(" Missing: {}.", indexRanges(missing));
    text += missing.empty() || queueFailure.empty() ? "" : " They may still be in the queue. " + queueFailure;
    return text;
}

ClusterJob ClusterJob::write(const fs::path& folder, const Cohort& cohort, const StudyPlan& plan, int parts,
                             const SlurmResources& resources, const Job& job) {
    resources.check();
    job.report("Writing the job", 0, 1);
    const StudyTasks work = listTasks(cohort, plan);
    parts = std::clamp(parts, 1, std::min(kMaxParts, static_cast<int>(work.tasks.size())));
    const std::string identity = identityOf(work, parts);
    const bool isNew = !fs::exists(folder);
    const FolderClaim claim(folder);
    if (isNew) {
        // Clusters share their disks between many users, and these are patients' data.
        fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove);
    }
    if (!claim.holdsFiles()) {
        const Record description{{{"numerics", currentNumerics()},
                                  {"version", std::string(COHORTEX_VERSION)},
                                  {"identity", identity},
                                  {"parts", static_cast<double>(parts)},
                                  {"plan", std::vector{toRecord(plan)}}}};
        fillJobFolder(folder, cohort, description, job);
    } else if (!fs::exists(folder / kJobFile) || ClusterJob(folder).identity_ != identity) {
        throw Error("{} holds other files or a different job. Name a new or empty folder.", utf8(folder));
    }
    ClusterJob written(folder);
    writeJobScript(written.folder_, slurmName(folder, identity), parts, resources);
    return written;
}

ClusterJob::ClusterJob(const fs::path& folder) : folder_(fs::weakly_canonical(fs::absolute(folder))) {
    if (!fs::exists(folder / kJobFile)) {
        throw Error("{} is not the folder of a cluster job: it has no {}.", utf8(folder), kJobFile);
    }
    const Record description = readJobRecord(folder / kJobFile);
    if (const auto numerics = description.getOr<std::string>("numerics", "unknown"); numerics != currentNumerics()) {
        throw Error("Cohortex {} (numerics {}) wrote the job in {}, and this is {} (numerics {}). Fits from different "
                    "versions cannot be "
                    "mixed, so run and merge it with the program that wrote it.",
                    description.get<std::string>("version"), numerics, utf8(folder), COHORTEX_VERSION,
                    currentNumerics());
    }
    identity_ = description.get<std::string>("identity");
    plan_ = fromRecord<StudyPlan>(description.child("plan"));
    partCount_ = description.integer("parts");
}

Cohort ClusterJob::readCohort() const {
    return cohortFromRecord(readJobRecord(folder_ / kCohortFile));
}

StudyTasks ClusterJob::work(const Cohort& cohort) const {
    StudyTasks work = listTasks(cohort, plan_);
    if (identityOf(work, partCount_) != identity_) {
        throw Error("{} is not the cohort that this job was written for.", utf8(folder_ / kCohortFile));
    }
    return work;
}

fs::path ClusterJob::partFile(int part) const {
    return folder_ / kPartsFolder / fmt::format("{}.bin", part);
}

std::optional<Record> ClusterJob::readPart(int part) const {
    if (!fs::exists(partFile(part))) {
        return std::nullopt;
    }
    const std::string bytes = readFile(partFile(part));
    try {
        Record record = decodeRecord(bytes);
        const bool belongs = record.get<std::string>("identity") == identity_ && record.integer("part") == part;
        return belongs ? std::optional(std::move(record)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void ClusterJob::runPart(int part, const Job& job) const {
    if (part < 1 || part > partCount_) {
        throw UsageError("The job has parts 1 to {}, and no part {}.", partCount_, part);
    }
    if (readPart(part)) {
        return;
    }
    fs::create_directories(folder_ / kPartsFolder);
    const Cohort cohort = readCohort();
    const StudyTasks study = work(cohort);
    const std::vector<int> tasks = tasksOfPart(study, part, partCount_);
    MemoryStore store;
    runTasks(cohort, study, tasks, store, job);

    std::vector<Record> outcomes;
    outcomes.reserve(tasks.size());
    for (const int task : tasks) {
        outcomes.push_back(toRecord(*store.find(study.tasks[task].key)));
    }
    writeFile(partFile(part),
              encodeRecord({{{"identity", identity_}, {"part", static_cast<double>(part)}, {"outcomes", outcomes}}}));
}

PartStatus ClusterJob::status(const Job& job) const {
    // The queue is read first, so that a part which ends meanwhile is not taken for missing.
    PartStatus status{.count = partCount_};
    std::set<int> inQueue;
    try {
        inQueue = queuedIndices(slurmName(folder_, identity_), job);
    } catch (const Error& error) {
        status.queueFailure = error.what();
    }
    for (const int part : unfinishedParts(job)) {
        (inQueue.contains(part) ? status.queued : status.missing).push_back(part);
    }
    return status;
}

std::vector<int> ClusterJob::unfinishedParts(const Job& job) const {
    std::vector<int> parts;
    for (int part = 1; part <= partCount_; ++part) {
        job.report("Checking the parts", part, partCount_);
        if (!readPart(part)) {
            parts.push_back(part);
        }
    }
    return parts;
}

std::string ClusterJob::submit(const SlurmResources& changes, const Job& job) const {
    changes.check();
    const PartStatus before = status(job);
    if (before.missing.empty()) {
        return "Nothing needs submitting. " + before.text();
    }
    if (!before.queueFailure.empty()) {
        throw Error("Nothing was submitted. {}", before.queueFailure);
    }
    const std::string number = submitArray(folder_, slurmName(folder_, identity_), before.missing, changes, job);
    return fmt::format("Submitted {} {} as Slurm job {}.", before.missing.size() == 1 ? "part" : "parts",
                       indexRanges(before.missing), number);
}

StudyResultPtr ClusterJob::merge(const Cohort& cohort, const Job& job) const {
    MemoryStore store;
    for (int part = 1; part <= partCount_; ++part) {
        job.report("Merging the parts", part, partCount_);
        const auto record = readPart(part);
        if (!record) {
            throw Error("The job cannot be merged yet. {}", status(job).text());
        }
        for (const Record& outcome : record->get<std::vector<Record>>("outcomes")) {
            store.keep(std::make_shared<const Outcome>(fromRecord<Outcome>(outcome)));
        }
    }
    return collectStudy(work(cohort), store);
}

}  // namespace cohortex
