#include "ui/pages/person/communities_tab.h"

#include "engine/analysis/prediction/assessment_text.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/person_scenes.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>

namespace cohortex {

PersonCommunitiesTab::PersonCommunitiesTab()
    : brains_{new SceneView, new SceneView}, controls_(new SceneControls(brains_)),
      spheres_(new QCheckBox(tr("In 3D"))), agreement_(plainLabel({}, TextStyle::Body, "communityAgreement")) {
    brains_[0]->setObjectName("personBrain");
    brains_[0]->setAccessibleName(tr("This person's communities"));
    brains_[1]->setObjectName("referenceBrain");
    brains_[1]->setAccessibleName(tr("The reference group's communities"));
    spheres_->setObjectName("personSpheres");
    auto* pair = new QHBoxLayout;
    for (SceneView* brain : brains_) {
        pair->addWidget(brain, 1);
        connect(brain, &SceneView::nodeClicked, this, [this](int region) {
            std::ranges::for_each(brains_, [region](SceneView* each) { each->setSelectedNode(region); });
        });
    }
    auto* under = new QHBoxLayout;
    under->addWidget(spheres_);
    under->addWidget(controls_, 1);
    auto* card = new Card;
    card->body()->addLayout(pair, 1);
    card->body()->addLayout(under);
    auto* column = new QVBoxLayout(this);
    column->addWidget(agreement_);
    column->addWidget(card, 1);
    connect(spheres_, &QCheckBox::toggled, this, &PersonCommunitiesTab::paintBrains);
}

void PersonCommunitiesTab::present(const AssessedPtr& assessed) {
    assessed_ = assessed;
    agreement_->setText(qText(communitiesText(assessed->predictor(), assessed->person)));
    spheres_->setVisible(assessed->prepared->canvas.picture != ScenePicture::Spheres);
    paintBrains();
}

void PersonCommunitiesTab::paintBrains() {
    Scene canvas = assessed_->prepared->canvas;
    canvas.picture = spheres_->isChecked() ? ScenePicture::Spheres : canvas.picture;
    controls_->showViewButtons(canvas.picture == ScenePicture::Spheres);
    for (int side = 0; Scene & scene : personCommunityScenes(canvas, assessed_->assessor(), assessed_->person)) {
        brains_[side]->setSelectedNode(-1);
        brains_[side++]->setScene(std::move(scene));
    }
}

}  // namespace cohortex
