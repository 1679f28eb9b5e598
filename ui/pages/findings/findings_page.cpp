#include "ui/pages/findings/findings_page.h"

#include "engine/analysis/findings/findings_text.h"
#include "ui/pages/findings/findings_form.h"
#include "ui/pages/findings/findings_list.h"
#include "ui/pages/findings/findings_pictures.h"
#include "ui/pages/findings/people_panel.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/empty_state.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedLayout>
#include <fmt/ranges.h>

namespace cohortex {

FindingsPage::FindingsPage(Workspace& workspace)
    : session_(workspace), stack_(new QStackedLayout), notice_(new EmptyState("findingsNotice", {}, {})),
      retry_(notice_->addButton(tr("Try again"), "findingsRetry", [this] { session_.retry(); })),
      reset_(notice_->addButton(tr("Back to the usual test"), "findingsReset",
                                [&workspace] { workspace.setFindingsRequest({}); })),
      sentence_(new Banner("findingsSentence")), cautions_(new Banner("findingsCautions")),
      model_(plainLabel({}, TextStyle::Muted, "findingsModel")) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(new FindingsForm(session_));
    column->addLayout(stack_, 1);
    stack_->addWidget(notice_);
    stack_->addWidget(makeResults());
    (new QVBoxLayout(this))
        ->addWidget(new CohortGate(
            workspace, tr("This page tests which connections differ between groups, or go with a score."), content));

    connect(&session_, &FindingsSession::findingsChanged, this, &FindingsPage::showFindings);
    connect(&session_.task(), &BackgroundTask::failed, this, [this, &workspace](const QString& message) {
        showNotice(tr("This cannot be tested"), message,
                   workspace.work().findings == FindingsRequest() ? nullptr : reset_);
    });
    connect(&session_.task(), &BackgroundTask::cancelled, this, [this] {
        if (!session_.findings()) {
            showNotice(tr("Cancelled"), tr("Nothing was lost."), retry_);
        }
    });
}

QWidget* FindingsPage::makeResults() {
    auto* left = new QSplitter(Qt::Vertical);
    left->addWidget(new FindingsList(session_));
    left->addWidget(new PeoplePanel(session_));
    left->setSizes({5000, 5000});
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(new FindingsPictures(session_));
    splitter->setSizes({5600, 4400});
    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(sentence_);
    column->addWidget(cautions_);
    column->addWidget(model_);
    column->addWidget(splitter, 1);
    return results;
}

void FindingsPage::showEvent(QShowEvent* /*event*/) {
    session_.setWatched(true);
}

void FindingsPage::hideEvent(QHideEvent* /*event*/) {
    session_.setWatched(false);
}

void FindingsPage::showFindings() {
    const FindingsPtr& findings = session_.findings();
    if (!findings) {
        showNotice(tr("Testing every connection…"), tr("This is worked out once, and then kept with the project."));
        return;
    }
    sentence_->setMessage(qText(findingsSentence(*findings)));
    cautions_->setMessage(qText(fmt::to_string(fmt::join(session_.cautions(), " "))), Tone::Warning);
    model_->setText(qText((findings->cohort->simulated ? "Simulated data. " : "") + modelSentences(*findings)));
    stack_->setCurrentIndex(1);
}

void FindingsPage::showNotice(const QString& title, const QString& explanation, QPushButton* button) {
    notice_->setText(title, explanation);
    for (QPushButton* other : {retry_, reset_}) {
        other->setVisible(other == button);
    }
    stack_->setCurrentIndex(0);
}

}  // namespace cohortex
