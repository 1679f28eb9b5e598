#pragma once

#include "engine/analysis/likeness/connectomes.h"
#include "ui/pages/results/result_panel.h"
#include "ui/state/watched_task.h"
#include "ui/state/workspace.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace cohortex {

class ColumnBox;
class TextTable;

/// The scores of pairs, the map of the subjects, and the selected subject's nearest neighbours.
class SubjectsPanel : public ResultPanel {
public:
    explicit SubjectsPanel(Workspace& workspace);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    /// How alike the connectomes of the shown run's subjects are.
    struct ScanLikeness {
        CohortPtr cohort;
        std::shared_ptr<const Connectomes> connectomes;
        std::vector<double> axis;
        std::string subject;  ///< Whose neighbours these are.
        std::vector<Neighbour> nearest;
    };

    void compareScans();
    void draw();
    void listNeighbours(const Roster& roster, int subject, const std::vector<Neighbour>& nearest);

    Workspace& workspace_;
    std::string method_;
    WatchedTask<std::string> task_;  ///< Asked for the ID of the selected subject.
    ScanLikeness scans_;
    Plot* matrix_;
    Plot* map_;
    ColumnBox* colouring_;
    QComboBox* likeness_;
    QLabel* heading_;
    TextTable* neighbours_;
    QPushButton* openPerson_;
};

}  // namespace cohortex
