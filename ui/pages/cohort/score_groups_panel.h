#pragma once

#include "ui/pages/cohort/cohort_panel.h"
#include "ui/pages/cohort/score_preview.h"
#include "ui/state/cohort_editor.h"

class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace cohortex {

class Plot;
class SceneView;

/// Makes groups by K-means on behavioural columns, and shows them in a scatter before they are adopted.
class ScoreGroupsPanel : public CohortPanel {
public:
    explicit ScoreGroupsPanel(CohortEditor& editor);

private:
    void showCohort(const CohortPtr& cohort) override;
    void listColumns(const std::vector<int>& columns);
    ScoreGrouping grouping() const;
    void preview();
    void clearPreview(const QString& reason);
    void showSelectedSubject();

    CohortEditor& editor_;
    BackgroundTask listing_;
    BackgroundTask clustering_;
    ScorePreview shown_;
    QListWidget* columns_;
    QSpinBox* count_;
    QPushButton* adopt_;
    QLabel* summary_;
    SceneView* view_;
    QWidget* scatter_;
    Plot* plot_;
};

}  // namespace cohortex
