#include "ui/pages/cohort/score_groups_panel.h"

#include "engine/cohort/score_groups.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace cohortex {
namespace {

struct ScorePreview {
    Scene scene;
    std::vector<std::string> subjects;
    QString summary;
};

ScorePreview scorePreview(const Cohort& cohort, const ScoreClusters& clusters) {
    const std::vector<std::string>& columns = clusters.grouping.columns;
    const int drawn = std::min<int>(3, columns.size());
    ScorePreview preview;
    std::vector<int> sizes(clusters.grouping.count);
    for (const int subject : clusters.fitted) {
        const int cluster = clusters.labels[subject];
        SceneNode node{.colour = seriesColour(cluster),
                       .description = qText(fmt::format("{}: {}", cohort.subjects[subject].id, clusterName(cluster)))};
        for (int axis = 0; axis < drawn; ++axis) {
            node.position[axis] = clusters.scores(subject, axis);
        }
        preview.scene.nodes.push_back(std::move(node));
        preview.subjects.push_back(cohort.subjects[subject].id);
        ++sizes[cluster];
    }
    std::array<QString, 3> titles;
    std::transform(columns.begin(), columns.begin() + drawn, titles.begin(), qText);
    preview.scene.axes = axesAround(preview.scene.nodes, titles);
    preview.scene.simulated = cohort.simulated;
    for (int cluster = 0; cluster < std::ssize(sizes); ++cluster) {
        preview.scene.legend.push_back(
            {qText(fmt::format("{} ({})", clusterName(cluster), sizes[cluster])), seriesColour(cluster)});
    }
    preview.summary =
        QObject::tr("%1 subjects have all of these scores, each of which is standardised.").arg(clusters.fitted.size());
    if (columns.size() > 3) {
        preview.summary += QObject::tr(" The first three are drawn.");
    }
    return preview;
}

}  // namespace

ScoreGroupsPanel::ScoreGroupsPanel(CohortEditor& editor)
    : CohortPanel(editor.workspace()), editor_(editor), listing_(workspace_.jobs()), clustering_(workspace_.jobs()),
      columns_(new QListWidget), count_(new QSpinBox), adopt_(primaryButton(tr("Use these groups"), "useScoreGroups")),
      summary_(plainLabel({}, TextStyle::Muted, "scoreSummary")), view_(new SceneView), scatter_(new QWidget) {
    columns_->setObjectName("scoreColumns");
    columns_->setAccessibleName(tr("Scores to group by"));
    columns_->setSpacing(2);
    columns_->setFixedHeight(8 * fontMetrics().height());
    count_->setObjectName("scoreGroupCount");
    count_->setRange(2, kMaxScoreGroups);
    view_->setObjectName("scoreScatter");
    view_->setAccessibleName(tr("Subjects by their scores"));
    auto* scatter = new QVBoxLayout(scatter_);
    scatter->setContentsMargins(0, 0, 0, 0);
    scatter->addWidget(view_, 1);
    scatter->addWidget(new SceneControls({view_}));
    auto* form = new QFormLayout;
    form->addRow(tr("Groups"), count_);
    form->addRow(adopt_);
    form->addRow(summary_);
    auto* grid = new QGridLayout(this);
    grid->addWidget(columns_, 0, 0, Qt::AlignTop);
    grid->addLayout(form, 0, 1);
    grid->addWidget(scatter_, 1, 0, 1, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(columns_, &QListWidget::itemChanged, this, &ScoreGroupsPanel::preview);
    connect(count_, &QSpinBox::valueChanged, this, &ScoreGroupsPanel::preview);
    connect(adopt_, &QPushButton::clicked, this, [this] {
        editor_.change([this](Choices& choices) {
            choices.target = {.scores = grouping(), .covariates = choices.target.covariates};
        });
    });
    connect(view_, &SceneView::nodeClicked, this, [this](int node) { workspace_.selectSubject(plotted_[node]); });
    connect(&workspace_, &Workspace::subjectSelected, this, &ScoreGroupsPanel::showSelectedSubject);
    connect(&workspace_, &Workspace::opened, this, [this] {
        columns_->clear();
        clearPreview({});
    });
    connect(&clustering_, &BackgroundTask::failed, this, &ScoreGroupsPanel::clearPreview);
}

void ScoreGroupsPanel::showCohort(const CohortPtr& /*cohort*/) {
    if (columns_->count() > 0) {
        preview();
        return;
    }
    listing_.start([cohort = workspace_.work().imported](const TaskJob&) { return numericColumns(*cohort); },
                   [this](const std::vector<int>& columns) { listColumns(columns); });
}

void ScoreGroupsPanel::listColumns(const std::vector<int>& columns) {
    const ScoreGrouping current = editor_.choices().target.scores;
    for (const int column : columns) {
        const std::string& name = workspace_.work().imported->columns[column];
        if (!name.empty()) {
            auto* item = new QListWidgetItem(qText(name));
            item->setCheckState(std::ranges::count(current.columns, name) > 0 ? Qt::Checked : Qt::Unchecked);
            columns_->addItem(item);
        }
    }
    count_->setValue(current.count);
    preview();
}

ScoreGrouping ScoreGroupsPanel::grouping() const {
    ScoreGrouping grouping{.count = count_->value()};
    for (int row = 0; row < columns_->count(); ++row) {
        if (columns_->item(row)->checkState() == Qt::Checked) {
            grouping.columns.push_back(columns_->item(row)->text().toStdString());
        }
    }
    return grouping;
}

void ScoreGroupsPanel::preview() {
    if (grouping().columns.empty()) {
        clustering_.cancel();
        clearPreview(columns_->count() > 0 ? tr("Tick the behavioural scores to group by. K-means puts people with "
                                                "similar scores together.")
                                           : tr("The subject table has no columns of numbers."));
        return;
    }
    clustering_.start(
        [work = workspace_.work(), wanted = grouping()](const TaskJob&) {
            return scorePreview(*work.imported, clusterScores(*work.imported, wanted, work.subset.selection));
        },
        [this](ScorePreview result) {
            plotted_ = std::move(result.subjects);
            view_->setScene(std::move(result.scene));
            summary_->setText(result.summary);
            scatter_->show();
            const bool adopted = editor_.choices().target.scores == grouping();
            adopt_->setEnabled(!adopted);
            adopt_->setText(adopted ? tr("These groups are in use") : tr("Use these groups"));
            showSelectedSubject();
        });
}

void ScoreGroupsPanel::clearPreview(const QString& reason) {
    summary_->setText(reason);
    scatter_->hide();
    adopt_->setEnabled(false);
    adopt_->setText(tr("Use these groups"));
}

void ScoreGroupsPanel::showSelectedSubject() {
    const auto found = std::ranges::find(plotted_, workspace_.selectedSubject());
    view_->setSelectedNode(found == plotted_.end() ? -1 : found - plotted_.begin());
}

}  // namespace cohortex
