#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/study/nested_search.h"
#include "engine/analysis/study/study.h"
#include "engine/analysis/study/study_cost.h"
#include "engine/core/limits.h"
#include "engine/core/lists.h"
#include "engine/core/parallel.h"
#include "engine/model/input/scan_products.h"

#include <algorithm>
#include <chrono>
#include <span>

namespace cohortex {
namespace {

/// One for each task of a work; null where it is missing.
using TaskOutcomes = std::vector<OutcomePtr>;

std::vector<int> allTasks(const StudyTasks& work) {
    std::vector<int> tasks = indicesBelow(work.tasks.size());
    return tasks;
}

TaskOutcomes findOutcomes(const StudyTasks& work, const std::vector<int>& tasks, OutcomeStore& store) {
    TaskOutcomes outcomes(work.tasks.size());
    for (const int task : tasks) {
        outcomes[task] = store.find(work.tasks[task].key);
    }
    return outcomes;
}

StudyResultPtr assembleStudy(const StudyTasks& work, const TaskOutcomes& outcomes) {
    StudyResult study = work.blank;
    const std::size_t splits = study.splits.size();
    for (std::size_t index = 0; index < study.methods.size(); ++index) {
        MethodResult& entry = study.methods[index];
        const std::span tasks(work.entryTasks[index]);
        std::ranges::transform(tasks.first(splits), entry.outcomes.begin(), [&](int task) { return outcomes[task]; });
        for (std::size_t start = splits; start < tasks.size(); start += splits) {
            std::vector<double> metrics;
            for (const int task : tasks.subspan(start, splits)) {
                if (outcomes[task]) {
                    metrics.push_back(outcomes[task]->metrics[study.roster->target.kind().main]);
                }
            }
            if (metrics.size() == splits) {
                entry.permutedMetrics.push_back(meanAndDeviation(metrics).mean);
            }
        }
    }
    return summarise(std::move(study));
}

Outcome divergedOutcome(const Roster& roster, const std::vector<int>& test) {
    const auto size = std::ssize(test);
    Scores ties{
        Matrix::Zero(size, roster.target.groupCount()), std::vector<int>(size),
        [](const std::vector<int>& rows) -> Matrix { return Matrix::Zero(std::ssize(rows), std::ssize(rows)); }};
    Outcome outcome = measureOutcome(roster, test, std::move(ties), false);
    outcome.diverged = true;
    return outcome;
}

std::array<int, 3> placeOf(const Task& task) {
    return {task.permutation, task.split, task.input};
}

std::shared_ptr<const Roster> labelling(const StudyResult& study, int permutation) {
    const Random random = Random(study.plan.seed).derive("permutation", permutation);
    return permutation == 0 ? study.roster : std::make_shared<Roster>(shuffleWithinSite(*study.roster, random));
}

/// What the tasks of one split share. The models' caches live in it, and go with it.
struct OpenSplit {
    OpenSplit(const Cohort& cohort, const StudyResult& study, const Task& task)
        : place(placeOf(task)), roster(labelling(study, task.permutation)),
          // The splits are stratified by label, so the test is exact only if each labelling gets its own.
          split(task.permutation == 0 ? study.splits[task.split] : makeSplits(*roster, study.plan).at(task.split)),
          training(cohort, *roster, split.train), test(makeSample(cohort, split.test)) {
        if (task.permutation == 0) {
            covariates.emplace(cohort, roster->sites, split.test);
        }
    }

    bool serves(const Task& task) const { return placeOf(task) == place; }

    std::array<int, 3> place;
    std::shared_ptr<const Roster> roster;
    Split split;
    TrainingSide training;
    Sample test;
    std::optional<Nuisance> covariates;
};

class TaskRunner {
public:
    TaskRunner(const Cohort& cohort, const StudyTasks& work, OutcomeStore& store, const Job& job,
               const StudyObserver& observer)
        : cohort_(cohort), work_(work), store_(store), job_(job), observer_(observer) {}

    TaskOutcomes run(std::vector<int> tasks) {
        outcomes_ = findOutcomes(work_, tasks, store_);
        std::erase_if(tasks, [&](int task) { return outcomes_[task] != nullptr; });
        total_ = static_cast<int>(tasks.size());
        makeBatches(tasks);
        publish();
        try {
            job_.report(stage(), 0, total_);
            // The batches that cannot fill every lane go last and apart, so that the idle threads work inside them.
            const int count = static_cast<int>(batches_.size());
            const int lanes = concurrentTasks(cohort_);
            runBatches(count - count % lanes, lanes);
            runBatches(count, count % lanes);
        } catch (const Cancelled&) {
            publish();
            throw;
        }
        return std::move(outcomes_);
    }

private:
    using Clock = std::chrono::steady_clock;
    using Batch = std::pair<std::span<const int>, std::shared_ptr<const OpenSplit>>;

    /// A sweep's tasks start one by one, so that its cells fill evenly. Otherwise a lane takes a whole split, and
    /// never waits for what another is putting into the split's caches.
    void makeBatches(const std::vector<int>& tasks) {
        const auto place = [&](int task) { return placeOf(work_.tasks[task]); };
        for (const int task : tasks) {
            if (batches_.empty() || work_.blank.plan.isSweep() || place(batches_.back().back()) != place(task)) {
                batches_.emplace_back();
            }
            batches_.back().push_back(task);
        }
    }

