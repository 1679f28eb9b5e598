#pragma once

#include "ui/figures/sweep_figures.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace cohortex {

class Banner;
class Card;
class Plot;

/// A sweep's figure, and beside it the cell that was clicked, or else the best one.
class SweepResults : public QWidget {
    Q_OBJECT

public:
    explicit SweepResults(Workspace& workspace);

    /// It may be unfinished, or null. The user's choices stay while the plan does.
    void setResult(StudyResultPtr result);
    const StudyResultPtr& result() const { return result_; }

private:
    Card* figureCard();
    Card* cellCard();
    void listMetrics(const Target& target);
    void measureReplication();
    void redraw();
    void selectEntry(int outer, int inner);
    const MethodResult* shownEntry() const;
    void showCell();
    /// The Train page's plan with the shown cell's values.
    StudyPlan planWithCell() const;
    void showAdoption();

    Workspace& workspace_;
    QComboBox* metric_;
    QComboBox* style_;
    QComboBox* method_;
    Plot* plot_;
    QLabel* cellHeading_;
    QLabel* cellFigures_;
    QComboBox* rocKind_;
    Plot* roc_;
    QPushButton* adopt_;
    Banner* adopted_;
    QLabel* replicationText_;
    BackgroundTask replicating_;
    std::optional<ReplicationSweep> replication_;  ///< Of `result_`, once that has finished.

    StudyResultPtr result_;
    std::vector<Metric> metrics_;  ///< The first items of `metric_`; validation and the communities' measures follow.
    std::vector<std::vector<int>> entries_;
    int selected_ = -1;
};

}  // namespace cohortex
