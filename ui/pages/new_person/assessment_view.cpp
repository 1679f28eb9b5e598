#include "ui/pages/new_person/assessment_view.h"

#include "engine/store/models/brain_tables.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/text_table.h"

#include <QGridLayout>
#include <QLabel>
#include <algorithm>

namespace cohortex {
namespace {

Figure probabilityFigure(const Predictor& predictor, const Assessment& assessment) {
    Figure figure{.title = QObject::tr("Calibrated probability"),
                  .x = {QObject::tr("Group")},
                  .y = {QObject::tr("Probability"), Range{0, 1}},
                  .series = {{qText(assessment.id), Mark::Bars, 0},
                             {QObject::tr("Share of the cohort"), Mark::Bars, kMutedColour}},
                  .caption = QObject::tr("For research use only."),
                  .simulated = predictor.simulated};
    for (int group = 0; group < predictor.groups.size(); ++group) {
        figure.x.categories.append(qText(predictor.groups[group]));
        const double members = std::ranges::count(predictor.knownGroups, group);
        figure.series[0].x.push_back(group);
        figure.series[0].y.push_back(assessment.probabilities[group]);
        figure.series[1].x.push_back(group);
        figure.series[1].y.push_back(members / predictor.knownGroups.size());
    }
    return figure;
}

Figure predictedScoreFigure(const Predictor& predictor, const Assessment& assessment) {
    const auto [least, most] = std::ranges::minmax(predictor.knownScores);
    return {.title = QObject::tr("Predicted %1").arg(qText(predictor.scoreName)),
            .x = {qText(predictor.scoreName)},
            .y = {QObject::tr("Share of the cohort")},
            .series = {histogramSeries(QObject::tr("Training cohort"), kMutedColour, predictor.knownScores,
                                       {least, most}, 20)},
            .guides = {{qText(assessment.id), Guide::Kind::Vertical, assessment.score, 0}},
            .caption = QObject::tr("For research use only."),
            .simulated = predictor.simulated};
}

}  // namespace

QString resultText(const Predictor& predictor, const Assessment& assessment) {
    if (predictor.predictsScore()) {
        return qText(fmt::format("{:.4g} ± {:.3g}", assessment.score, predictor.reach));
    }
    const int percent = qRound(100 * assessment.probabilities[predictor.positiveGroup]);
    return percent > 99 ? "> 99%" : percent < 1 ? "< 1%" : QString("%1%").arg(percent);
}

AssessmentView::AssessmentView(Workspace& workspace)
    : workspace_(workspace), headline_(plainLabel({}, TextStyle::Heading, "assessmentHeadline")),
      cautions_(new Banner("assessmentCautions")), probabilities_(new Plot("probabilities")),
      neighbours_(new TextTable(tr("The most similar known subjects"), "knownNeighbours", {0})), brain_(new SceneView),
      controls_(new SceneControls({brain_})) {
    brain_->setObjectName("newBrain");
    brain_->setAccessibleName(tr("The new person's communities"));
    auto* brainCard = new Card({}, brain_);
    brainCard->body()->addWidget(controls_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(headline_, 0, 0, 1, 2);
    grid->addWidget(cautions_, 1, 0, 1, 2);
    grid->addWidget(new Card({}, probabilities_), 2, 0);
    grid->addWidget(neighbours_, 3, 0);
    grid->addWidget(brainCard, 2, 1, 2, 1);
    grid->setRowStretch(2, 1);
    grid->setRowStretch(3, 1);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);

    connect(brain_, &SceneView::nodeClicked, this, [this](int region) {
        brain_->setSelectedNode(region);
        if (sharesRegions()) {
            workspace_.selectRegion(region);
        }
    });
    connect(&workspace, &Workspace::regionSelected, this,
            [this] { brain_->setSelectedNode(sharesRegions() ? workspace_.selectedRegion() : -1); });
    connect(neighbours_, &QTableWidget::cellClicked, this, [this](int row) {
        const std::string id = neighbours_->item(row, 0)->text().toStdString();
        if (workspace_.cohort() && subjectIndex(*workspace_.cohort(), id) >= 0) {
            workspace_.selectSubject(id);
        }
    });
}

void AssessmentView::setAssessment(const Predictor& predictor, const Assessment& assessment) {
    atlas_ = predictor.atlas;
    const bool score = predictor.predictsScore();
    headline_->setText((score ? tr("%1: predicted %2 %3") : tr("%1: probability of \"%2\" %3"))
                           .arg(qText(assessment.id),
                                qText(score ? predictor.scoreName : predictor.groups[predictor.positiveGroup]),
                                resultText(predictor, assessment)));
    cautions_->setMessage(qText(assessment.cautions(predictor)),
                          assessment.unusual.empty() ? Tone::Warning : Tone::Danger);
    probabilities_->setFigure((score ? predictedScoreFigure : probabilityFigure)(predictor, assessment));

    neighbours_->setTable(neighboursTable(predictor, {assessment}));

    Scene scene = networkScene(*atlas_, assessment.network, {.connections = atlas_->size()});
    scene.title = tr("Communities of %1").arg(qText(assessment.id));
    scene.legend = communityLegend(predictor.communityCount);
    scene.simulated = predictor.simulated;
    brain_->setScene(std::move(scene));
}

QMenu* AssessmentView::exportMenu() const {
    return controls_->exportMenu();
}

bool AssessmentView::sharesRegions() const {
    return atlas_ && workspace_.cohort() && *workspace_.cohort()->atlas == *atlas_;
}

}  // namespace cohortex