    void runBatches(int end, int lanes) {
        parallelFor(lanes, [&](int /*lane*/) {
            try {
                while (const auto batch = takeBatch(end)) {
                    for (const int task : batch->first) {
                        finish(task, compute(work_.tasks[task], *batch->second));
                    }
                }
            } catch (...) {
                const std::scoped_lock lock(queueMutex_);
                nextBatch_ = end;
                throw;
            }
        });
    }

    std::optional<Batch> takeBatch(int end) {
        const std::scoped_lock lock(queueMutex_);
        if (nextBatch_ >= end) {
            return std::nullopt;
        }
        const std::vector<int>& tasks = batches_[nextBatch_++];
        const Task& first = work_.tasks[tasks.front()];
        if (!openSplit_ || !openSplit_->serves(first)) {
            openSplit_ = std::make_shared<OpenSplit>(cohort_, work_.blank, first);
        }
        // The last batch of a split takes it along, so that it is freed when that batch ends.
        const bool needed =
            nextBatch_ < std::ssize(batches_) && openSplit_->serves(work_.tasks[batches_[nextBatch_].front()]);
        return Batch(tasks, needed ? openSplit_ : std::exchange(openSplit_, nullptr));
    }

    OutcomePtr compute(const Task& task, const OpenSplit& open) const {
        job_.throwIfCancelled();
        Outcome outcome;
        try {
            outcome = fitAndTest(task, open);
        } catch (const Diverged&) {
            // One learning rate that is too high should not end a whole sweep.
            if (!work_.blank.plan.isSweep()) {
                throw;
            }
            outcome = divergedOutcome(*open.roster, open.split.test);
            addPartialCorrelation(*open.roster, open.split.test, *open.covariates, outcome);
        }
        outcome.key = task.key;
        return std::make_shared<const Outcome>(std::move(outcome));
    }

    Outcome fitAndTest(const Task& task, const OpenSplit& open) const {
        const StudyPlan& plan = work_.blank.plan;
        const MethodResult& entry = work_.blank.methods[task.entry];
        const Method& method = findMethod(entry.method);
        FitContext context{fitRandom(plan, task.split), job_.quiet(), {}};
        if (observer_.onEpoch && task.permutation == 0) {
            context.onEpoch = [&](const EpochReport& report) { observer_.onEpoch(entry.method, task.split, report); };
        }
        auto [fit, tuned] =
            open.training.fit(method, entry.settings, searchGrid(plan, method), plan.isSweep(), context);
        Scores scores = fit.model->score(open.test, context.job);

        Outcome outcome;
        if (task.permutation > 0) {
            outcome.metrics.values.fill(kUnknown);
            outcome.metrics[open.roster->target.kind().main] =
                measureMain(*open.roster, open.split.test, scores.groups).value;
            return outcome;
        }
        outcome = measureOutcome(*open.roster, open.split.test, std::move(scores), task.split == 0 && !plan.isSweep());
        if (method.family->readsScans) {
            addPartialCorrelation(*open.roster, open.split.test, *open.covariates, outcome);
        }
        outcome.fit = std::move(fit.summary);
        outcome.tuned = std::move(tuned);
        return outcome;
    }

    void finish(int task, const OutcomePtr& outcome) {
        store_.keep(outcome);
        const std::scoped_lock lock(resultMutex_);
        outcomes_[task] = outcome;
        if (++done_ < total_ && Clock::now() >= nextPublication_) {
            publish();
        }
        job_.report(stage(), done_, total_);
    }

    /// Summaries of a large sweep take a while, so they are held to a twentieth of one thread's time.
    void publish() {
        if (observer_.onPartial) {
            const auto start = Clock::now();
            observer_.onPartial(assembleStudy(work_, outcomes_));
            nextPublication_ = done_ == 0 ? start : start + 20 * (Clock::now() - start);
        }
    }

    const char* stage() const { return work_.blank.plan.isSweep() ? "Sweeping" : "Training and testing"; }

    const Cohort& cohort_;
    const StudyTasks& work_;
    OutcomeStore& store_;
    const Job& job_;
    const StudyObserver& observer_;
    /// Held, so that the splits share them.
    std::vector<std::shared_ptr<const ScanProducts>> products_ = ScanProducts::of(cohort_);

    std::mutex queueMutex_;
    std::vector<std::vector<int>> batches_;
    int nextBatch_ = 0;
    std::shared_ptr<const OpenSplit> openSplit_;

    std::mutex resultMutex_;
    TaskOutcomes outcomes_;
    int done_ = 0;
    int total_ = 0;
    Clock::time_point nextPublication_;
};

}  // namespace

StudyResultPtr runStudy(const Cohort& cohort, const StudyPlan& plan, OutcomeStore& store, const Job& job,
                        const StudyObserver& observer) {
    return runStudy(cohort, listTasks(cohort, plan), store, job, observer);
}

StudyResultPtr runStudy(const Cohort& cohort, const StudyTasks& work, OutcomeStore& store, const Job& job,
                        const StudyObserver& observer) {
    requireMemory(estimateStudy(cohort, work.blank.plan).bytes, "This study");
    return assembleStudy(work, TaskRunner(cohort, work, store, job, observer).run(allTasks(work)));
}

void runTasks(const Cohort& cohort, const StudyTasks& work, const std::vector<int>& tasks, OutcomeStore& store,
              const Job& job, const StudyObserver& observer) {
    TaskRunner(cohort, work, store, job, observer).run(tasks);
}

StudyResultPtr collectStudy(const StudyTasks& work, OutcomeStore& store) {
    return assembleStudy(work, findOutcomes(work, allTasks(work), store));
}

}  // namespace cohortex
