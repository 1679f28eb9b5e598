#pragma once

#include "ui/pages/results/result_panel.h"
#include "ui/state/workspace.h"

namespace cohortex {

class ColumnBox;

/// The model's held-out score against any column of the subject table.
class AgainstPanel : public ResultPanel {
public:
    explicit AgainstPanel(Workspace& workspace);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    void draw();

    Workspace& workspace_;
    std::string method_;
    ColumnBox* column_;
    Plot* plot_;
};

}  // namespace cohortex
