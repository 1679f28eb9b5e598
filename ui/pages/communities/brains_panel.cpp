#include "ui/pages/communities/brains_panel.h"

#include "engine/cohort/groups.h"
#include "engine/core/shell.h"
#include "engine/store/tables/community_tables.h"
#include "ui/brain/region_view.h"
#include "ui/brain/scene_controls.h"
#include "ui/figures/brain/community_scenes.h"
#include "ui/pages/communities/community_legend.h"
#include "ui/pages/communities/visit_stepper.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/search_box.h"
#include "ui/widgets/table_exports.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace cohortex {

BrainsPanel::BrainsPanel(CommunityFinder& finder, const CommunityLegend& legend)
    : finder_(finder), workspace_(finder.workspace()), legend_(legend),
      status_(plainLabel({}, TextStyle::Body, "brainStatus")), both_(new QCheckBox(tr("Two brains"))),
      difference_(new QCheckBox(tr("Difference"))), back_(plainButton(tr("Back to communities"), "leaveSeed")),
      typical_(plainButton(tr("Matched pair"), "typicalPair")),
      figure_(primaryButton(tr("Export a figure…"), "exportFigure")) {
    auto* brains = new QHBoxLayout;
    for (int side = 0; side < 2; ++side) {
        const QString letter = QChar('A' + side);
        choices_[side] = new SearchBox(tr("Subject or group of view %1").arg(letter), "brainChoice" + letter);
        views_[side] = makeRegionView(workspace_, "brain" + letter, tr("Brain %1").arg(letter));
        sides_[side] = new QWidget;
        sides_[side]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* grid = new QGridLayout(sides_[side]);
        grid->setContentsMargins({});
        grid->addWidget(choices_[side], 0, 0);
        grid->addWidget(new VisitStepper(finder, side), 0, 1);
        grid->addWidget(views_[side], 1, 0, 1, 2);
        grid->setColumnStretch(0, 1);
        brains->addWidget(sides_[side], 1);
        connect(views_[side], &SceneView::nodeClicked, this, &BrainsPanel::pickSeed);
        connect(choices_[side], &QComboBox::activated, this, [this, side](int item) {
            const int subject = item - workspace_.cohort()->groupCount();
            choose(side, {subject < 0, subject < 0 ? item : subject});
            if (subject >= 0) {
                workspace_.selectSubject(workspace_.cohort()->subjects[subject].id);
            }
        });
    }
    auto* controls = new SceneControls({views_[0], views_[1]});
    addExports(*controls->exportMenu());
    controls->setComposer([this] {
        if (seed_ < 0) {
            finder_.composeFigure();
        }
        return seed_ < 0;
    });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->addLayout(brains, 1);
    column->addWidget(controls);
    column->addLayout(makeStatusRow());

    connect(controls, &SceneControls::glassClicked, this, [this](bool glass) {
        finder_.changeView([glass](CommunityView& view) {
            view.picture = glass ? CommunityPicture::Spheres : CommunityPicture::Cortex;
        });
    });
    typical_->setToolTip(plainToolTip(tr("Shows the most typical patient, and a control who is matched for site, sex, "
                                         "age and head motion.")));
    connect(typical_, &QPushButton::clicked, this, [this] {
        both_->setChecked(true);
        finder_.changeView([](CommunityView& view) { view.wantsMatchedPair = true; });
    });
    connect(figure_, &QPushButton::clicked, controls, &SceneControls::compose);
    connect(&workspace_, &Workspace::regionSelected, this, [this] {
        if (seed_ >= 0) {
            seed_ = workspace_.selectedRegion();
            draw();
        }
    });
    connect(&workspace_, &Workspace::cohortChanged, this, &BrainsPanel::listBrains);
    connect(&workspace_, &Workspace::subjectSelected, this, &BrainsPanel::followSubject);
    connect(&workspace_, &Workspace::viewChanged, this, &BrainsPanel::draw);
    connect(&finder, &CommunityFinder::foundChanged, this, &BrainsPanel::draw);
    connect(&legend, &CommunityLegend::isolationChanged, this, &BrainsPanel::draw);
}

QLayout* BrainsPanel::makeStatusRow() {
    both_->setObjectName("bothBrains");
    both_->setChecked(true);
    difference_->setObjectName("seedDifference");
    // The brains must not jump when the line changes.
    status_->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{difference_, back_, both_, typical_, figure_}) {
        row->addWidget(control);
    }
    for (QCheckBox* tick : {both_, difference_}) {
        connect(tick, &QCheckBox::toggled, this, &BrainsPanel::draw);
    }
    connect(back_, &QPushButton::clicked, this, [this] { pickSeed(-1); });
    return row;
}

void BrainsPanel::addExports(QMenu& menu) {
    const QList<TableExport> tables{{"communities", tr("Every subject's communities (CSV)…")},
                                    {"consensus", tr("Consensus communities (CSV)…")},
                                    {"differences", tr("Group differences (CSV)…")},
                                    {"region_differences", tr("Group differences by region (CSV)…")},
                                    {"replication", tr("Agreement between halves (CSV)…")}};
    addTableExports(menu, tables, [this] {
        return [communities = finder_.found().communities] {
            if (!communities) {
                throw Error("The communities were not ready. Export them again once they are shown.");
            }
            return communityTables(*communities);
        };
    });
    menu.addSeparator();
    QMenu* figures = menu.addMenu(tr("Return to an exported figure"));
    figures->setObjectName("keptFigures");
    for (const auto changed : {&Workspace::viewChanged, &Workspace::opened}) {
        // Queued, since one of the menu's own actions may be the cause.
        connect(&workspace_, changed, figures, [this, figures] { listFigures(*figures); }, Qt::QueuedConnection);
    }
    menu.addAction(tr("Copy the command line"), this, &BrainsPanel::copyCommand)
        ->setObjectName("communitiesCopyCommand");
}

