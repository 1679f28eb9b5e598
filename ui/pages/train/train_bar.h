#pragma once

#include "ui/state/trainer.h"
#include "ui/widgets/controls.h"

#include <QTimer>

class QCheckBox;

namespace cohortex {

/// Train and Cancel, what the plan will cost, and the offer to retrain as the settings change.
class TrainBar : public Card {
public:
    TrainBar(Workspace& workspace, Trainer& trainer);

private:
    void estimate();
    void showRunning(bool running);

    Workspace& workspace_;
    BackgroundTask estimating_;
    QTimer retrainDelay_;
    QLabel* estimate_;
    QCheckBox* retrain_;
    QPushButton* train_;
    QPushButton* cancel_;
};

}  // namespace cohortex
