#include "ui/pages/person/standing_tab.h"

#include "engine/store/tables/person_tables.h"
#include "ui/figures/person_figures.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QLabel>

namespace cohortex {

StandingTab::StandingTab(Workspace& workspace)
    : plot_(new Plot("standing")), likeness_(choiceBox(tr("What makes two people alike"), "likeness")),
      column_(new SearchBox(tr("A score to list beside the neighbours"), "neighbourColumn")),
      neighbours_(new TextTable(tr("Who is most like this person"), "knownNeighbours", {0})),
      meaning_(plainLabel({}, TextStyle::Muted, "likenessMeaning")) {
    auto* choices = new QHBoxLayout;
    choices->addWidget(likeness_, 1);
    choices->addWidget(column_, 1);
    auto* card = new Card(tr("Who is most like this person"));
    card->body()->addLayout(choices);
    card->body()->addWidget(neighbours_, 1);
    card->body()->addWidget(meaning_);
    auto* row = new QHBoxLayout(this);
    row->addWidget(new Card({}, plot_), 2);
    row->addWidget(card, 3);

    connect(likeness_, &QComboBox::activated, this, &StandingTab::listNeighbours);
    connect(column_, &QComboBox::activated, this, &StandingTab::listNeighbours);
    connect(neighbours_, &QTableWidget::cellClicked, this, [this, &workspace](int line) {
        workspace.selectSubject(neighbours_->item(line, 0)->text().toStdString());
    });
}

void StandingTab::present(const AssessedPtr& assessed) {
    const AssessedPtr former = std::exchange(assessed_, assessed);
    if (!former || former->prepared != assessed->prepared) {
        offerChoices();
    }
    plot_->setFigure(standingFigure(assessed->assessor(), assessed->person));
    listNeighbours();
}

std::string StandingTab::column() const {
    return column_->currentIndex() > 0 ? column_->itemText(column_->currentIndex()).toStdString() : "";
}

void StandingTab::offerChoices() {
    const auto& kept = assessed_->predictor().people;
    likeness_->clear();
    if (assessed_->predictor().keepsScans()) {
        likeness_->addItem(tr("Whole connectome"), static_cast<int>(NeighboursBy::Connectome));
    }
    likeness_->addItem(tr("Similar score"), static_cast<int>(NeighboursBy::Score));
    column_->clear();
    column_->addItem(tr("Add a column…"));
    for (const std::string& column : kept ? kept->columns : Texts()) {
        column_->addItem(qText(column));
    }
    likeness_->setVisible(kept.has_value());
    neighbours_->setVisible(kept.has_value());
    column_->setVisible(column_->count() > 1);
}

void StandingTab::listNeighbours() {
    const auto likeness = static_cast<NeighboursBy>(likeness_->currentData().toInt());
    neighbours_->setTable(neighboursTable(assessed_->assessor(), assessed_->person, {likeness, column()}));
    meaning_->setText(assessed_->predictor().people
                          ? qText(likenessText(likeness))
                          : tr("The model was saved without its people, so it cannot say who is like this one."));
}

}  // namespace cohortex
