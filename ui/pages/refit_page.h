#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QPushButton;
class QStackedLayout;

namespace cohortex {

class Banner;
class EmptyState;

/// A page that looks inside the model of the shown run. Once it is looked at, it asks for its result, which is computed
/// unless the project holds it. It says what to do until there is something to show.
class RefitPage : public QWidget {
    Q_OBJECT

protected:
    /// `name` starts the object names, and is the command that does the same. `activity` shows in the status bar.
    RefitPage(Workspace& workspace, const QString& name, const QString& activity);

    /// Starts task() on request(); call showContent() when it is done.
    virtual void analyse() = 0;

    /// The run has changed: stop any other work on the old one, and let go of it.
    virtual void forget() = 0;

    /// The command-line words for the page's own choices.
    virtual std::vector<std::string> ownArguments() const { return {}; }

    void setContent(QWidget* content);
    /// `numerics` computed what is shown.
    void showContent(const std::string& numerics);
    void addCopyCommand(QMenu& menu);
    void showEvent(QShowEvent* event) override;

    Workspace& workspace() const { return workspace_; }
    const Run& run() const { return *run_; }
    /// The run's own view, with the method that this page has chosen.
    RunView view() const;
    AnalysisRequest request() const { return view().request(*run_->result); }
    const std::shared_ptr<Analyst>& analyst() const { return analyst_; }
    BackgroundTask& task() { return task_; }

    /// Chooses among the run's methods; the page places it.
    QComboBox* methodBox() const { return methodBox_; }

private:
    void takeRun();
    void restart();
    void startIfVisible();
    void showNotice(const QString& title, const QString& explanation, QPushButton* button = nullptr);
    void markIfStale();

    Workspace& workspace_;
    QString name_;
    BackgroundTask task_;
    RunPtr run_;
    std::shared_ptr<Analyst> analyst_;
    std::string shownNumerics_;
    bool started_ = false;
    QComboBox* methodBox_;
    Banner* stale_;
    QStackedLayout* stack_;
    EmptyState* notice_;
    QPushButton* demoButton_;
    QPushButton* trainButton_;
    QPushButton* retryButton_;
};

/// Such as "sub-01 (autism)", for a box that chooses among a cohort's subjects.
QStringList subjectChoices(const Cohort& cohort);

}  // namespace cohortex
