#pragma once

#include "engine/analysis/explanation/explanation.h"
#include "ui/figures/brain/scene.h"
#include "ui/state/watched_task.h"
#include "ui/state/workspace.h"

class QComboBox;
class QLabel;
class QPushButton;
class QTabWidget;

namespace cohortex {

class Banner;
class PairPanel;
class SceneView;
class TaskGate;
class TextTable;

/// The connections and regions that the shown run's model uses, on the brain and ranked; and the same for
/// two people.
class ExplainPage : public QWidget {
    Q_OBJECT

public:
    explicit ExplainPage(Workspace& workspace);

private:
    enum Tab { Connections, Regions, TwoPeople };

    QWidget* makeContent();
    QWidget* makeBrain();
    QWidget* makeTables();

    AnalysisRequest request() const;
    void followRun();
    void explain();
    void showWhyEmpty();
    void showExplanation();
    void markIfStale();
    void drawBrain();
    void exportTable();
    void copyCommand() const;

    Workspace& workspace_;
    WatchedTask<std::pair<RunPtr, int>> task_;  ///< Asked for a run and the index of one of its methods.
    RunPtr run_;
    ExplanationPtr explanation_;
    Scene blank_;  ///< The cohort's regions, with nothing marked.
    QComboBox* method_;
    Banner* stale_;
    Banner* summary_;
    Banner* cautions_;
    QLabel* regionSummary_ = nullptr;
    SceneView* view_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    QWidget* regionList_ = nullptr;  ///< The table of regions, with its search.
    TextTable* regions_ = nullptr;
    TextTable* connections_ = nullptr;
    PairPanel* pair_ = nullptr;
    TaskGate* gate_ = nullptr;
    QPushButton* train_ = nullptr;
    QPushButton* demo_ = nullptr;
};

}  // namespace cohortex
