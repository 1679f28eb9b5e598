#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/cohort_gate.h"

#include <optional>

class QComboBox;
class QLabel;
class QLayout;
class QProgressBar;
class QPushButton;

namespace cohortex {

class Banner;
class SweepForm;
class SweepResults;

/// Runs sweeps and shows them as they fill in. Finished fits are in the workspace's store, so pausing is only
/// stopping, and resuming only starting again.
class SweepPage : public CohortGate {
    Q_OBJECT

public:
    explicit SweepPage(Workspace& workspace);

private:
    QLayout* runControls();
    QLayout* historyRow();
    void start(const StudyPlan& plan);
    void togglePause();
    void stop();
    void followShownSweep();
    void refresh();
    void listSweeps();
    void showMessage();

    Workspace& workspace_;
    SweepForm* form_;
    SweepResults* results_;
    Banner* message_;
    QPushButton* run_;
    QPushButton* pause_;
    QPushButton* cancel_;
    QPushButton* cluster_;
    QComboBox* history_;
    QPushButton* remove_;
    QProgressBar* bar_;
    QLabel* status_;

    std::optional<StudyPlan> active_;  ///< Running or paused.
    bool paused_ = false;
    QStringList listed_;
    BackgroundTask sweeping_;
};

}  // namespace cohortex
