#pragma once

#include "engine/core/memo.h"
#include "engine/graph/group_graph.h"
#include "ui/state/workspace.h"

#include "engine/cohort/networks.h"
#include "ui/state/watched_task.h"
#include <QWidget>

class QComboBox;
class QLabel;

namespace cohortex {

class Plot;

/// The group graph and the edges that the walks add, as the plan's first network would build them.
class GraphPreview : public QWidget {
public:
    explicit GraphPreview(Workspace& workspace);

private:
    struct Previewed {
        GroupGraph graph;
        std::vector<RegionNetwork> networks;
        int hops = 0;  ///< The most edges between two regions that one layer's filter combines.
    };

    void compute();
    void draw();

    Workspace& workspace_;
    WatchedTask<StudyPlan> task_;
    std::shared_ptr<Memo> cohortMean_;
    std::optional<Previewed> graph_;
    std::vector<int> rows_;  ///< The region in each row, while the matrix is shown.
    QComboBox* view_;
    QLabel* count_;
    Plot* plot_;
};

}  // namespace cohortex
