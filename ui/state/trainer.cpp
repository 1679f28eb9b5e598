#include "ui/state/trainer.h"

#include "engine/analysis/study/study.h"

namespace cohortex {

Trainer::Trainer(Workspace& workspace) : workspace_(workspace), task_(workspace.jobs(), tr("Training")) {}

void Trainer::start() {
    const CohortPtr cohort = workspace_.cohort();
    if (!cohort) {
        return;
    }
    const auto train = [this, cohort, plan = workspace_.plan(), store = workspace_.resultStore()](const TaskJob& job) {
        StudyObserver observer;
        observer.onEpoch = [&](const std::string& method, int split, const EpochReport& report) {
            job.post([this, method, split, report] { emit epochEnded(method, split, report); });
        };
        observer.onPartial = [&](const StudyResultPtr& partial) {
            job.post([this, partial] { emit splitEnded(partial); });
        };
        return runStudy(*cohort, plan, *store, job, observer);
    };
    task_.start(train, [this, cohort](const StudyResultPtr& result) { finish(cohort, result); });
    emit started();
}

void Trainer::finish(const CohortPtr& cohort, const StudyResultPtr& result) {
    if (const RunPtr earlier = workspace_.findRun(*result->roster, result->plan)) {
        workspace_.showRun(earlier);
    } else {
        workspace_.addRun(cohort, result);
    }
    emit finished();
}

}  // namespace cohortex
