#include "ui/pages/cohort/connectivity_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"

#include <QBoxLayout>
#include <QComboBox>

namespace cohortex {

ConnectivityPanel::ConnectivityPanel(Workspace& workspace)
    : CohortPanel(workspace), task_(workspace.jobs()), source_(choiceBox(tr("Matrix to show"), "matrixSource")),
      order_(choiceBox(tr("Order of the regions"), "matrixOrder",
                       {tr("In atlas order"), tr("In community order"), tr("By network")})),
      plot_(new Plot("connectivity")) {
    order_->setCurrentIndex(static_cast<int>(MatrixOrder::Networks));
    auto* row = new QHBoxLayout;
    row->addWidget(source_, 3);
    row->addWidget(order_, 2);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row);
    column->addWidget(plot_, 1);

    connect(source_, &QComboBox::activated, this, &ConnectivityPanel::compute);
    connect(order_, &QComboBox::activated, this, &ConnectivityPanel::compute);
    connect(plot_, &Plot::cellClicked, this, [this](int line) { workspace_.selectRegion(picture_.regions[line]); });
    connect(&workspace, &Workspace::regionSelected, this, &ConnectivityPanel::draw);
    connect(&workspace, &Workspace::opened, source_, &QComboBox::clear);
    connect(&workspace, &Workspace::cohortChanged, this, [this] {
        if (!workspace_.cohort() || workspace_.cohort()->atlas != picture_.atlas) {
            picture_ = {};
            draw();
        }
    });
    connect(&workspace, &Workspace::subjectSelected, this, [this] {
        if (!workspace_.selectedSubject().empty()) {
            source_->setCurrentIndex(source_->count() - 1);
            compute();
        }
    });
}

void ConnectivityPanel::showCohort(const CohortPtr& cohort) {
    means_ = std::make_shared<Memo>();
    offered_ = connectivityChoices(*cohort);
    const QString before = source_->currentText();
    source_->clear();
    for (const ConnectivityChoice& choice : offered_) {
        source_->addItem(choice.title);
    }
    source_->setCurrentText(before);
    compute();
}

void ConnectivityPanel::showEvent(QShowEvent* event) {
    CohortPanel::showEvent(event);
    compute();
}

void ConnectivityPanel::compute() {
    if (!isVisible() || !workspace_.cohort() || source_->currentIndex() < 0) {
        return;
    }
    const ConnectivityChoice& choice = offered_[source_->currentIndex()];
    const std::string& subject = workspace_.selectedSubject();
    // A subject who is left out can be looked at too, which is how one decides.
    const bool leftOut = choice.ofSubject && subjectIndex(*workspace_.cohort(), subject) < 0;
    task_.start([cohort = leftOut ? workspace_.work().subset.grouped : workspace_.cohort(), choice, subject,
                 order = static_cast<MatrixOrder>(order_->currentIndex()),
                 settings = workspace_.work().communities.settingsFor(workspace_.plan()),
                 means = leftOut ? std::make_shared<Memo>() : means_](
                    const TaskJob&) { return connectivityPicture(*cohort, choice, subject, order, settings, *means); },
                [this](ConnectivityPicture picture) {
                    picture_ = std::move(picture);
                    plot_->setPlaceholder(tr("Click a subject in the table."));
                    draw();
                });
}

void ConnectivityPanel::draw() {
    Figure figure = picture_.figure;
    const auto selected = std::ranges::find(picture_.regions, workspace_.selectedRegion());
    if (selected != picture_.regions.end()) {
        figure.heatMap->outlined = {QRect(0, selected - picture_.regions.begin(), picture_.regions.size(), 1)};
    }
    plot_->setFigure(std::move(figure));
}

}  // namespace cohortex
