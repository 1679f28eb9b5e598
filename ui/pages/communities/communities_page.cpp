#include "ui/pages/communities/communities_page.h"

#include "ui/pages/communities/brains_panel.h"
#include "ui/pages/communities/comparison_tabs.h"
#include "ui/pages/communities/method_card.h"
#include "ui/pages/communities/picture_card.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/empty_state.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedLayout>

namespace cohortex {

CommunitiesPage::CommunitiesPage(Workspace& workspace)
    : finder_(workspace), notice_(new Banner("communitiesNotice")),
      retry_(notice_->addButton(tr("Try again"), "communitiesRetry")),
      waiting_(new EmptyState("communitiesEmpty", {}, {})), stack_(new QStackedLayout) {
    auto* picture = new CommunityPictureCard(finder_);
    QVBoxLayout* settings = nullptr;
    QScrollArea* panel = sidePanel(settings);
    settings->addWidget(new CommunityMethodCard(finder_));
    settings->addWidget(picture, 1);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(new Card({}, new BrainsPanel(finder_, picture->legend())));
    splitter->addWidget(new Card({}, new ComparisonTabs(finder_)));
    splitter->setSizes({5500, 4500});
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins({});
    row->addWidget(panel);
    row->addLayout(stack_, 1);
    stack_->addWidget(waiting_);
    stack_->addWidget(splitter);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(notice_);
    column->addWidget(new CohortGate(workspace, tr("This page shows which regions work together."), content), 1);

    connect(&finder_, &CommunityFinder::foundChanged, this, &CommunitiesPage::showFound);
    connect(&finder_, &CommunityFinder::stopped, this, &CommunitiesPage::showStopped);
    connect(retry_, &QPushButton::clicked, this, [this] {
        showFound();
        finder_.retry();
    });
}

void CommunitiesPage::showEvent(QShowEvent* /*event*/) {
    finder_.setWatched(true);
}

void CommunitiesPage::hideEvent(QHideEvent* /*event*/) {
    finder_.setWatched(false);
}

void CommunitiesPage::showFound() {
    const FoundCommunities& found = finder_.found();
    const RunPtr run = found.communities ? finder_.run() : nullptr;
    const bool refitted = run && usesTrainedEmbedding(finder_.request().plan.overrides) &&
                          found.communities->numerics != run->result->numerics;
    retry_->hide();
    notice_->setMessage(refitted ? tr("Another version of Cohortex computed run %1, so this model may differ from the "
                                      "run's own.")
                                       .arg(run->number)
                                 : QString(),
                        Tone::Warning);
    waiting_->setText(tr("Finding communities…"), tr("They are worked out once, and then kept with the project."));
    stack_->setCurrentIndex(found.layout ? 1 : 0);
}

void CommunitiesPage::showStopped(const QString& reason) {
    notice_->setMessage(reason, Tone::Warning);
    retry_->show();
    waiting_->setText(tr("No communities to show"), tr("Try again, or choose other settings."));
}

}  // namespace cohortex
