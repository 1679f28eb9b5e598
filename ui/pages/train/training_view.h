#pragma once

#include "ui/pages/train/learning_curves.h"
#include "ui/state/trainer.h"

#include <QTimer>
#include <QWidget>

namespace cohortex {

class Banner;
class Plot;
class VerdictTiles;

/// The group graph, and the curves of the training that is under way or else of the shown run.
class TrainingView : public QWidget {
public:
    TrainingView(Workspace& workspace, Trainer& trainer);

private:
    void follow(Trainer& trainer);
    void showRun();
    void showVerdict();
    void draw();
    void drawSoon();

    Workspace& workspace_;
    const BackgroundTask& training_;
    LearningCurves curves_;
    StudyResultPtr result_;
    QTimer drawDelay_;
    VerdictTiles* tiles_;
    RunPtr tiled_;
    Banner* status_;
    Plot* roc_;
    Plot* loss_;
    Plot* validation_;
};

}  // namespace cohortex
