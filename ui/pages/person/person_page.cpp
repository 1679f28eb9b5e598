#include "ui/pages/person/person_page.h"

#include "engine/cohort/visits.h"
#include "engine/store/tables/person_tables.h"
#include "ui/pages/person/assessment_view.h"
#include "ui/pages/person/model_panel.h"
#include "ui/pages/person/newcomers_card.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/page_stack.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/table_exports.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScrollArea>

namespace cohortex {

PersonPage::PersonPage(Workspace& workspace)
    : workspace_(workspace), task_(workspace.jobs(), tr("Assessing")), models_(new ModelPanel(workspace)),
      member_(new SearchBox(tr("A member of the cohort"), "chooseMember")), newcomers_(new NewcomersCard(workspace)),
      view_(new AssessmentView(workspace)), empty_(new EmptyState("personEmpty", {}, {})),
      refusal_(new Banner("scanRefusal")), stack_(new PageStack),
      toVisits_(empty_->addButton(tr("Go to Visits"), "personToVisits",
                                  [this] { emit workspace_.pageRequested("visits"); })) {
    setAcceptDrops(true);
    QVBoxLayout* side = nullptr;
    QScrollArea* panel = sidePanel(side);
    side->addWidget(models_);
    side->addWidget(new Card(member_->accessibleName(), member_));
    side->addWidget(newcomers_, 1);
    stack_->addWidget(empty_);
    stack_->addWidget(view_);
    auto* main = new QVBoxLayout;
    main->addWidget(refusal_);
    main->addWidget(stack_, 1);
    main->addWidget(plainLabel(kResearchUseNotice, TextStyle::Muted, "personNotice"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(panel);
    row->addLayout(main, 1);
    addExports();

    const auto refuse = [this](const QString& message) {
        member_->setCurrentIndex(-1);
        newcomers_->deselect();
        present(nullptr);
        refusal_->setMessage(message, Tone::Danger);
    };
    connect(&task_, &BackgroundTask::failed, this, refuse);
    connect(newcomers_, &NewcomersCard::refused, this, refuse);
    connect(newcomers_, &NewcomersCard::personChosen, this, [this](const AssessedPtr& assessed) {
        task_.cancel();
        behindSelection_ = false;
        member_->setCurrentIndex(-1);
        present(assessed);
    });
    connect(member_, &QComboBox::activated, this, [this](int member) {
        workspace_.selectSubject(members_->subjects[member].id);
        assessMember(member);
    });
    connect(view_, &AssessmentView::sheetRequested, this, &PersonPage::sheetRequested);
    connect(view_, &AssessmentView::sameScannerConfirmed, this, [this] {
        if (member_->currentIndex() >= 0) {
            assessMember(member_->currentIndex(), true);
        } else {
            newcomers_->takeAsSameScanner();
        }
    });
    connect(models_, &ModelPanel::modelChanged, this, &PersonPage::listMembers);
    connect(&workspace, &Workspace::cohortChanged, this, &PersonPage::listMembers);
    connect(&workspace, &Workspace::subjectSelected, this, &PersonPage::followSelection);

    listMembers();
}

void PersonPage::addExports() {
    const QList<TableExport> tables{{"scores", tr("Probabilities or predictions (CSV)…")},
                                    {"neighbours", tr("Neighbours (CSV)…")},
                                    {"similar_scores", tr("People with a similar score (CSV)…")},
                                    {"deviations", tr("Deviations (CSV)…")},
                                    {"communities", tr("Communities (CSV)…")}};
    addTableExports(view_->tablesMenu(), tables, [this] {
        const AssessedPtr shown = view_->assessed();
        return [shown, people = member_->currentIndex() >= 0 ? std::vector{shown->person}
                                                             : newcomers_->assessedBy(*shown->prepared)] {
            return assessmentTables(shown->assessor(), people);
        };
    });
}

void PersonPage::listMembers() {
    const SavedModelPtr& model = models_->model();
    const CohortPtr& cohort = workspace_.cohort();
    task_.cancel();
    members_ = !model                                     ? nullptr
               : cohort && model->takesAsTheyAre(*cohort) ? cohort
                                                          : std::make_shared<const Cohort>(model->predictor.members());
    member_->clear();
    if (members_) {
        const auto ids = convertAll(members_->subjects, [](const Subject& one) { return qText(one.id); });
        member_->addItems({ids.begin(), ids.end()});
    }
    member_->setCurrentIndex(-1);
    member_->setEnabled(member_->count() > 0);
    newcomers_->deselect();
    present(nullptr);
    followSelection();
}

void PersonPage::followSelection() {
    behindSelection_ = !isVisible();
    if (behindSelection_ || member_->count() == 0) {
        return;
    }
    if (const int member = subjectIndex(*members_, workspace_.selectedSubject()); member >= 0) {
        assessMember(member);
    } else if (stack_->currentWidget() == empty_) {
        assessMember(0);
    }
}

void PersonPage::assessMember(int member, bool sameScanner) {
    member_->setCurrentIndex(member);
    newcomers_->deselect();
    task_.start([assessors = newcomers_->assessors(), model = models_->model(), subject = members_->subjects[member],
                 sameScanner](const Job& job) { return assessors.assess(model, {subject}, sameScanner, job).front(); },
                [this](const AssessedPtr& assessed) { present(assessed); });
}

void PersonPage::present(const AssessedPtr& assessed) {
    refusal_->setMessage({});
    stack_->setCurrentIndex(assessed ? 1 : 0);
    const bool change = workspace_.cohort() && analysesChange(*workspace_.cohort());
    toVisits_->setVisible(change && !models_->model());
    if (assessed) {
        view_->present(assessed);
    } else if (const SavedModelPtr& model = models_->model()) {
        empty_->setText(tr("Choose a person"),
                        tr("Pick a member of the cohort, or choose or drop files with the model's %1 regions.")
                            .arg(model->predictor.atlas->size()));
    } else if (change) {
        empty_->setText(tr("This page reads one scan of a person"),
                        tr("You are analysing change. On the Visits page, 'One person over time' shows somebody's "
                           "change, and a question about one visit lets you train a model here."));
    } else {
        empty_->setText(tr("Start with a model"),
                        tr("Train one on the open cohort, or open a saved one, on the left. You can "
                           "then see where any member or new scan stands, who is like them, and how they differ."));
    }
}

void PersonPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (behindSelection_) {
        followSelection();
    }
}

void PersonPage::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasUrls() && event->mimeData()->urls().front().isLocalFile());
}

void PersonPage::dropEvent(QDropEvent* event) {
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths.append(url.toLocalFile());
    }
    if (!models_->model() || paths.front().endsWith(kModelSuffix)) {
        models_->open(paths.front());
    } else {
        newcomers_->scoreFiles(paths);
    }
}

}  // namespace cohortex
