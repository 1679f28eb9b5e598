#include "ui/brain/scene_view.h"

#include "engine/cohort/region_titles.h"
#include "ui/brain/vtk_renderer.h"
#include "ui/figures/brain/region_layout.h"
#include "ui/figures/qt_text.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <utility>

namespace cohortex {
namespace {

constexpr double kDegreesPerPixel = 0.4;
constexpr double kDegreesPerKey = 10;
constexpr double kZoomPerStep = 1.15;
constexpr double kWheelStep = 120;
constexpr int kRestMilliseconds = 150;

Scene withMarkedNode(Scene scene, int node) {
    if (node >= 0 && node < std::ssize(scene.nodes)) {
        scene.nodes[node].marked = true;
    }
    return scene;
}

}  // namespace

SceneView::SceneView(QWidget* parent)
    : QWidget(parent), meshes_(std::make_shared<Memo>()), renderer_(VtkRenderer::shared()),
      drawing_(*this, jobs_, {}, WatchedTaskBase::RunningWork::Finish) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleDescription("Drag or use the arrow keys to turn it. Scroll, or press plus or minus, to zoom.");
    smoothing_.setSingleShot(true);
    smoothing_.setInterval(kRestMilliseconds);
    connect(&smoothing_, &QTimer::timeout, this, [this] {
        if (!dragging_) {
            redraw();
        }
    });
}

void SceneView::setScene(Scene scene) {
    // A picture of other regions must not be seen or clicked again.
    if (!isVisible() || scene.layout != scene_.layout || scene.nodes.size() != scene_.nodes.size()) {
        drawing_.clear();
        shown_ = {};
        hoveredNode_ = -1;
        update();
    }
    if (std::exchange(wanted_, scene.picture) == scene.picture && scene.hasCortex()) {
        scene.picture = scene_.picture;
    }
    scene_ = std::move(scene);
    forgetMeshes();
    // Changes that follow each other closely come from a slider.
    redraw(!isDrawing());
    emit sceneChanged();
}

void SceneView::setGlass(bool glass) {
    const ScenePicture picture = glass ? ScenePicture::Spheres : ScenePicture::Cortex;
    if (scene_.hasCortex() && scene_.picture != ScenePicture::Ring && scene_.picture != picture) {
        scene_.picture = picture;
        forgetMeshes();
        redraw();
        emit sceneChanged();
    }
}

void SceneView::setCamera(const Camera& camera) {
    if (camera != camera_) {
        if (std::exchange(camera_, camera).inflation != camera.inflation) {
            forgetMeshes();
        }
        redraw(false);
        emit cameraChanged(camera_);
    }
}

void SceneView::setSelectedNode(int node) {
    if (std::exchange(selectedNode_, node) != node) {
        forgetMeshes();
        redraw();
        emit sceneChanged();
    }
}

QPoint SceneView::nodePosition(int node) const {
    return shown_.picker.positionOf(node).value_or(QPointF(1, 1)).toPoint();
}

QStringList SceneView::nodeText(int node) const {
    QStringList lines{scene_.nodes[node].name};
    if (scene_.layout && !scene_.layout->networks.empty()) {
        lines.append(tr("Network: %1").arg(qText(networkTitle(scene_.layout->networks[node].network))));
        lines.append(tr("Centre in MNI: %1").arg(qText(coordinatesText(scene_.layout->atlas.regions[node]))));
    }
    return lines + scene_.nodes[node].remarks;
}

bool SceneView::isThreeDimensional() const {
    return renderer_->isUsable();
}

std::function<QImage()> SceneView::printer(double scale) const {
    return [scale, scene = scene_, camera = camera_, size = size(), font = figureFont(fontInfo().pixelSize())] {
        return drawScene(scene, camera, size, scale, font).image;
    };
}

void SceneView::forgetMeshes() {
    meshes_ = std::make_shared<Memo>();
}

void SceneView::redraw(bool smooth) {
    if (scene_.nodes.empty()) {
        return;
    }
    if (smooth || !isVisible()) {
        smoothing_.stop();
    } else {
        smoothing_.start();
    }
    const SceneStyle style{.paper = palette().color(QPalette::Base),
                           .smooth = !smoothing_.isActive() && devicePixelRatioF() < 2,
                           .renderer = std::bind_front(&VtkRenderer::render, renderer_.get())};
    drawing_.ask(
        ++changes_,
        [scene = withMarkedNode(scene_, selectedNode_), camera = camera_, size = size(), scale = devicePixelRatioF(),
         font = font(), style, memo = meshes_](const Job&) {
            SceneStyle withMeshes = style;
            if (scene.picture != ScenePicture::Ring) {
                withMeshes.meshes =
                    *memo->get("meshes", [&] { return sceneMeshes(scene, camera.inflation, style.paper); });
            }
            SceneImage drawn = drawScene(scene, camera, size, scale, font, withMeshes);
            drawn.image.setDevicePixelRatio(scale);
            return drawn;
        },
        [this](SceneImage picture) {
            shown_ = std::move(picture);
            update();
            emit drawn();
        });
}

