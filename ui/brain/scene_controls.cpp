#include "ui/brain/scene_controls.h"

#include "ui/brain/scene_view.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QToolButton>

namespace cohortex {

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
        button->setText(name);
        button->setObjectName("view" + name);
        button->setAccessibleName(name + " view");
        connect(button, &QToolButton::clicked, this,
                [this, camera = Camera::standard(view)] { views_.front()->setCamera(camera); });
        row->addWidget(button);
    }
    for (SceneView* view : views_) {
        for (SceneView* other : views_) {
            connect(view, &SceneView::cameraChanged, other, &SceneView::setCamera);
        }
    }
}

}  // namespace cohortex
