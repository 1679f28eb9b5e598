#pragma once

#include "engine/core/table.h"
#include "ui/pages/results/result_panel.h"

namespace cohortex {

class TextTable;

/// Every method by every metric, as a table and as bars.
class OverviewPanel : public ResultPanel {
public:
    OverviewPanel();

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    TextTable* table_;
    Plot* aucs_;
    Plot* accuracies_;
    Table summary_;
};

}  // namespace cohortex
