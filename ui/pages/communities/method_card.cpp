#include "ui/pages/communities/method_card.h"

#include "engine/model/method.h"
#include "engine/store/tables/community_tables.h"
#include "ui/figures/study_figures.h"
#include "ui/widgets/number_slider.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace cohortex {
namespace {

/// Those whose models can give the trained embedding.
Texts embeddingMethods(const CommunityFinder& finder) {
    const RunPtr run = finder.run();
    return run ? run->result->plan.methods : AnalysisRequest::of(finder.workspace().plan()).plan.methods;
}

}  // namespace

CommunityMethodCard::CommunityMethodCard(CommunityFinder& finder)
    : finder_(finder), embedding_(choiceBox(tr("Embedding"), "communityEmbedding")), replication_(new QWidget),
      noHalves_(plainLabel(qText(replicationText({})), TextStyle::Muted, "noHalves")) {
    QFormLayout* form = addForm();
    form->setVerticalSpacing(3);
    embedding_->setToolTip(plainToolTip(qText(findParameter("embedding").help)));
    form->addRow(tr("Embedding"), embedding_);
    connect(embedding_, &QComboBox::activated, this, &CommunityMethodCard::chooseEmbedding);
    for (const auto& [name, objectName] : {std::pair("walk-length", "communityWalk"),
                                           {"window", "communityWindow"},
                                           {"order", "communityOrder"},
                                           {"communities", "communityCount"}}) {
        const Parameter& parameter = findParameter(name);
        auto* slider = sliders_[name] =
            new NumberSlider(qText(parameter.label), objectName, parameter.minimum, parameter.maximum);
        form->addRow(qText(parameter.label), slider);
        connect(slider, &NumberSlider::edited, this,
                [this, &parameter](double value) { choose(parameter.name, std::to_string(qRound(value))); });
    }
    addReplication();
    for (const auto changed :
         {&Workspace::viewChanged, &Workspace::shownRunChanged, &Workspace::planChanged, &Workspace::cohortChanged}) {
        connect(&finder.workspace(), changed, this, &CommunityMethodCard::showSettings);
    }
    connect(&finder, &CommunityFinder::foundChanged, this, &CommunityMethodCard::showReplication);
}

void CommunityMethodCard::addReplication() {
    auto* grid = new QGridLayout(replication_);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    for (int measure = 0; const auto& [key, title, meaning] : kReplicationMeasures) {
        measures_[measure] = plainLabel({}, TextStyle::Heading, key);
        for (int row = 0; QLabel * label : {measures_[measure], plainLabel(title, TextStyle::Muted)}) {
            label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
            label->setToolTip(plainToolTip(meaning));
            grid->addWidget(label, row++, measure);
        }
        grid->setColumnStretch(measure++, 1);
    }
    body()->addWidget(replication_);
    body()->addWidget(noHalves_);
    noHalves_->hide();
}

void CommunityMethodCard::choose(const std::string& parameter, const std::string& value) {
    finder_.changeView([&](CommunityView& view) { view.settings.set(parameter, value); });
}

void CommunityMethodCard::chooseEmbedding(int index) {
    if (const RunPtr run = finder_.run(); run && index > 0) {
        finder_.workspace().setInspectedMethod(*run, embeddingMethods(finder_).at(index - 1));
    }
    choose("embedding", index == 0 ? "graph" : "trained");
}

void CommunityMethodCard::showSettings() {
    const CohortPtr& cohort = finder_.workspace().cohort();
    if (!cohort) {
        return;
    }
    const StudyPlan plan = finder_.request().plan;
    const bool trained = usesTrainedEmbedding(plan.overrides);
    embedding_->clear();
    embedding_->addItem(tr("Higher-order graph"));
    for (const std::string& method : embeddingMethods(finder_)) {
        embedding_->addItem(tr("Trained: %1").arg(methodTitle(method)));
        if (trained && method == plan.methods.front()) {
            embedding_->setCurrentIndex(embedding_->count() - 1);
        }
    }
    const Parameter& count = findParameter("communities");
    sliders_[count.name]->setRange(count.minimum, std::min<double>(count.maximum, cohort->regionCount()));
    const Settings settings = trained ? findMethod(plan.methods.front()).resolve(plan.overrides) : plan.overrides;
    for (const auto& [name, slider] : sliders_) {
        const bool fixed = trained && name != count.name;
        slider->setValue(settings.real(name));
        slider->setEnabled(!fixed);
        slider->setToolTip(plainToolTip(fixed ? tr("A trained model takes this from the Train page.")
                                              : qText(findParameter(name).help)));
    }
}

void CommunityMethodCard::showReplication() {
    const FoundCommunities& found = finder_.found();
    // The last figures stay, greyed, so that a slider's effect can be compared with them.
    replication_->setEnabled(found.communities != nullptr);
    if (found.layout && !found.communities) {
        return;
    }
    const Replication replication = found.communities ? found.communities->replication : Replication();
    for (int measure = 0; measure < kReplicationMeasureCount; ++measure) {
        measures_[measure]->setText(numberText(replication.mean(measure), measure == kUnseenModularity ? 3 : 2));
    }
    noHalves_->setVisible(found.communities && replication.subjects.empty());
    replication_->setVisible(noHalves_->isHidden());
}

}  // namespace cohortex
