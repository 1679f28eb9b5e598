#include "ui/pages/findings/findings_page.h"

#include "engine/analysis/findings/findings_points.h"
#include "engine/analysis/findings/findings_text.h"
#include "engine/analysis/visits/participant_flow.h"
#include "ui/pages/findings/findings_form.h"
#include "ui/pages/findings/findings_list.h"
#include "ui/pages/findings/findings_pictures.h"
#include "ui/pages/findings/people_panel.h"
#include "ui/pages/findings/question_row.h"
#include "ui/widgets/cohort_gate.h"
#include "ui/widgets/disclosure.h"
#include "ui/widgets/task_gate.h"
#include "ui/widgets/verdict_tiles.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <fmt/ranges.h>

namespace cohortex {

FindingsPage::FindingsPage(Workspace& workspace)
    : session_(workspace, *this), tiles_(new VerdictTiles),
      sentence_(plainLabel({}, TextStyle::Body, "findingsSentence")), cautions_(new Banner("findingsCautions")),
      model_(plainLabel({}, TextStyle::Muted, "findingsModel")),
      gate_(new TaskGate("findings", tr("Testing every connection"), makeResults())) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(new FindingsForm(session_));
    column->addWidget(new QuestionRow(session_));
    column->addWidget(gate_, 1);
    (new QVBoxLayout(this))
        ->addWidget(new CohortGate(
            workspace, tr("This page tests which connections differ between groups, or go with a score."), content));

    connect(&session_, &FindingsSession::findingsChanged, this, &FindingsPage::showFindings);
    constexpr int kMostRemedies = 3;
    for (int index = 0; index < kMostRemedies; ++index) {
        remedies_.push_back(cautions_->addButton(tr("Adjust"), QString("findingsRemedy%1").arg(index + 1)));
        connect(remedies_.back(), &QPushButton::clicked, this, [this, index] {
            session_.workspace().setFindingsRequest(alsoAdjustedFor(*session_.findings(), offered_[index]));
        });
    }
    gate_->follow(session_.task());
    QPushButton* reset = gate_->addButton(tr("Back to the usual test"), "findingsReset",
                                          [&workspace] { workspace.setFindingsRequest({}); });
    connect(&session_.task(), &WatchedTaskBase::stopped, this, [this, &workspace, reset](const QString& failure) {
        if (!failure.isEmpty() && !session_.findings() && workspace.work().findings != FindingsRequest()) {
            gate_->showNotice(tr("This cannot be tested"), failure, reset);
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
    auto* words = new QWidget;
    (new QVBoxLayout(words))->setContentsMargins({});
    for (QLabel* text : {sentence_, model_}) {
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        words->layout()->addWidget(text);
    }
    auto* results = new QWidget;
    auto* column = new QVBoxLayout(results);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(tiles_);
    column->addWidget(cautions_);
    column->addWidget(new Disclosure(tr("In words, with the model and the further tests"), "findingsWords", words));
    column->addWidget(splitter, 1);
    return results;
}

void FindingsPage::showFindings() {
    const FindingsPtr& findings = session_.findings();
    gate_->setReady(findings != nullptr);
    if (!findings) {
        return;
    }
    tiles_->setPoints(findingsPoints(*findings));
    sentence_->setText(qText(findingsSentence(*findings)));
    cautions_->setMessage(
        qText(fmt::to_string(fmt::join(convertAll(session_.cautions(), &FindingsCaution::text), " "))), Tone::Warning);
    offered_ = remediesOf(session_.cautions());
    for (std::size_t index = 0; index < remedies_.size(); ++index) {
        remedies_[index]->setVisible(index < offered_.size());
        if (index < offered_.size()) {
            QString name =
                fontMetrics().elidedText(qText(offered_[index]), Qt::ElideRight, 10 * fontMetrics().height());
            remedies_[index]->setText(tr("Adjust for %1").arg(name.replace('&', "&&")));
        }
    }
    model_->setText(qText(fmt::format("{}{} {} {} {}", findings->cohort->simulated ? "Simulated data. " : "",
                                      modelSentences(*findings), furtherTestsSentence(*findings),
                                      inflationSentence(*findings), missedVisitsSentence(*findings->cohort))));
}

}  // namespace cohortex
