#include "ui/pages/visits/visit_questions.h"

#include "engine/analysis/findings/terms.h"
#include "engine/analysis/visits/participant_flow.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/visit_columns.h"
#include "engine/cohort/visit_step.h"
#include "engine/cohort/visit_times.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace cohortex {
namespace {

std::string chosenText(const QComboBox& box) {
    return box.currentData().toString().toStdString();
}

void fillBox(QComboBox& box, const Texts& items) {
    const QVariant chosen = box.currentData();
    box.clear();
    for (const std::string& item : items) {
        box.addItem(qText(columnTitle(item)), qText(item));
    }
    box.setCurrentIndex(std::max(0, box.findData(chosen)));
    box.setEnabled(!items.empty());
}

}  // namespace

VisitQuestions::VisitQuestions(Workspace& workspace)
    : workspace_(workspace), editor_(workspace), listing_(*this, workspace.jobs()),
      heading_(new Banner("visitHeading")), grid_(new QGridLayout),
      from_(choiceBox(tr("The visit that a change starts from"), "changeFrom")),
      to_(choiceBox(tr("The visit that it ends at"), "changeTo")), visit_(choiceBox(tr("The visit"), "oneVisit")),
      score_(new SearchBox(tr("The score"), "changingScore")),
      laterOutcome_(new SearchBox(tr("The outcome"), "laterOutcome")),
      changeOutcome_(new SearchBox(tr("The outcome"), "changeOutcome")),
      randomised_(new QCheckBox(tr("Arms were randomised"))),
      flow_(new TextTable(tr("Who came to which visit"), "participantFlow", QList<int>())) {
    randomised_->setObjectName("randomised");
    randomised_->setToolTip(
        plainToolTip(tr("Adjusts for each connection's first value, which finds smaller effects. Leave it off for "
                        "groups that differ from the start, such as patients and controls.")));
    auto* span = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{new QLabel(tr("A change is measured from")), from_,
                                                         new QLabel(tr("to")), to_}) {
        span->addWidget(part);
    }
    span->addStretch();
    for (QComboBox* box : {from_, to_, visit_, score_, laterOutcome_, changeOutcome_}) {
        box->setMinimumContentsLength(18);
    }
    grid_->setColumnStretch(1, 1);
    grid_->setHorizontalSpacing(14);
    grid_->setVerticalSpacing(22);
    onGroups_ << addQuestion("askAtVisit", tr("Do the groups differ at one visit?"),
                             tr("Uses the scans of that visit alone."), visit_,
                             [this] { return Question{{.visit = chosenText(*visit_)}}; });
    addQuestion("askChange", tr("Did people change?"),
                tr("Compares each person with themselves, whatever their group."), nullptr,
                [this] { return Question{chosenChange(), kMeanChange}; });
    onGroups_ << addQuestion("askArms", tr("Did one arm change more than the other?"),
                             tr("The question of a trial. What both arms share does not count."), randomised_, [this] {
                                 Question question{chosenChange()};
                                 question.visits.randomised = randomised_->isChecked();
                                 return question;
                             });
    onScore_ = addQuestion("askScore", tr("Does change in connectivity go with change in a score?"),
                           tr("Whether those whose score moved most also changed most."), score_,
                           [this] { return Question{chosenChange(), chosenText(*score_)}; });
    addQuestion("askForecast", tr("Does the first scan predict a later outcome?"), tr("The model sees no later scan."),
                laterOutcome_, [this] { return forecast(); });
    addQuestion("askChangeForecast", tr("Does the change predict an outcome?"),
                tr("The model sees each person's change in connectivity."), changeOutcome_,
                [this] { return Question{.visits = chosenChange(), .outcome = chosenText(*changeOutcome_)}; });
    addQuestion("askPooled", tr("Do the groups differ over all visits?"),
                tr("For repeats with no treatment in between, and for cross-overs, whose conditions are compared "
                   "within people."),
                nullptr, [] { return Question{{.visit = kAllVisits}}; });

    auto* questions = new Card;
    questions->body()->addLayout(span);
    questions->body()->addSpacing(12);
    questions->body()->addLayout(grid_);
    questions->body()->addStretch();
    auto* row = new QHBoxLayout;
    auto* beside = new QVBoxLayout;
    beside->addWidget(flow_);
    beside->addStretch();
    row->addWidget(scrolling(questions), 2);
    row->addLayout(beside, 1);
    auto* column = new QVBoxLayout(this);
    column->addWidget(heading_);
    column->addLayout(row, 1);

    connect(&workspace, &Workspace::errorRaised, this, [this] { nextPage_.clear(); });
    connect(&workspace, &Workspace::cohortChanged, this, &VisitQuestions::refresh);
}

QPushButton* VisitQuestions::addQuestion(const QString& name, const QString& text, const QString& explanation,
                                         QWidget* control, const std::function<Question()>& question) {
    const int row = grid_->rowCount();
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(plainLabel(text, TextStyle::Heading));
    words->addWidget(plainLabel(explanation, TextStyle::Muted));
    grid_->addLayout(words, row, 1);
    if (control != nullptr) {
        grid_->addWidget(control, row, 2);
    }
    QPushButton* button = plainButton(tr("Ask this"), name);
    button->setAccessibleName(text);
    grid_->addWidget(button, row, 0);
    connect(button, &QPushButton::clicked, this, [this, question] {
        if (!visits_.empty()) {
            ask(question());
        }
    });
    return button;
}

