#include "ui/pages/person/assessment_view.h"

#include "engine/analysis/prediction/assessment_text.h"
#include "ui/pages/person/communities_tab.h"
#include "ui/pages/person/deviations_tab.h"
#include "ui/pages/person/standing_tab.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTabWidget>

namespace cohortex {

AssessmentView::AssessmentView(Workspace& workspace)
    : name_(plainLabel({}, TextStyle::Heading, "personName")),
      particulars_(plainLabel({}, TextStyle::Muted, "personParticulars")),
      headline_(plainLabel({}, TextStyle::Heading, "assessmentHeadline")),
      basis_(plainLabel({}, TextStyle::Muted, "assessmentBasis")), cautions_(new Banner("assessmentCautions")),
      scannerQuestion_(new QWidget), tables_(new QMenu(this)), standing_(new StandingTab(workspace)),
      deviations_(new DeviationsTab), communities_(new PersonCommunitiesTab) {
    QPushButton* pdf = primaryButton(tr("Save as PDF…"), "savePersonPdf");
    QPushButton* tables = plainButton(tr("Tables"), "personTablesButton");
    tables_->setObjectName("personTables");
    tables->setMenu(tables_);
    auto* top = new QGridLayout;
    top->setVerticalSpacing(0);
    top->addWidget(name_, 0, 0);
    top->addWidget(particulars_, 1, 0);
    top->addWidget(tables, 0, 1, 2, 1);
    top->addWidget(pdf, 0, 2, 2, 1);
    top->setRowMinimumHeight(2, fontMetrics().height() / 2);
    top->addWidget(headline_, 3, 0, 1, 3);
    top->addWidget(basis_, 4, 0, 1, 3);
    top->setColumnStretch(0, 1);
    QPushButton* sameScanner = plainButton(tr("Yes, the same scanner"), "sameScanner");
    sameScanner->setToolTip(plainToolTip(tr("This applies to every listed scan whose scanner is not known.")));
    auto* question = new QHBoxLayout(scannerQuestion_);
    question->setContentsMargins({});
    question->addWidget(plainLabel(tr("Was this scan made on a scanner of the training cohort?"), TextStyle::Body), 1);
    question->addWidget(sameScanner);
    connect(sameScanner, &QPushButton::clicked, this, &AssessmentView::sameScannerConfirmed);

    auto* tabs = new QTabWidget;
    tabs->setObjectName("personTabs");
    tabs->addTab(standing_, tr("Standing and neighbours"));
    tabs->addTab(deviations_, tr("Deviations"));
    tabs->addTab(communities_, tr("Communities"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(top);
    column->addWidget(scannerQuestion_);
    column->addWidget(cautions_);
    column->addWidget(tabs, 1);
    connect(pdf, &QPushButton::clicked, this, [this] { emit sheetRequested(assessed_); });
}

void AssessmentView::present(const AssessedPtr& assessed) {
    assessed_ = assessed;
    const Predictor& predictor = assessed->predictor();
    const Assessment& person = assessed->person;
    name_->setText(qText(person.id));
    particulars_->setText(qText(particularsText(predictor, person)));
    headline_->setText(qText(headlineText(predictor, person.standing)));
    basis_->setText(qText(basisText(predictor, person.standing)));
    cautions_->setMessage(qText(cautionsText(person)), person.unusual.empty() ? Tone::Warning : Tone::Danger);
    scannerQuestion_->setVisible(person.standing.basis == Basis::UnknownScanner);
    standing_->present(assessed);
    deviations_->present(assessed);
    communities_->present(assessed);
}

}  // namespace cohortex
