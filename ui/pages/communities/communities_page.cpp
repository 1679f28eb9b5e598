#include "ui/pages/communities/communities_page.h"

#include "engine/store/models/brain_tables.h"
#include "ui/brain/region_view.h"
#include "ui/brain/scene_controls.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/pages/communities/community_legend.h"
#include "ui/pages/communities/measure_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_slider.h"
#include "ui/widgets/table_exports.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <cmath>

namespace cohortex {
namespace {

QStringList brainChoices(const Cohort& cohort) {
    QStringList choices;
    for (const std::string& group : cohort.groups) {
        choices.append(QObject::tr("Consensus of %1").arg(qText(group)));
    }
    return choices + subjectChoices(cohort);
}

BrainNetwork chosenNetwork(const Communities& communities, int choice) {
    const int subject = choice - communities.cohort->groupCount();
    return subject < 0 ? groupNetwork(communities, choice) : subjectNetwork(communities, subject);
}

/// One scale for both, or the linked cameras would compare unlike things.
void shareAxes(std::array<Scene, 2>& scenes) {
    for (int index = 0; scenes[0].axes && index < 3; ++index) {
        SceneAxis& first = (*scenes[0].axes)[index];
        SceneAxis& second = (*scenes[1].axes)[index];
        first =
            second = {first.title, std::min(first.minimum, second.minimum), std::max(first.maximum, second.maximum)};
    }
}

}  // namespace

CommunitiesPage::CommunitiesPage(Workspace& workspace)
    : RefitPage(workspace, "communities", tr("Finding communities")),
      clustering_(workspace.jobs(), tr("Finding communities"), BackgroundTask::Scope::Window),
      measures_(new MeasurePanel) {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(new Card({}, makeBrains()));
    splitter->addWidget(new Card({}, measures_));
    splitter->setSizes({6200, 3800});
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins({});
    row->addWidget(makeSettings());
    row->addWidget(splitter, 1);
    setContent(content);

    connect(&workspace, &Workspace::subjectSelected, this, [this] {
        if (followSubject()) {
            compute();
        }
    });
    connect(measures_, &MeasurePanel::subjectClicked, this,
            [this](int subject) { this->workspace().selectSubject(cohort_->subjects[subject].id); });
    connect(&clustering_, &BackgroundTask::cancelled, this, [this] {
        if (shown_.communities) {
            count_->setValue(shown_.communities->count);
            choices_[0]->setCurrentIndex(shown_.choices[0]);
            choices_[1]->setCurrentIndex(shown_.choices[1]);
        } else {
            compute();  // There is nothing to fall back on, and the slow part is done.
        }
    });
}

QWidget* CommunitiesPage::makeSettings() {
    const Parameter& parameter = findParameter("communities");
    count_ = new NumberSlider(tr("Communities"), "communityCount", parameter.minimum, parameter.maximum);
    count_->setToolTip(plainToolTip(qText(parameter.help)));
    connections_ = new NumberSlider(tr("Connections"), "connectionCount", 0, 1);
    connections_->setToolTip(plainToolTip(tr("How many of each brain's strongest connections are drawn as tubes.")));
    positions_ = choiceBox(tr("Positions"), "communityPositions", {tr("In the brain"), tr("Embedding space")});
    differences_ = new QCheckBox(tr("Highlight regions that differ"));
    differences_->setObjectName("highlightDifferences");
    legend_ = new CommunityLegend;
    findings_ = plainLabel({}, TextStyle::Muted, "communityFindings");

    auto* card = new Card;
    QFormLayout* form = card->addForm();
    form->addRow(tr("Method"), methodBox());
    form->addRow(tr("Communities"), count_);
    form->addRow(tr("Connections"), connections_);
    form->addRow(tr("Positions"), positions_);
    form->addRow(differences_);
    card->body()->addWidget(legend_, 1);
    card->body()->addWidget(findings_);

    connect(count_, &NumberSlider::edited, this, &CommunitiesPage::compute);
    connect(connections_, &NumberSlider::edited, this, &CommunitiesPage::drawBrains);
    connect(positions_, &QComboBox::activated, this, &CommunitiesPage::drawBrains);
    connect(differences_, &QCheckBox::toggled, this, &CommunitiesPage::drawBrains);
    connect(legend_, &CommunityLegend::isolationChanged, this, &CommunitiesPage::drawBrains);
    connect(legend_, &CommunityLegend::regionClicked, &workspace(), &Workspace::selectRegion);

    QVBoxLayout* column = nullptr;
    QScrollArea* panel = sidePanel(column);
    column->addWidget(card);
    return panel;
}

QWidget* CommunitiesPage::makeBrains() {
    auto* brains = new QWidget;
    auto* grid = new QGridLayout(brains);
    grid->setContentsMargins({});
    for (int side = 0; side < 2; ++side) {
        const QString letter = QChar('A' + side);
        choices_[side] = choiceBox(tr("Subject or group of view %1").arg(letter), "brainChoice" + letter);
        choices_[side]->setMaxVisibleItems(20);
        views_[side] = makeRegionView(workspace(), "brain" + letter, tr("Brain %1").arg(letter));
        grid->addWidget(choices_[side], 0, side);
        grid->addWidget(views_[side], 1, side);
        grid->setColumnStretch(side, 1);
        connect(choices_[side], &QComboBox::activated, this, [this](int choice) {
            compute();
            if (const int subject = choice - cohort_->groupCount(); subject >= 0) {
                workspace().selectSubject(cohort_->subjects[subject].id);
            }
        });
    }
    auto* controls = new SceneControls({views_[0], views_[1]});
    addExports(*controls->exportMenu());
    grid->addWidget(controls, 2, 0, 1, 2);
    return brains;
}

void CommunitiesPage::addExports(QMenu& menu) {
    const QList<TableExport> tables{{"communities", tr("Every subject's communities (CSV)…")},
                                    {"consensus", tr("Consensus communities (CSV)…")},
                                    {"differences", tr("Group differences (CSV)…")}};
    addTableExports(menu, tables,
                    [this] { return [communities = shown_.communities] { return communityTables(*communities); }; });
    addCopyCommand(menu);
}

void CommunitiesPage::analyse() {
    task().start(
        [analyst = analyst(), request = request()](const Job& job) { return analyst->communities(request, job); },
        [this](const CommunitiesPtr& communities) { takeFirst(communities); });
}

void CommunitiesPage::forget() {
    cohort_.reset();
    shown_ = {};
    clustering_.cancel();
}

void CommunitiesPage::takeFirst(const CommunitiesPtr& communities) {
    cohort_ = communities->cohort;
    latest_ = communities;
    const Cohort& cohort = *cohort_;
    const int regions = cohort.regionCount();
    const Parameter& parameter = findParameter("communities");
    count_->setRange(parameter.minimum, std::min<double>(parameter.maximum, regions));
    count_->setValue(communities->count);
    connections_->setRange(0, std::min(kMaxConnectionsPerRegion * regions, regions * (regions - 1) / 2));
    connections_->setValue(regions);

    const bool anatomical = cohort.atlas->hasPositions();
    positions_->setCurrentIndex(anatomical ? 0 : 1);
    positions_->setEnabled(anatomical);
    positions_->setToolTip(plainToolTip(
        anatomical
            ? tr("The embedding space puts regions near each other if the model finds them alike.")
            : tr("This cohort's regions have no coordinates. Choose an atlas when you open it to see a brain.")));
    const QStringList choices = brainChoices(cohort);
    for (QComboBox* box : choices_) {
        box->clear();
        box->addItems(choices);
    }
    choices_[0]->setCurrentIndex(cohort.positiveGroup);
    choices_[1]->setCurrentIndex(cohort.positiveGroup == 0 ? 1 : 0);
    followSubject();
    compute();
}

bool CommunitiesPage::followSubject() {
    const int subject = cohort_ ? subjectIndex(*cohort_, workspace().selectedSubject()) : -1;
    if (subject < 0) {
        return false;
    }
    const int choice = cohort_->groupCount() + subject;
    if (choices_[0]->currentIndex() == choice || choices_[1]->currentIndex() == choice) {
        return false;
    }
    choices_[0]->setCurrentIndex(choice);
    return true;
}

void CommunitiesPage::compute() {
    if (!cohort_) {
        return;
    }
    const RunView chosen{view().method, static_cast<int>(count_->value())};
    const Shown wanted{latest_->count == chosen.communities ? latest_ : nullptr,
                       {choices_[0]->currentIndex(), choices_[1]->currentIndex()}};
    clustering_.start(
        [analyst = analyst(), request = chosen.request(*run().result), wanted](const Job& job) {
            Shown shown = wanted;
            if (!shown.communities) {
                shown.communities = analyst->communities(request, job);
            }
            for (int side = 0; side < 2; ++side) {
                shown.networks[side] = chosenNetwork(*shown.communities, shown.choices[side]);
            }
            return shown;
        },
        [this](Shown shown) { takeShown(std::move(shown)); });
}

void CommunitiesPage::takeShown(Shown shown) {
    shown_ = std::move(shown);
    const Communities& communities = *shown_.communities;
    const int groups = cohort_->groupCount();
    latest_ = shown_.communities;
    workspace().setView(run(), {view().method, communities.count});
    legend_->setPartitions(*cohort_->atlas, shown_.networks[0].partition, shown_.networks[1].partition,
                           communities.count);
    measures_->setMeasures(communities, {shown_.choices[0] - groups, shown_.choices[1] - groups});
    findings_->setText(findings());
    drawBrains();
    showContent(communities.numerics);
}

void CommunitiesPage::drawBrains() {
    if (!shown_.communities) {
        return;
    }
    const Cohort& cohort = *cohort_;
    const auto& [first, second] = shown_.networks;
    std::array<Scene, 2> scenes;
    for (int side = 0; side < 2; ++side) {
        const Partition& partition = shown_.networks[side].partition;
        NetworkLook look{positions_->currentIndex() == 0, static_cast<int>(connections_->value())};
        for (int region = 0; region < cohort.regionCount(); ++region) {
            look.faded.push_back((legend_->isolated() >= 0 && partition[region] != legend_->isolated()) ||
                                 (differences_->isChecked() && first.partition[region] == second.partition[region]));
        }
        scenes[side] = networkScene(*cohort.atlas, shown_.networks[side], look);
        scenes[side].title = QString("%1: %2").arg(QChar('A' + side), choices_[side]->itemText(shown_.choices[side]));
        scenes[side].simulated = cohort.simulated;
    }
    shareAxes(scenes);
    views_[0]->setScene(std::move(scenes[0]));
    views_[1]->setScene(std::move(scenes[1]));
}

QString CommunitiesPage::findings() const {
    const int regions = cohort_->regionCount();
    const double same = agreement(shown_.networks[0].partition, shown_.networks[1].partition);
    QString text = tr("%1 of %2 regions differ between A and B. Two brains prove nothing: the p-values compare the "
                      "groups on the %3 held-out subjects, one test for each measure.")
                       .arg(qRound((1 - same) * regions))
                       .arg(regions)
                       .arg(shown_.communities->split.test.size());
    if (const double share = shown_.communities->mirrorShare; !std::isnan(share)) {
        text += tr(" Mirror regions share a community %1% of the time.").arg(qRound(100 * share));
    }
    return text;
}

}  // namespace cohortex
