#include "ui/pages/results/subjects_panel.h"

#include "engine/analysis/likeness/score_likeness.h"
#include "ui/figures/subject_figures.h"
#include "ui/pages/results/column_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace cohortex {
namespace {

constexpr int kNeighboursShown = 5;

int viewRow(const Roster& roster, const SimilarityView& view, const std::string& id) {
    const auto found = std::ranges::find(view.subjects, id, [&](int subject) { return roster.ids[subject]; });
    return found == view.subjects.end() ? -1 : static_cast<int>(found - view.subjects.begin());
}

std::vector<Neighbour> nearestByScore(const StudyResult& result, const MethodResult& method, int subject) {
    const std::vector<double> scores = heldOutScores(result, method);
    const Matrix column = Eigen::VectorXd::Map(scores.data(), std::ssize(scores)).cast<float>();
    return ScoreLikeness(column, result.roster->units).nearest(column.row(subject), kNeighboursShown + 1);
}

}  // namespace

SubjectsPanel::SubjectsPanel(Workspace& workspace)
    : workspace_(workspace), task_(*this, workspace.jobs()), matrix_(new Plot("similarityMatrix")),
      map_(new Plot("subjectMap")), colouring_(new ColumnBox(workspace, tr("Colour the map by"), "mapColouring",
                                                             tr("What is predicted"), [this] { draw(); })),
      likeness_(
          choiceBox(tr("What makes two people alike"), "mapLikeness", {tr("Whole connectome"), tr("Similar score")})),
      heading_(plainLabel({}, TextStyle::Body, "neighboursHeading")),
      neighbours_(new TextTable(tr("Most similar subjects"), "neighbours",
                                {tr("Subject"), tr("Group"), tr("Percentile")}, {0})),
      openPerson_(plainButton(tr("Open this person's page"), "openPerson")) {
    neighbours_->explainColumn(2, tr("The percentage of pairs of unrelated people who are less alike."));
    auto* side = new Card(tr("Nearest neighbours"));
    side->setFixedWidth(fontMetrics().height() * 21);
    side->body()->addWidget(likeness_);
    side->body()->addWidget(heading_);
    side->body()->addWidget(neighbours_);
    side->body()->addWidget(openPerson_);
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

    connect(&task_, &WatchedTaskBase::stopped, &workspace, &Workspace::errorRaised);
    connect(likeness_, &QComboBox::activated, this, &SubjectsPanel::draw);
    connect(openPerson_, &QPushButton::clicked, this, [this] { emit workspace_.pageRequested("person"); });
    connect(&workspace, &Workspace::subjectSelected, this, [this] {
        compareScans();
        // A run without scans has nothing to compute, and so no result that would redraw.
        if (!scans_.cohort && isVisible()) {
            draw();
        }
    });
}

void SubjectsPanel::present(const StudyResult& /*result*/, const MethodResult& chosen) {
    method_ = chosen.method;
    colouring_->follow();
    compareScans();
    draw();
}

void SubjectsPanel::compareScans() {
    const RunPtr& run = workspace_.shownRun();
    if (const CohortPtr cohort = run ? run->cohort : nullptr; cohort != scans_.cohort) {
        task_.clear();
        scans_ = {cohort};
    }
    if (!scans_.cohort) {
        return;
    }
    auto compare = [scans = scans_, id = workspace_.selectedSubject()](const Job& job) mutable {
        if (!scans.connectomes) {
            scans.connectomes = std::make_shared<const Connectomes>(*scans.cohort, job);
            scans.axis = scans.connectomes->mainAxis();
        }
        const int subject = subjectIndex(*scans.cohort, scans.subject = id);
        scans.nearest = subject < 0 ? std::vector<Neighbour>()
                                    : scans.connectomes->nearest(*scans.cohort->subjects[subject].observation.scan,
                                                                 kNeighboursShown + 1);
        return scans;
    };
    task_.ask(workspace_.selectedSubject(), compare, [this](ScanLikeness scans) {
        scans_ = std::move(scans);
        draw();
    });
}

void SubjectsPanel::draw() {
    const RunPtr& run = workspace_.shownRun();
    const MethodResult* method = run ? run->result->find(method_) : nullptr;
    if (!method || !method->view() || run->cohort != scans_.cohort || (run->cohort && !scans_.connectomes)) {
        matrix_->setFigure({});
        map_->setFigure({});
        neighbours_->hide();
        return;
    }
    const StudyResult& result = *run->result;
    const Roster& roster = *result.roster;
    const std::string& id = run->cohort ? scans_.subject : workspace_.selectedSubject();
    const auto found = std::ranges::find(roster.ids, id);
    const int subject = found == roster.ids.end() ? -1 : static_cast<int>(found - roster.ids.begin());
    likeness_->setEnabled(run->cohort != nullptr);
    likeness_->setCurrentIndex(run->cohort ? likeness_->currentIndex() : 1);
    std::vector<Neighbour> nearest =
        subject >= 0 && likeness_->currentIndex() == 1 ? nearestByScore(result, *method, subject) : scans_.nearest;
    std::erase_if(nearest, [subject](const Neighbour& one) { return one.known == subject; });
    const Colouring colouring =
        colouring_->variable() ? Colouring::by(*colouring_->variable()) : Colouring::byTarget(roster.target);
    matrix_->setFigure(similarityFigure(result, *method, viewRow(roster, *method->view(), id)));
    map_->setFigure(
        subjectMapFigure(result, *method, scans_.axis, colouring, subject, convertAll(nearest, &Neighbour::known)));
    listNeighbours(roster, subject, nearest);
}

void SubjectsPanel::listNeighbours(const Roster& roster, int subject, const std::vector<Neighbour>& nearest) {
    heading_->setText(
        subject < 0       ? tr("Click a person on the map, or a row of the matrix, to see who is most like them.")
        : nearest.empty() ? tr("No split tested %1.").arg(qText(roster.ids[subject]))
                          : (roster.target.isContinuous() ? tr("The people most like %1, whose score is %2:")
                                                          : tr("The people most like %1, who is in group '%2':"))
                                .arg(qText(roster.ids[subject]), qText(roster.target.valueText(subject))));
    QList<QStringList> lines;
    for (const Neighbour& one : nearest) {
        lines.append(
            {qText(roster.ids[one.known]), qText(roster.target.valueText(one.known)), numberText(one.percentile, 1)});
    }
    neighbours_->horizontalHeaderItem(1)->setText(roster.target.isContinuous() ? tr("Score") : tr("Group"));
    neighbours_->setRows(lines);
    neighbours_->setVisible(!nearest.empty());
    openPerson_->setVisible(subject >= 0 && scans_.cohort);
}

}  // namespace cohortex
