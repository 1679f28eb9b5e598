#include "ui/brain/scene_controls.h"

#include "engine/core/lists.h"
#include "ui/brain/figure_dialog.h"
#include "ui/brain/scene_export.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/brain/turning_film.h"
#include "ui/figures/figure_export.h"
#include "ui/state/exporter.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"

#include <QDialog>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QSlider>
#include <QToolButton>
#include <algorithm>

namespace cohortex {
namespace {

/// The longer side of each view: 10 cm at 600 dots per inch.
constexpr int kPrintPixels = 2400;

constexpr int kPoseSteps = 100;

QToolButton* quietButton(const QString& text, const QString& name, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(name);
    button->setToolTip(plainToolTip(toolTip));
    button->setProperty("kind", "quiet");
    return button;
}

QHBoxLayout* tightRow(QWidget* owner, int spacing) {
    auto* row = new QHBoxLayout(owner);
    row->setContentsMargins({});
    row->setSpacing(spacing);
    return row;
}

/// A view that follows `original`, and hands its clicks on.
SceneView* mirrorOf(SceneView& original) {
    auto* mirror = new SceneView;
    mirror->setObjectName(original.objectName() + "FullScreen");
    mirror->setAccessibleName(original.accessibleName());
    mirror->setCamera(original.camera());
    const auto follow = [mirror, &original] {
        mirror->setScene(original.scene());
        mirror->setSelectedNode(original.selectedNode());
    };
    follow();
    QObject::connect(&original, &SceneView::sceneChanged, mirror, follow);
    QObject::connect(mirror, &SceneView::nodeClicked, &original, &SceneView::nodeClicked);
    return mirror;
}

}  // namespace

SceneControls::SceneControls(std::vector<SceneView*> views, QWidget* parent)
    : QWidget(parent), views_(std::move(views)), exportMenu_(new QMenu(this)), grid_(new QGridLayout(this)),
      viewButtons_(makeViewButtons()), pose_(makePose()), actions_(new QWidget) {
    QToolButton* fullScreen = quietButton(tr("Full screen"), "fullScreen", tr("Esc returns to the window."));
    connect(fullScreen, &QToolButton::clicked, this, &SceneControls::showFullScreen);
    QToolButton* exportButton = quietButton(tr("Export"), "exportScene", tr("A figure, a film or the numbers."));
    exportButton->setPopupMode(QToolButton::InstantPopup);
    exportButton->setMenu(exportMenu_);
    QHBoxLayout* row = tightRow(actions_, 2);
    row->addStretch();
    row->addWidget(fullScreen);
    row->addWidget(exportButton);
    grid_->setContentsMargins({});
    grid_->setHorizontalSpacing(12);
    grid_->setVerticalSpacing(2);
    grid_->setSizeConstraint(QLayout::SetNoConstraint);
    exportMenu_->setObjectName(views_.front()->objectName() + "Export");
    addExports();
    for (SceneView* view : views_) {
        showOnRightClick(*view, *exportMenu_);
        for (SceneView* other : views_) {
            connect(view, &SceneView::cameraChanged, other, &SceneView::setCamera);
        }
    }
    connect(views_.front(), &SceneView::cameraChanged, this, &SceneControls::showState);
    connect(views_.front(), &SceneView::sceneChanged, this, &SceneControls::showState);
    arrange();
    showState();
}

QWidget* SceneControls::makeViewButtons() {
    auto* buttons = new QWidget;
    QHBoxLayout* row = tightRow(buttons, 0);
    const auto add = [&](const QString& text, const QString& name, const QString& toolTip, StandardView view) {
        QToolButton* button = quietButton(text, name, toolTip);
        connect(button, &QToolButton::clicked, this,
                [first = views_.front(), view] { first->setCamera(first->camera().turnedTo(view)); });
        row->addWidget(button);
        return button;
    };
    add(tr("Left"), "viewLeft", tr("From the left"), StandardView::Left);
    add(tr("Right"), "viewRight", tr("From the right"), StandardView::Right);
    add(tr("Top"), "viewTop", tr("From above"), StandardView::Top);
    add(tr("Bottom"), "viewBottom", tr("From below"), StandardView::Bottom);
    add(tr("Front"), "viewFront", tr("From the front"), StandardView::Front);
    add(tr("Back"), "viewBack", tr("From behind"), StandardView::Back);
    fourViews_ = add(tr("Four views"), "viewFour", tr("Both hemispheres, lateral and medial"), StandardView::Four);
    row->addStretch();
    return buttons;
}

QWidget* SceneControls::makePose() {
    auto* pose = new QWidget;
    QHBoxLayout* row = tightRow(pose, 5);
    const auto addSlider = [&](const QString& text, const QString& name, Camera (*change)(Camera, float)) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(name);
        slider->setAccessibleName(text);
        slider->setRange(0, kPoseSteps);
        slider->setSingleStep(kPoseSteps / 20);
        slider->setMinimumWidth(45);
        slider->setMaximumWidth(130);
        connect(slider, &QSlider::valueChanged, this, [first = views_.front(), change](int step) {
            first->setCamera(change(first->camera(), static_cast<float>(step) / kPoseSteps));
        });
        QLabel* label = plainLabel(text, TextStyle::Muted);
        label->setWordWrap(false);
        row->addSpacing(4);
        row->addWidget(label);
        row->addWidget(slider, 1);
        return slider;
    };
    inflation_ = addSlider(tr("Inflate"), "inflateBrain", [](Camera camera, float share) {
        camera.inflation = share;
        return camera;
    });
    opening_ = addSlider(tr("Open"), "openBrain", [](Camera camera, float share) { return camera.openedTo(share); });
    glass_ = quietButton(tr("Glass"), "glassBrain", tr("Shows the regions as spheres, with their connections."));
    glass_->setCheckable(true);
    connect(glass_, &QToolButton::clicked, this, [this](bool glass) {
        for (SceneView* view : views_) {
            view->setGlass(glass);
        }
        emit glassClicked(glass);
    });
    row->addWidget(glass_);
    row->addStretch();
    return pose;
}

