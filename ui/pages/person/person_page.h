#pragma once

#include "ui/pages/person/assessor_cache.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QPushButton;
class QPushButton;
class QStackedWidget;

namespace cohortex {

class AssessmentView;
class Banner;
class EmptyState;
class ModelPanel;
class NewcomersCard;

/// One member of the cohort, or one new scan, in context. Scans and model files may be dropped on it.
class PersonPage : public QWidget {
    Q_OBJECT

public:
    explicit PersonPage(Workspace& workspace);

signals:

    void sheetRequested(const cohortex::AssessedPtr& assessed);

protected:
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addExports();
    void listMembers();
    void followSelection();
    void assessMember(int member, bool sameScanner = false);
    void present(const AssessedPtr& assessed);

    Workspace& workspace_;

    BackgroundTask task_;
    CohortPtr members_;  ///< Those who can be chosen; null until there is a model.
    bool behindSelection_ = false;
    ModelPanel* models_;
    QComboBox* member_;
    NewcomersCard* newcomers_;
    AssessmentView* view_;
    EmptyState* empty_;
    Banner* refusal_;
    QStackedWidget* stack_;
    QPushButton* toVisits_;
};

}  // namespace cohortex