void BrainsPanel::listFigures(QMenu& menu) {
    menu.clear();
    for (const auto& [name, view] : workspace_.work().figures) {
        menu.addAction(qText(name).replace('&', "&&"), this, [this, exported = view] {
            finder_.changeView([&](CommunityView& shown) { shown = exported; });
        });
    }
    menu.setEnabled(!menu.isEmpty());
}

void BrainsPanel::copyCommand() const {
    const Cohort& cohort = *workspace_.cohort();
    Texts words{"cohortex", "communities"};
    for (const Texts& part : {recipeArguments(cohort.recipe), planArguments(finder_.request().plan),
                              figureArguments(workspace_.work().communities, cohort), Texts{"--out", "communities"}}) {
        words.insert(words.end(), part.begin(), part.end());
    }
    QGuiApplication::clipboard()->setText(qText(shellLine(words)));
}

void BrainsPanel::listBrains() {
    seed_ = -1;
    QStringList items;
    if (const CohortPtr& cohort = workspace_.cohort()) {
        for (const std::string& group : cohort->groups) {
            items.append(tr("Consensus of %1").arg(qText(groupHeading(group))));
        }
        items += subjectChoices(*cohort);
    }
    for (QComboBox* box : choices_) {
        box->clear();
        box->addItems(items);
    }
}

void BrainsPanel::choose(int side, BrainChoice choice) {
    const Cohort& cohort = *workspace_.cohort();
    finder_.changeView([&](CommunityView& view) {
        BrainChoices brains = view.brainsIn(cohort);
        brains[side] = choice;
        view.chooseBrains(cohort, brains);
    });
}

void BrainsPanel::followSubject() {
    // A click on another page must not change the figure that a report will show.
    if (!finder_.isShown()) {
        return;
    }
    const Cohort& cohort = *workspace_.cohort();
    const BrainChoice selected{false, subjectIndex(cohort, workspace_.selectedSubject())};
    const BrainChoices shown = workspace_.work().communities.brainsIn(cohort);
    if (selected.index >= 0 && std::ranges::count(shown, selected) == 0) {
        // The controls stay, to be compared with.
        const int side = shown[0].isGroup == shown[1].isGroup ? positiveSide(cohort, shown) : shown[0].isGroup ? 1 : 0;
        choose(both_->isChecked() ? side : 0, selected);
    }
}

void BrainsPanel::pickSeed(int region) {
    seed_ = region;
    workspace_.selectRegion(region);
    draw();
}

void BrainsPanel::draw() {
    const FoundCommunities& found = finder_.found();
    const CommunityView& view = workspace_.work().communities;
    if (!found.layout) {
        return;
    }
    const Cohort& cohort = *found.pair.cohort;
    if (view.wantsMatchedPair && found.communities) {
        finder_.changeView([&](CommunityView& changed) {
            changed.wantsMatchedPair = false;
            changed.chooseBrains(cohort, typicalBrains(*found.communities));
        });
        return;
    }
    const bool seeded = seed_ >= 0;
    const bool difference = seeded && difference_->isChecked();
    std::array<Scene, 2> scenes =
        seeded ? seedScenes(found.pair, found.layout, view.picture, seed_)
               : communityScenes(paintedPair(found.pair, *found.layout, view.paint), found.communities.get(),
                                 found.layout, view, legend_.isolated());
    if (difference) {
        scenes[0] = seedDifferenceScene(found.pair, found.layout, view.picture, seed_);
    }
    for (int side = 0; const auto [isGroup, index] : view.brainsIn(cohort)) {
        for (const int region : found.moved && !seeded ? (*found.moved)[side] : std::vector<int>()) {
            scenes[side].nodes[region].marked = true;
        }
        choices_[side]->setCurrentIndex(isGroup ? index : cohort.groupCount() + index);
        views_[side]->setScene(std::move(scenes[side]));
        ++side;
    }
    sides_[1]->setVisible(both_->isChecked() && !difference);
    status_->setText(statusText());
    difference_->setVisible(seeded);
    back_->setVisible(seeded);
    both_->setVisible(!seeded);
    typical_->setVisible(!seeded);
    typical_->setEnabled(found.communities != nullptr);
    figure_->setEnabled(found.communities != nullptr);
}

QString BrainsPanel::statusText() const {
    const FoundCommunities& found = finder_.found();
    if (seed_ >= 0) {
        return tr("Click another region, or beside the brain to go back.");
    }
    if (found.moved) {
        const auto& [inFirst, inSecond] = *found.moved;
        return inFirst.empty() && inSecond.empty()
                   ? tr("No region changed community.")
                   : tr("%1 of %2 regions in A changed community, and %3 in B. They have a bright rim.")
                         .arg(inFirst.size())
                         .arg(found.layout->atlas.size())
                         .arg(inSecond.size());
    }
    const QString test = found.communities ? groupTestNote(found.pair, *found.communities) : QString();
    return (test + tr(" Drag to turn; click a region for its connections.")).trimmed();
}

}  // namespace cohortex
