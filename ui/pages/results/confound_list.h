#pragma once

#include "engine/analysis/study/remedies.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace cohortex {

/// The shown run's confounds, each with a button for every remedy, which applies it and trains again.
class ConfoundList : public QWidget {
public:
    explicit ConfoundList(Workspace& workspace);

    void showRun(const StudyResult& result);

private:
    void apply(const Remedy& remedy, const StudyPlan& plan);
    void train(const StudyPlan& plan);

    Workspace& workspace_;
    BackgroundTask task_;
};

}  // namespace cohortex
