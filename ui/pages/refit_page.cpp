#include "ui/pages/refit_page.h"

#include "engine/core/shell.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/empty_state.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QVBoxLayout>

namespace cohortex {

RefitPage::RefitPage(Workspace& workspace, const QString& name, const QString& activity)
    : workspace_(workspace), name_(name), task_(workspace.jobs(), activity, BackgroundTask::Scope::Window),
      methodBox_(choiceBox(tr("Method"), name + "Method")), stale_(new Banner(name + "Stale")),
      stack_(new QStackedLayout), notice_(new EmptyState(name + "Empty", {}, {})) {
    trainButton_ = notice_->addButton(tr("Train"), name + "Train", [this] { emit workspace_.trainingRequested(); });
    demoButton_ = notice_->addButton(tr("Open the demo"), name + "Demo", [this] { emit workspace_.demoRequested(); });
    retryButton_ = notice_->addButton(tr("Try again"), name + "Retry", [this] { restart(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(stale_);
    column->addLayout(stack_, 1);
    stack_->addWidget(notice_);

    connect(&workspace, &Workspace::shownRunChanged, this, &RefitPage::takeRun);
    connect(&workspace, &Workspace::cohortChanged, this, &RefitPage::takeRun);
    connect(methodBox_, &QComboBox::activated, this, &RefitPage::restart);
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { showNotice(tr("This could not be done"), message, retryButton_); });
    connect(&task_, &BackgroundTask::cancelled, this,
            [this] { showNotice(tr("Cancelled"), tr("Nothing was lost."), retryButton_); });
}

void RefitPage::setContent(QWidget* content) {
    stack_->addWidget(content);
    takeRun();
}

void RefitPage::showContent(const std::string& numerics) {
    shownNumerics_ = numerics;
    markIfStale();
    stack_->setCurrentIndex(1);
}

void RefitPage::addCopyCommand(QMenu& menu) {
    QAction* action = menu.addAction(tr("Copy the command line"), this, [this] {
        std::vector<std::string> words{"cohortex", name_.toStdString()};
        for (const auto& part :
             {recipeArguments(run_->cohort->recipe), planArguments(request().plan), ownArguments()}) {
            words.insert(words.end(), part.begin(), part.end());
        }
        words.insert(words.end(), {"--out", name_.toStdString()});
        QGuiApplication::clipboard()->setText(qText(shellLine(words)));
    });
    action->setObjectName(name_ + "CopyCommand");
}

void RefitPage::showEvent(QShowEvent*) {
    startIfVisible();
}

void RefitPage::takeRun() {
    if (run_ != workspace_.shownRun() || !run_) {
        run_ = workspace_.shownRun();
        methodBox_->clear();
        for (const std::string& method : run_ ? run_->result->plan.methods : std::vector<std::string>()) {
            methodBox_->addItem(methodTitle(method));
        }
        if (run_) {
            methodBox_->setCurrentText(methodTitle(workspace_.work().viewOf(*run_).method));
        }
        restart();
    }
    markIfStale();
}

void RefitPage::restart() {
    task_.cancel();
    forget();
    started_ = false;
    analyst_.reset();
    shownNumerics_.clear();
    if (run_ && run_->cohort) {
        showNotice(task_.title() + "…",
                   tr("This is worked out once for run %1, and then kept with the project.").arg(run_->number));
        startIfVisible();
    } else if (run_) {
        showNotice(tr("This run came without its scans"), tr("Open its cohort and train again."));
    } else if (workspace_.cohort()) {
        showNotice(tr("Train a model first"), tr("This page shows what a trained model has learned."), trainButton_);
    } else {
        showNotice(tr("No cohort is open"), tr("Open a cohort on the Start page, or try the demo."), demoButton_);
    }
}

void RefitPage::startIfVisible() {
    if (isVisible() && run_ && run_->cohort && !std::exchange(started_, true)) {
        analyst_ = std::make_shared<Analyst>(run_->cohort, run_->result->roster, workspace_.resultStore());
        analyse();
    }
}

void RefitPage::showNotice(const QString& title, const QString& explanation, QPushButton* button) {
    notice_->setText(title, explanation);
    for (QPushButton* other : {trainButton_, demoButton_, retryButton_}) {
        other->setVisible(other == button);
    }
    stack_->setCurrentIndex(0);
}

void RefitPage::markIfStale() {
    QString message;
    if (run_ && run_->cohort && !workspace_.matchesCohort(*run_->result)) {
        message = tr("This is run %1, from before the subjects or groups were changed. Train again to update it.")
                      .arg(run_->number);
    } else if (run_ && !shownNumerics_.empty() && shownNumerics_ != run_->result->numerics) {
        message = tr("Another version of Cohortex computed run %1, so this model may differ from the run's own. Train "
                     "again to update it.")
                      .arg(run_->number);
    }
    stale_->setMessage(message, Tone::Warning);
}

RunView RefitPage::view() const {
    return {run_->result->plan.methods.at(methodBox_->currentIndex()), workspace_.work().communities};
}

QStringList subjectChoices(const Cohort& cohort) {
    QStringList choices;
    for (const Subject& subject : cohort.subjects) {
        choices.append(QString("%1 (%2)").arg(qText(subject.id), qText(cohort.groups[subject.group])));
    }
    return choices;
}

}  // namespace cohortex
