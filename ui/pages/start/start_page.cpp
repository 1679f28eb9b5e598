#include "ui/pages/start/start_page.h"

#include "ui/project/recent_work.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

Card* startChoice(const QString& title, const QString& explanation, QPushButton* button) {
    auto* card = new Card(title);
    card->body()->setContentsMargins(18, 16, 18, 16);
    card->body()->addWidget(plainLabel(explanation, TextStyle::Muted));
    card->body()->addStretch();
    card->body()->addWidget(button, 0, Qt::AlignLeft);
    return card;
}

QLayout* startChoices(Workspace& workspace) {
    QPushButton* demo = primaryButton(QObject::tr("Open the demo"), "openDemo");
    QPushButton* cohort = plainButton(QObject::tr("Open a cohort…"), "openCohort");
    QPushButton* abide = plainButton(QObject::tr("Download ABIDE…"), "downloadAbide");
    QObject::connect(abide, &QPushButton::clicked, &workspace, &Workspace::downloadRequested);
    QObject::connect(demo, &QPushButton::clicked, &workspace, &Workspace::demoRequested);
    QObject::connect(cohort, &QPushButton::clicked, &workspace, [&workspace] { emit workspace.openRequested({}); });

    auto* row = new QHBoxLayout;
    row->addWidget(startChoice(QObject::tr("Try it first"),
                               QObject::tr("A simulated cohort of patients and controls, ready to train in seconds."),
                               demo),
                   1);
    row->addWidget(startChoice(QObject::tr("Use your own data"),
                               QObject::tr("A folder of connectivity matrices or time series, with a table of "
                                           "subjects. You can also drop it on this window."),
                               cohort),
                   1);
    row->addWidget(
        startChoice(QObject::tr("Get public data"),
                    QObject::tr("Real scans of people with autism and controls, for non-commercial research."), abide),
        1);
    return row;
}

}  // namespace

StartPage::StartPage(Workspace& workspace) {
    auto* content = new QWidget;
    content->setMaximumWidth(1000);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(14);
    QLabel* name = plainLabel("Cohortex", TextStyle::Title);
    QFont large = name->font();
    large.setPointSizeF(1.8 * large.pointSizeF());
    name->setFont(large);
    column->addStretch(1);
    column->addWidget(name);
    column->addWidget(plainLabel(tr("Learn what tells groups of people apart in their brain networks, see how well it "
                                    "holds for people whom the model has never seen, and look at where it lies.")));
    column->addLayout(startChoices(workspace));
    column->addWidget(new RecentWork(workspace));
    column->addWidget(
        plainLabel(tr("For research, not for diagnosis. Your data stays on this computer."), TextStyle::Muted));
    column->addStretch(2);

    auto* row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addWidget(content, 20);
    row->addStretch(1);
}

}  // namespace cohortex
