#include "ui/brain/scene_controls.h"

#include "engine/core/lists.h"
#include "ui/brain/scene_export.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/figure_export.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/saving.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace cohortex {
namespace {

/// The longer side of each view: 10 cm at 600 dots per inch.
constexpr int kPrintPixels = 2400;

}  // namespace

SceneControls::SceneControls(std::vector<SceneView*> views, QWidget* parent)
    : QWidget(parent), views_(std::move(views)), exportMenu_(new QMenu(this)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    const std::pair<QString, StandardView> standardViews[] = {
        {"Left", StandardView::Left},      {"Right", StandardView::Right}, {"Top", StandardView::Top},
        {"Bottom", StandardView::Bottom},  {"Front", StandardView::Front}, {"Back", StandardView::Back},
        {"Oblique", StandardView::Oblique}};
    for (const auto& [name, view] : standardViews) {
        auto* button = new QToolButton;
        button->setToolTip(tr("%1 view, with the zoom reset").arg(name));
        button->setText(name);
        button->setObjectName("view" + name);
        button->setAccessibleName(name + " view");
        connect(button, &QToolButton::clicked, this,
                [this, camera = Camera::standard(view)] { views_.front()->setCamera(camera); });
        row->addWidget(button);
        viewButtons_.append(button);
    }
    auto* exportButton = new QToolButton;
    exportButton->setText(tr("Export"));
    exportButton->setObjectName("exportScene");
    exportButton->setPopupMode(QToolButton::InstantPopup);
    exportButton->setMenu(exportMenu_);
    row->addStretch();
    row->addWidget(exportButton);
    exportMenu_->setObjectName(views_.front()->objectName() + "Export");
    addExports();
    for (SceneView* view : views_) {
        showOnRightClick(*view, *exportMenu_);
        for (SceneView* other : views_) {
            connect(view, &SceneView::cameraChanged, other, &SceneView::setCamera);
        }
    }
}

void SceneControls::showViewButtons(bool shown) {
    for (QWidget* button : viewButtons_) {
        button->setVisible(shown);
    }
}

void SceneControls::addExports() {
    const auto addPicture = [this](const QString& text, const QString& suffix, std::string (*encode)(const QImage&)) {
        exportMenu_
            ->addAction(text, this,
                        [this, suffix, encode] {
                            saveAs(*this, views_.front()->objectName(), suffix,
                                   [encode, print = printer()] { return encode(print()); });
                        })
            ->setObjectName(views_.front()->objectName() + '_' + suffix);
    };
    addPicture(tr("Picture for print (PNG)…"), "png", pngBytes);
    addPicture(tr("Picture for print (PDF)…"), "pdf", pdfOfImage);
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
    const auto printers = convertAll(views_, [scale](SceneView* view) { return view->printer(scale); });
    return [printers] { return sideBySide(convertAll(printers, [](const auto& print) { return print(); })); };
}

}  // namespace cohortex
