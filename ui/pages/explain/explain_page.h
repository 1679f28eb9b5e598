#pragma once

#include "engine/analysis/explanation/explanation.h"
#include "ui/figures/brain/scene.h"
#include "ui/pages/refit_page.h"

class QLabel;
class QTabWidget;

namespace cohortex {

class PairPanel;
class SceneView;
class TextTable;

/// The connections and regions that the model uses, on the brain and ranked; and the same for two people.
class ExplainPage : public RefitPage {
    Q_OBJECT

public:
    explicit ExplainPage(Workspace& workspace);

private:
    void analyse() override;
    void forget() override;
    std::vector<std::string> ownArguments() const override;

    enum Tab { Connections, Regions, TwoPeople };

    QWidget* makeBrain();
    QWidget* makeTables();

    void drawBrain();
    void exportTable();

    ExplanationPtr explanation_;
    Scene blank_;  ///< The cohort's regions, with nothing marked.
    Banner* summary_;
    Banner* cautions_;
    QLabel* regionSummary_ = nullptr;
    SceneView* view_ = nullptr;
    QTabWidget* tabs_ = nullptr;
    QWidget* regionList_ = nullptr;  ///< The table of regions, with its search.
    TextTable* regions_ = nullptr;
    TextTable* connections_ = nullptr;
    PairPanel* pair_ = nullptr;
};

}  // namespace cohortex
