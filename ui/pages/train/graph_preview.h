#pragma once

#include "engine/core/memo.h"
#include "engine/graph/group_graph.h"
#include "ui/state/workspace.h"

#include "engine/cohort/networks.h"
#include <QWidget>

class QComboBox;
class QLabel;

namespace cohortex {

class Plot;

/// The group graph and the edges that the walks add, as the plan's first network would build them.
class GraphPreview : public QWidget {
public:
    explicit GraphPreview(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Previewed {
        GroupGraph graph;
        std::vector<RegionNetwork> networks;
        int links = 0;  ///< How far one layer's filter reaches.
    };

    void compute();
    void draw();

    Workspace& workspace_;
    BackgroundTask task_;
    std::shared_ptr<Memo> cohortMean_;
    std::optional<Previewed> graph_;
    std::vector<int> rows_;  ///< The region in each row, while the matrix is shown.
    QComboBox* view_;
    QLabel* count_;
    Plot* plot_;
};

}  // namespace cohortex
