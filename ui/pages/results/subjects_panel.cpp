#include "ui/pages/results/subjects_panel.h"

#include "ui/figures/subject_figures.h"
#include "ui/pages/results/column_box.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace cohortex {
namespace {

constexpr int kNeighboursShown = 5;

int viewRow(const Roster& roster, const SimilarityView& view, const std::string& id) {
    const auto found = std::ranges::find(view.subjects, id, [&](int subject) { return roster.ids[subject]; });
    return found == view.subjects.end() ? -1 : static_cast<int>(found - view.subjects.begin());
}

}  // namespace

SubjectsPanel::SubjectsPanel(Workspace& workspace)
    : workspace_(workspace), matrix_(new Plot("similarityMatrix")), map_(new Plot("subjectMap")),
      colouring_(new ColumnBox(workspace, tr("Colour the map by"), "mapColouring", tr("What is predicted"),
                               [this] { draw(); })),
      heading_(plainLabel({}, TextStyle::Body, "neighboursHeading")),
      neighbours_(new TextTable(tr("Most similar subjects"), "neighbours",
                                {tr("Subject"), tr("Group"), tr("Similarity")}, {0})) {
    auto* side = new Card(tr("Nearest neighbours"));
    side->setFixedWidth(fontMetrics().height() * 21);
    side->body()->addWidget(heading_);
    side->body()->addWidget(neighbours_);
    side->body()->addStretch(1);
    side->body()->addWidget(plainLabel(colouring_->accessibleName()));
    side->body()->addWidget(colouring_);
    auto* row = new QHBoxLayout(this);
    row->addWidget(new Card({}, matrix_), 1);
    row->addWidget(new Card({}, map_), 1);
    row->addWidget(side);

    const auto select = [this](const QString& id) { workspace_.selectSubject(id.toStdString()); };
    connect(matrix_, &Plot::cellClicked, this,
            [this, select](int line) { select(matrix_->figure().y.hoverNames[line]); });
    connect(map_, &Plot::pointClicked, this,
            [this, select](int series, int index) { select(map_->figure().series[series].labels[index]); });
    connect(neighbours_, &QTableWidget::cellClicked, this,
            [this, select](int line) { select(neighbours_->item(line, 0)->text()); });

    connect(&workspace, &Workspace::subjectSelected, this, &SubjectsPanel::draw);
}

void SubjectsPanel::present(const StudyResult& /*result*/, const MethodResult& chosen) {
    method_ = chosen.method;
    colouring_->follow();
    draw();
}

void SubjectsPanel::draw() {
    const RunPtr& run = workspace_.shownRun();
    const MethodResult* method = run ? run->result->find(method_) : nullptr;
    if (!method || !method->view()) {
        matrix_->setFigure({});
        map_->setFigure({});
        return;
    }
    const StudyResult& result = *run->result;
    const SimilarityView& view = *method->view();
    const int row = viewRow(*result.roster, view, workspace_.selectedSubject());
    const std::vector<int> nearest = row < 0 ? std::vector<int>() : view.nearest(row, kNeighboursShown);
    const Colouring colouring =
        colouring_->variable() ? Colouring::by(*colouring_->variable()) : Colouring::byTarget(result.roster->target);
    matrix_->setFigure(similarityFigure(result, *method, row));
    map_->setFigure(subjectMapFigure(result, *method, colouring, row, nearest));
    listNeighbours(result, view, row, nearest);
}

void SubjectsPanel::listNeighbours(const StudyResult& result, const SimilarityView& view, int row,
                                   const std::vector<int>& nearest) {
    const Roster& roster = *result.roster;
    const QString selected = qText(workspace_.selectedSubject());
    if (row >= 0) {
        heading_->setText((roster.target.isScore() ? tr("The people most like %1, whose score is %2:")
                                                   : tr("The people most like %1, who is in group '%2':"))
                              .arg(selected, qText(roster.target.valueText(view.subjects[row]))));
    } else if (selected.isEmpty()) {
        heading_->setText(tr("Click a person on the map, or a row of the matrix, to see who is most like them."));
    } else {
        heading_->setText(
            tr("%1 is not among the people tested in the first split. Click someone on the map.").arg(selected));
    }
    QList<QStringList> lines;
    for (const int other : nearest) {
        const int subject = view.subjects[other];
        lines.append({qText(roster.ids[subject]), qText(roster.target.valueText(subject)),
                      numberText(view.similarity(row, other))});
    }
    neighbours_->horizontalHeaderItem(1)->setText(roster.target.isScore() ? tr("Score") : tr("Group"));
    neighbours_->setRows(lines);
    neighbours_->setVisible(row >= 0);
}

}  // namespace cohortex
