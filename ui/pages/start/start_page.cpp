#include "ui/pages/start/start_page.h"

#include "ui/brain/scene_view.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/project/recent_work.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace cohortex {
namespace {

Card* startChoice(const QString& title, const QString& explanation, const QList<QPushButton*>& buttons) {
    auto* card = new Card(title);
    card->body()->setContentsMargins(16, 10, 16, 12);
    card->body()->addWidget(plainLabel(explanation, TextStyle::Muted));
    auto* row = new QHBoxLayout;
    for (QPushButton* button : buttons) {
        row->addWidget(button);
    }
    row->addStretch();
    card->body()->addLayout(row);
    return card;
}

/// Has the button open the demo, and `then` follow.
void openDemoOnClick(QPushButton* button, Workspace& workspace, const std::function<void()>& then) {
    const auto whenOpen = [&workspace, then] {
        // The demo may have been cancelled, and other work opened.
        if (workspace.cohort() && workspace.cohort()->recipe.source.demo) {
            then();
        }
    };
    QObject::connect(button, &QPushButton::clicked, &workspace, [&workspace, button, whenOpen] {
        QObject::connect(&workspace, &Workspace::opened, button, whenOpen,
                         static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        emit workspace.demoRequested();
    });
}

/// Opens the demo on Figure 4 of Ma et al.
QPushButton* paperFigureButton(Workspace& workspace) {
    QPushButton* button = plainButton(QObject::tr("A patient beside a control"), "openPaperFigure");
    button->setToolTip(
        plainToolTip(QObject::tr("Figure 4 of Ma et al., on the demo: the communities that a trained "
                                 "network finds in the most typical patient and in a matched control.")));
    openDemoOnClick(button, workspace, [&workspace] {
        CommunityView view = workspace.work().communities;
        view.settings.set("embedding", "trained");
        view.picture = CommunityPicture::Spheres;
        view.wantsMatchedPair = true;
        workspace.setCommunityView(view);
        emit workspace.pageRequested("communities");
    });
    return button;
}

void addStartChoices(QVBoxLayout& column, Workspace& workspace) {
    QPushButton* demo = primaryButton(QObject::tr("Open the demo"), "openDemo");
    QPushButton* trial = plainButton(QObject::tr("Open the demo trial"), "openTrial");
    QPushButton* cohort = plainButton(QObject::tr("Open a cohort…"), "openCohort");
    QPushButton* abide = plainButton(QObject::tr("Download ABIDE…"), "downloadAbide");
    QObject::connect(abide, &QPushButton::clicked, &workspace, &Workspace::downloadRequested);
    openDemoOnClick(demo, workspace, [&workspace] { emit workspace.trainingRequested(); });
    QObject::connect(trial, &QPushButton::clicked, &workspace, &Workspace::trialRequested);
    QObject::connect(cohort, &QPushButton::clicked, &workspace, [&workspace] { emit workspace.openRequested({}); });
    column.addWidget(startChoice(QObject::tr("Try it first"),
                                 QObject::tr("Simulated patients and controls, or a simulated trial with visits."),
                                 {demo, paperFigureButton(workspace), trial}));
    column.addWidget(startChoice(QObject::tr("Use your own data"),
                                 QObject::tr("A folder of connectivity matrices or time series, with a table of "
                                             "subjects. You can also drop it on this window."),
                                 {cohort}));
    column.addWidget(startChoice(
        QObject::tr("Get public data"),
        QObject::tr("Real scans of people with autism and controls, for non-commercial research."), {abide}));
}

/// The seven canonical networks, which need no cohort.
Scene canonicalNetworksScene() {
    const RegionLayoutPtr layout = makeRegionLayout(builtInAtlas("schaefer-100-7networks"));
    Scene scene = regionScene(layout->atlas, nullptr);
    scene.layout = layout;
    for (int region = 0; SceneNode & node : scene.nodes) {
        const CanonicalNetwork network = layout->networks[region++].network;
        node.colour = networkColour(network);
        node.category = static_cast<int>(network);
    }
    scene.picture = ScenePicture::Cortex;
    scene.footnote = QObject::tr("The seven networks of Yeo et al. Drag to turn them.");
    return scene;
}

}  // namespace

StartPage::StartPage(Workspace& workspace) : drawing_(*this, workspace.jobs()) {
    auto* content = new QWidget;

    auto* column = new QVBoxLayout(content);
    column->setSpacing(10);
    QLabel* name = plainLabel("Cohortex", TextStyle::Title);
    QFont large = name->font();
    large.setPointSizeF(1.8 * large.pointSizeF());
    name->setFont(large);
    column->addStretch(1);
    column->addWidget(name);
    column->addWidget(plainLabel(tr("Find where brain networks differ between groups or change with treatment, look at "
                                    "their communities, and test whether a scan can tell the group of somebody new.")));
    addStartChoices(*column, workspace);
    column->addWidget(new RecentWork(workspace));
    column->addWidget(
        plainLabel(tr("For research, not for diagnosis. Your data stays on this computer."), TextStyle::Muted));
    column->addStretch(2);

    auto* brain = new SceneView;
    brain->setObjectName("startBrain");
    brain->setAccessibleName(tr("A brain and its canonical networks"));
    drawing_.ask(
        true, [](const Job&) { return canonicalNetworksScene(); },
        [brain](Scene scene) { brain->setScene(std::move(scene)); });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(scrolling(content), 1);
    row->addWidget(new Card({}, brain), 1);
}

}  // namespace cohortex
