#include "ui/import/task_progress.h"

#include "ui/state/background_task.h"
#include "ui/widgets/controls.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace cohortex {

QWidget* makeTaskProgress(BackgroundTask& task, const QString& name) {
    constexpr int steps = 1000;
    QLabel* stage = plainLabel({}, TextStyle::Muted);
    stage->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setObjectName(name + "Progress");
    bar->setAccessibleName(QObject::tr("Progress"));
    bar->setRange(0, steps);
    bar->setTextVisible(false);
    QPushButton* stop = plainButton(QObject::tr("Stop"), name + "Stop");

    auto* strip = new QWidget;
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(stage);
    row->addWidget(bar, 1);
    row->addWidget(stop);
    strip->hide();

    const auto showProgress = [stage, bar](const QString& text, double fraction) {
        stage->setText(text);
        bar->setValue(qRound(fraction * steps));
    };
    QObject::connect(stop, &QPushButton::clicked, &task, &BackgroundTask::cancel);
    QObject::connect(&task, &BackgroundTask::progressed, strip, showProgress);
    QObject::connect(&task, &BackgroundTask::runningChanged, strip, [strip, showProgress](bool running) {
        showProgress(QObject::tr("Starting"), 0);
        strip->setVisible(running);
    });
    return strip;
}

}  // namespace cohortex
