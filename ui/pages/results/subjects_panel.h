#pragma once

#include "ui/pages/results/result_panel.h"

class QLabel;

namespace cohortex {

class ColumnBox;
class TextTable;
class Workspace;

/// The similarity matrix, the map of the subjects, and the selected subject's nearest neighbours.
class SubjectsPanel : public ResultPanel {
public:
    explicit SubjectsPanel(Workspace& workspace);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    void draw();
    void listNeighbours(const StudyResult& result, const SimilarityView& view, int row,
                        const std::vector<int>& nearest);

    Workspace& workspace_;
    std::string method_;
    Plot* matrix_;
    Plot* map_;
    ColumnBox* colouring_;
    QLabel* heading_;
    TextTable* neighbours_;
};

}  // namespace cohortex
