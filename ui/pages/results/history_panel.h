#pragma once

#include "ui/pages/results/result_panel.h"
#include "ui/state/workspace.h"

class QPlainTextEdit;

namespace cohortex {

class TextTable;

/// Every evaluation so far, to compare, return to or remove, and the command line of the one shown.
class HistoryPanel : public ResultPanel {
public:
    explicit HistoryPanel(Workspace& workspace);

    void present(const StudyResult& result, const MethodResult& chosen) override;

private:
    Workspace& workspace_;
    TextTable* table_;
    QPlainTextEdit* command_;
};

/// The evaluations of the history, newest first.
std::vector<RunPtr> evaluations(const Workspace& workspace);

/// Where a plan departs from the usual one, in a few words.
QString planSummary(const StudyPlan& plan);

/// Such as "Run 2: HS-GCN on diagnosis, in 172 subjects (SITE=NYU); 20 × 40% held out".
QString runTitle(const Run& run);

}  // namespace cohortex
