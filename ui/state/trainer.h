#pragma once

#include "ui/state/workspace.h"

namespace cohortex {

/// Runs the workspace's plan on its cohort in the background, and adds the result to the history.
class Trainer : public QObject {
    Q_OBJECT

public:
    explicit Trainer(Workspace& workspace);

    /// Replaces any training that is under way.
    void start();
    BackgroundTask& task() { return task_; }

signals:
    void started();
    void finished();
    void epochEnded(const std::string& method, int split, const cohortex::EpochReport& report);
    void splitEnded(const cohortex::StudyResultPtr& partial);

private:
    void finish(const CohortPtr& cohort, const StudyResultPtr& result);

    Workspace& workspace_;
    BackgroundTask task_;
};

}  // namespace cohortex