VisitChoice VisitQuestions::chosenChange() const {
    const bool slope = to_->currentIndex() == std::ssize(visits_);
    return {.change = slope ? kSlope : fmt::format("{},{}", chosenText(*from_), chosenText(*to_))};
}

const Recipe* VisitQuestions::armsSetAside() const {
    const std::optional<ArmsSetAside>& aside = workspace_.work().armsSetAside;
    return aside && workspace_.cohort()->labelColumn == aside->outcome ? &aside->arms : nullptr;
}

/// A score's own column of change runs from the first visit to the last, so another span needs a new one.
VisitQuestions::Question VisitQuestions::forecast() const {
    Question question{.visits = {.visit = visits_.front()}, .outcome = chosenText(*laterOutcome_)};
    const std::string from = chosenText(*from_);
    const std::string to = chosenText(*to_);
    if (question.outcome.ends_with(kChangeEnding) && !to.empty() && (from != visits_.front() || to != visits_.back())) {
        const std::string score = question.outcome.substr(0, question.outcome.rfind('@'));
        question.outcome = fmt::format("change in {} from {} to {}", score, from, to);
        question.rule = ColumnRule{ColumnRule::Kind::Subtract, {score + '@' + to, score + '@' + from}}.text();
    }
    return question;
}

void VisitQuestions::ask(const Question& question) {
    try {
        if (!question.outcome.empty() && !question.visits.visit.empty()) {
            requireKnownOrder(workspace_.work().imported->recipe.source, visits_);
        }
    } catch (const Ambiguity& order) {
        // The first scan and the later outcomes may then be others, so the user chooses again.
        emit workspace_.questionRaised(order, editor_.choices());
        return;
    }
    nextPage_ = question.outcome.empty() ? "findings" : "train";
    workspace_.setFindingsRequest({.effect = question.effect});
    editor_.change([&](Choices& choices) {
        TargetChoice& target = choices.target;
        if (const Recipe* arms = armsSetAside()) {
            target = arms->target;
        }
        chooseVisits(choices, *workspace_.work().imported, question.visits);
        if (!question.outcome.empty()) {
            workspace_.setArmsAside(
                {question.outcome,
                 {.target = target, .selection = {.visits = {.randomised = randomised_->isChecked()}}}});
            target = {.labelColumn = question.outcome,
                      .covariates = target.covariates,
                      .kind = LabelKind::WhicheverFits,
                      .classColumns = target.classColumns,
                      .numberColumns = target.numberColumns,
                      .newColumns = target.newColumns};
            if (!question.rule.empty() && !contains(target.newColumns, NewColumn{question.outcome, question.rule})) {
                target.newColumns.push_back({question.outcome, question.rule});
            }
        }
    });
}

void VisitQuestions::refresh() {
    const CohortPtr& cohort = workspace_.cohort();
    if (!cohort) {
        return;
    }
    const CohortPtr& imported = workspace_.work().imported;
    if (listing_.ask(
            imported, [imported](const TaskJob&) { return visitOptions(*imported); },
            [this](const VisitOptions& options) { showOptions(options); })) {
        visits_.clear();
    }
    const Texts visits = visitNames(*imported);
    if (lacksVisitChoice(*cohort)) {
        heading_->setMessage(tr("These people were scanned at %1 visits: %2. Which question do you mean? Every page "
                                "then follows your choice.")
                                 .arg(visits.size())
                                 .arg(qText(spokenList(visits))),
                             Tone::Warning);
    } else {
        heading_->setMessage(
            qText(fmt::format("Every page analyses {}. {}", visitPhrase(*cohort), missedVisitsSentence(*cohort))));
    }
    const Table flow = participantFlow(*cohort);
    flow_->setVisible(!flow.rows.empty());
    if (!flow.rows.empty()) {
        flow_->setTable(flow);
    }
    for (QPushButton* button : onGroups_) {
        button->setEnabled(armsSetAside() != nullptr || workspace_.work().subset.grouped->groupCount() > 1);
    }
    if (!nextPage_.isEmpty()) {
        // After the other pages have taken up the new cohort.
        QMetaObject::invokeMethod(
            this, [this, page = std::exchange(nextPage_, {})] { emit workspace_.pageRequested(page); },
            Qt::QueuedConnection);
    }
}

void VisitQuestions::showOptions(const VisitOptions& options) {
    visits_ = options.visits;
    for (QComboBox* box : {from_, to_, visit_}) {
        fillBox(*box, visits_);
    }
    to_->setCurrentIndex(to_->count() - 1);
    if (visits_.size() > 2) {
        to_->addItem(tr("all: the slope"));
    }
    if (const Cohort& cohort = *workspace_.cohort(); analysesChange(cohort)) {
        const std::vector<int>& used = cohort.visitSummary->used;
        from_->setCurrentIndex(used.front());
        to_->setCurrentIndex(analysesSlope(cohort) ? to_->count() - 1 : used.back());
    }
    fillBox(*score_, options.scores);
    onScore_->setEnabled(!options.scores.empty());
    for (QComboBox* box : {laterOutcome_, changeOutcome_}) {
        fillBox(*box, options.outcomes);
    }
    const Recipe* arms = armsSetAside();
    randomised_->setChecked((arms != nullptr ? *arms : workspace_.cohort()->recipe).selection.visits.randomised);
}

}  // namespace cohortex
