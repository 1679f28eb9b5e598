#pragma once

#include "ui/pages/person/judge.h"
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

    void present(const JudgedPtr& judged);
    const JudgedPtr& judged() const { return judged_; }
    QMenu& tablesMenu() const { return *tables_; }

signals:
    void sheetRequested(const cohortex::JudgedPtr& judged, const std::string& column);

private:
    JudgedPtr judged_;
    QLabel* name_;
    QLabel* particulars_;
    QLabel* headline_;
    QLabel* basis_;
    Banner* cautions_;
    QMenu* tables_;
    StandingTab* standing_;
    DeviationsTab* deviations_;
    PersonCommunitiesTab* communities_;
};

}  // namespace cohortex