void SceneControls::showState() {
    const Scene& scene = views_.front()->scene();
    const Camera& camera = views_.front()->camera();
    const bool turns = scene.picture != ScenePicture::Ring;
    viewButtons_->setVisible(turns);
    film_->setVisible(turns);
    pose_->setVisible(turns && scene.hasCortex());
    fourViews_->setVisible(scene.hasCortex());
    fourViews_->setEnabled(scene.showsCortex());
    glass_->setChecked(!scene.showsCortex());
    for (const auto& [slider, share] : {std::pair(inflation_, camera.inflation), std::pair(opening_, camera.opening)}) {
        const QSignalBlocker notByTheUser(slider);
        slider->setValue(qRound(share * kPoseSteps));
        slider->setEnabled(scene.showsCortex());
    }
}

/// In one row where that fits, and else in two.
void SceneControls::arrange() {
    const bool oneRow = width() >= viewButtons_->sizeHint().width() + pose_->sizeHint().width() +
                                       actions_->sizeHint().width() + 2 * grid_->horizontalSpacing();
    grid_->addWidget(viewButtons_, 0, 0, 1, oneRow ? 1 : 3);
    grid_->addWidget(pose_, oneRow ? 0 : 1, oneRow ? 1 : 0, 1, oneRow ? 1 : 2);
    grid_->addWidget(actions_, oneRow ? 0 : 1, 2);
    grid_->setColumnStretch(1, 1);
}

QSize SceneControls::minimumSizeHint() const {
    return {
        std::max(viewButtons_->minimumSizeHint().width(),
                 pose_->minimumSizeHint().width() + actions_->minimumSizeHint().width() + grid_->horizontalSpacing()),
        grid_->minimumSize().height()};
}

void SceneControls::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

std::vector<SceneView*> SceneControls::shownViews() const {
    std::vector<SceneView*> shown = views_;
    shown.erase(
        std::remove_if(shown.begin() + 1, shown.end(), [](const SceneView* view) { return !view->isVisible(); }),
        shown.end());
    return shown;
}