bool SceneView::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        redraw(false);
    } else if (event->type() == QEvent::PaletteChange) {
        forgetMeshes();
        redraw();
    } else if (event->type() == QEvent::Leave) {
        setHoveredNode(-1);
    }
    return QWidget::event(event);
}

void SceneView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (shown_.image.deviceIndependentSize() != QSizeF(size())) {
        painter.fillRect(rect(), palette().base());
    }
    painter.drawImage(0, 0, shown_.image);
    if (!isThreeDimensional() && shown_.picker.view.meshes) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(shown_.picker.view.area, Qt::AlignRight | Qt::AlignBottom, tr("Drawn without OpenGL"));
    }
    if (hoveredNode_ >= 0) {
        paintNodeText(painter, nodeText(hoveredNode_));
    } else if (selectedNode_ >= 0 && selectedNode_ < std::ssize(scene_.nodes) && !shown_.image.isNull()) {
        if (const QString& name = scene_.nodes[selectedNode_].name; !(scene_.title + scene_.footnote).contains(name)) {
            paintNodeText(painter, {name});
        }
    }
}

/// In a corner under the title, since beside the pointer it would hide the region and its neighbours.
void SceneView::paintNodeText(QPainter& painter, const QStringList& lines) const {
    constexpr QMargins kPadding(8, 4, 8, 4);
    const QString details = lines.mid(1).join('\n');
    QFont bold = font();
    bold.setBold(true);
    const QRect room(0, 0, width() - 3 * kPadding.left(), 0);
    const QSize name = QFontMetrics(bold).boundingRect(room, Qt::TextWordWrap, lines.front()).size();
    const QSize rest =
        details.isEmpty() ? QSize(0, 0) : fontMetrics().boundingRect(room, Qt::TextWordWrap, details).size();
    QRect box({}, QSize(std::max(name.width(), rest.width()), name.height() + rest.height()).grownBy(kPadding));
    box.moveTo(2, 2 * fontMetrics().height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(box).translated(0.5, 0.5), 4, 4);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText((box - kPadding).adjusted(0, name.height(), 0, 0), Qt::TextWordWrap, details);
    painter.setFont(bold);
    painter.drawText(box - kPadding, Qt::TextWordWrap, lines.front());
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    lastMouse_ = event->position();
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        setHoveredNode(shown_.picker.nodeAt(event->position()));
        return;
    }
    if (scene_.picture == ScenePicture::Ring) {
        return;
    }
    const QPointF moved = event->position() - lastMouse_;
    if (!dragging_ && moved.manhattanLength() < QApplication::startDragDistance() / 2.0) {
        return;
    }
    dragging_ = true;
    hoveredNode_ = -1;
    lastMouse_ = event->position();
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        turn(moved * kDegreesPerPixel);
    } else {
        Camera camera = camera_;
        camera.pan += QPointF(-moved.x(), moved.y()) / shown_.picker.view.pixelsPerMillimetre;
        setCamera(camera);
    }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(dragging_, false)) {
        redraw();
    } else if (event->button() == Qt::LeftButton) {
        emit nodeClicked(shown_.picker.nodeAt(event->position()));
    }
}

void SceneView::wheelEvent(QWheelEvent* event) {
    if (scene_.picture != ScenePicture::Ring) {
        zoomBy(std::pow(kZoomPerStep, event->angleDelta().y() / kWheelStep));
    }
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (!step.isNull()) {
        turn(step * kDegreesPerKey);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Plus ? kZoomPerStep : 1 / kZoomPerStep);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SceneView::turn(QPointF degrees) {
    Camera camera = camera_.fourViews && scene_.showsCortex() ? camera_.turnedTo(StandardView::Oblique) : camera_;
    camera.fourViews = false;
    camera.azimuth -= degrees.x();
    camera.elevation = std::clamp<float>(camera.elevation + degrees.y(), -90, 90);
    setCamera(camera);
}

void SceneView::zoomBy(double factor) {
    Camera camera = camera_;
    camera.zoom = std::clamp<float>(camera.zoom * factor, 0.5F, 12);
    setCamera(camera);
}

void SceneView::setHoveredNode(int node) {
    if (std::exchange(hoveredNode_, node) != node) {
        update();
    }
}

}  // namespace cohortex
