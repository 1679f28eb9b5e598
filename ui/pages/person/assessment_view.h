#pragma once

#include "ui/pages/person/assessor_cache.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace cohortex {

class Banner;
class DeviationsTab;
class PersonCommunitiesTab;
class StandingTab;

/// One person: the result, and a tab for each question about them.
class AssessmentView : public QWidget {
    Q_OBJECT

public:
    explicit AssessmentView(Workspace& workspace);

    void present(const AssessedPtr& assessed);
    const AssessedPtr& assessed() const { return assessed_; }
    QMenu& tablesMenu() const { return *tables_; }

signals:
    void sheetRequested(const cohortex::AssessedPtr& assessed);
    void sameScannerConfirmed();

private:
    AssessedPtr assessed_;
    QLabel* name_;
    QLabel* particulars_;
    QLabel* headline_;
    QLabel* basis_;
    Banner* cautions_;
    QWidget* scannerQuestion_;
    QMenu* tables_;
    StandingTab* standing_;
    DeviationsTab* deviations_;
    PersonCommunitiesTab* communities_;
};

}  // namespace cohortex
