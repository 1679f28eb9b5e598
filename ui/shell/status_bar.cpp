#include "ui/shell/status_bar.h"

#include "engine/cohort/region_titles.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace cohortex {

StatusBar::StatusBar(Workspace& workspace)
    : workspace_(workspace), selection_(plainLabel({}, TextStyle::Body, "selectionLabel")),
      stage_(plainLabel({}, TextStyle::Body, "jobStage")), progress_(new QProgressBar),
      cancel_(plainButton(tr("Cancel"), "cancelJob")) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 8, 0);
    setFixedHeight(fontMetrics().height() + 14);
    QLabel* notice = plainLabel(tr("For research, not for diagnosis"), TextStyle::Muted, "researchNotice");
    for (QLabel* label : {selection_, stage_, notice}) {
        label->setWordWrap(false);
        label->setMinimumWidth(1);
    }
    notice->setIndent(12);
    progress_->setObjectName("jobProgress");
    progress_->setAccessibleName(tr("Progress"));
    progress_->setFixedSize(160, 8);
    progress_->setTextVisible(false);
    addWidget(selection_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{stage_, progress_, cancel_, notice}) {
        addPermanentWidget(part);
    }

    connect(cancel_, &QPushButton::clicked, &workspace.jobs(), &JobRunner::cancelTitled);
    connect(&workspace.jobs(), &JobRunner::activityChanged, this, &StatusBar::showActivity);
    connect(&workspace, &Workspace::subjectSelected, this, &StatusBar::showSelection);
    connect(&workspace, &Workspace::regionSelected, this, &StatusBar::showSelection);
    connect(&workspace, &Workspace::statusRaised, this, [this](const QString& text) { showMessage(text, 8000); });
    showActivity();
}

void StatusBar::showActivity() {
    const BackgroundTask* task = workspace_.jobs().foremost();
    for (QWidget* part : std::initializer_list<QWidget*>{stage_, progress_, cancel_}) {
        part->setVisible(task != nullptr);
    }
    if (task) {
        stage_->setText(task->stageText());
        progress_->setValue(qRound(100 * task->progress().fraction));
    }
}

void StatusBar::showSelection() {
    QStringList parts;
    if (!workspace_.selectedSubject().empty()) {
        parts.append(tr("Subject: %1").arg(qText(workspace_.selectedSubject())));
    }
    if (const int region = workspace_.selectedRegion(); region >= 0 && workspace_.cohort()) {
        parts.append(tr("Region: %1").arg(qText(locatedTitle(workspace_.cohort()->atlas->regions[region]))));
    }
    selection_->setText(parts.join(QStringLiteral("  ·  ")));
}

}  // namespace cohortex