void SceneControls::showFullScreen() {
    auto* screen = new QDialog(this);
    screen->setObjectName("brainFullScreen");
    screen->setWindowTitle(views_.front()->accessibleName());
    screen->setAttribute(Qt::WA_DeleteOnClose);
    screen->setBackgroundRole(QPalette::Base);
    const std::vector<SceneView*> mirrors = convertAll(shownViews(), [](SceneView* view) { return mirrorOf(*view); });
    auto* row = new QHBoxLayout;
    for (SceneView* mirror : mirrors) {
        row->addWidget(mirror, 1);
    }
    auto* controls = new SceneControls(mirrors);
    controls->composer_ = [this, screen] {
        screen->reject();
        compose();
        return true;
    };
    auto* leave = controls->findChild<QToolButton*>("fullScreen");
    leave->setText(tr("Leave full screen"));
    leave->disconnect(controls);
    connect(leave, &QToolButton::clicked, screen, &QDialog::reject);
    connect(controls, &SceneControls::glassClicked, glass_, &QToolButton::clicked);
    connect(screen, &QDialog::finished, this,
            [this, first = mirrors.front()] { views_.front()->setCamera(first->camera()); });
    auto* column = new QVBoxLayout(screen);
    column->addLayout(row, 1);
    column->addWidget(controls);
    screen->resize(this->screen()->size());
    screen->showFullScreen();
}

void SceneControls::compose() {
    if (composer_ && composer_()) {
        return;
    }
    FigureContents contents{convertAll(shownViews(), &SceneView::scene)};
    const Scene& first = contents.scenes.front();
    contents.notes.append(first.footnote);
    const FigurePlan plan{.panels = {first.picture == ScenePicture::Ring ? SheetPanel::Ring
                                     : first.showsCortex()               ? SheetPanel::Cortex
                                                                         : SheetPanel::Spheres},
                          .regionLabels = true};
    (new FigureDialog(
         views_.front()->jobs(), views_.front()->objectName(), plan, [contents](const FigurePlan&) { return contents; },
         this))
        ->open();
}

void SceneControls::addExports() {
    exportMenu_->addAction(tr("Figure with labels…"), this, &SceneControls::compose)
        ->setObjectName(views_.front()->objectName() + "_figure");
    film_ = exportMenu_->addAction(tr("Turning film (GIF)…"), this, [this] {
        const auto draw = [scenes = convertAll(shownViews(), &SceneView::scene), camera = views_.front()->camera()](
                              const Job& job) { return turningFilm(scenes, camera, job); };
        askSavePath(*this, views_.front()->objectName(), "gif", [this, draw](const QString& path) {
            Exporter::of(*this).write(chosenPath(path), tr("Drawing the film"), draw);
        });
    });
    film_->setObjectName(views_.front()->objectName() + "_gif");
    const auto addPicture = [this](const QString& text, const QString& suffix, std::string (*encode)(const QImage&)) {
        exportMenu_
            ->addAction(text, this,
                        [this, suffix, encode] {
                            saveAs(*this, views_.front()->objectName(), suffix,
                                   [encode, print = printer()] { return encode(print()); });
                        })
            ->setObjectName(views_.front()->objectName() + '_' + suffix);
    };
    addPicture(tr("This picture (PNG)…"), "png", pngBytes);
    addPicture(tr("This picture (PDF)…"), "pdf", pdfOfImage);
    for (int index = 0; index < views_.size(); ++index) {
        addSceneExports(*views_[index], views_.size() > 1 ? tr(" in view %1").arg(QChar('A' + index)) : QString());
    }
}

void SceneControls::addSceneExports(const SceneView& view, const QString& ofView) {
    const auto add = [&](const QString& text, const QString& suffix, std::string (*write)(const Scene&)) {
        QAction* action = exportMenu_->addAction(text.arg(ofView), this, [this, &view, suffix, write] {
            saveAs(*this, view.objectName(), suffix, [write, scene = view.scene()] { return write(scene); });
        });
        action->setObjectName(view.objectName() + '_' + suffix);
        return action;
    };
    exportMenu_->addSeparator();
    add(tr("Points%1 (CSV)…"), "csv", sceneCsv);
    for (QAction* action : {add(tr("BrainNet nodes%1…"), "node", sceneBrainNetNodes),
                            add(tr("BrainNet edges%1…"), "edge", sceneBrainNetEdges)}) {
        connect(exportMenu_, &QMenu::aboutToShow, action, [action, &view] { action->setVisible(!view.scene().axes); });
    }
}

std::function<QImage()> SceneControls::printer() const {
    const double scale =
        static_cast<double>(kPrintPixels) / std::max(views_.front()->width(), views_.front()->height());
    const auto printers = convertAll(shownViews(), [scale](SceneView* view) { return view->printer(scale); });
    return [printers] { return sideBySide(convertAll(printers, [](const auto& print) { return print(); })); };
}

}  // namespace cohortex
