#include "ui/brain/scene_view.h"

#include "ui/brain/vtk_renderer.h"
#include "ui/figures/brain/flat_renderer.h"
#include "ui/figures/brain/scene_labels.h"

#include "ui/figures/brain/cortex_picture.h"
#include "ui/figures/brain/ring_picture.h"
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

constexpr double kDegreesPerPixel = 0.5;
constexpr double kDegreesPerKey = 10;
constexpr double kZoomPerStep = 1.15;
constexpr double kWheelStep = 120;
constexpr double kSpotPickRadius = 7;

/// A still picture has at least this many pixels per point each way; scaling it down smooths its edges.
constexpr double kStillScale = 2;

struct FlatPicture {
    QImage image;
    std::vector<RegionSpot> spots;
};

/// A cortex or a ring, with margins for labels whose lines are `line` high. Any thread may call it.
FlatPicture drawFlatPicture(const Scene& scene, const QSize& size, double scale, const QColor& background, QFont font,
                            int line) {
    QImage image((QSizeF(size) * scale).toSize(), QImage::Format_RGB32);
    image.fill(background);
    QPainter painter(&image);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(scale, scale);
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setPen(background.lightnessF() > 0.5F ? Qt::black : Qt::white);
    const QRectF area = QRect({}, size).adjusted(scene.legend.empty() ? 2 : 3 * line, line + 8, -2, -line - 6);
    std::vector<RegionSpot> spots =
        (scene.picture == ScenePicture::Ring ? paintRing : paintCortex)(painter, area, scene);
    painter.end();
    return {image, std::move(spots)};
}

}  // namespace

SceneView::SceneView(QWidget* parent)
    : QWidget(parent), drawing_(*this, jobs_, {}, WatchedTaskBase::RunningWork::Finish) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleDescription("Drag or use the arrow keys to turn it. Scroll, or press plus or minus, to zoom.");
}

void SceneView::setScene(Scene scene) {
    // The old picture stays until the new one is drawn, so that a slider does not make it flicker. That needs the same
    // regions in the same places.
    if (!isVisible() || scene.picture != scene_.picture || scene.layout != scene_.layout) {
        drawing_.clear();
        bodies_ = {};
        spots_.clear();
    }
    scene_ = std::move(scene);
    hoveredNode_ = -1;
    redraw();
}

void SceneView::setCamera(const Camera& camera) {
    if (camera != camera_) {
        camera_ = camera;
        redraw();
        emit cameraChanged(camera_);
    }
}

void SceneView::setSelectedNode(int node) {
    selectedNode_ = node;
    update();
}

int SceneView::nodeAt(const QPointF& point) const {
    if (scene_.picture == ScenePicture::Spheres) {
        return SceneProjection{scene_, camera_, size()}.nodeAt(point);
    }
    const auto distance = [&](const RegionSpot& spot) { return (spot.point - point).manhattanLength(); };
    const auto nearest = std::ranges::min_element(spots_, {}, distance);
    return nearest != spots_.end() && distance(*nearest) < kSpotPickRadius ? nearest->region : -1;
}

QPoint SceneView::nodePosition(int node) const {
    if (scene_.picture != ScenePicture::Spheres) {
        std::vector<RegionSpot> own;
        std::ranges::copy_if(spots_, std::back_inserter(own),
                             [node](const RegionSpot& spot) { return spot.region == node; });
        return own.empty() ? rect().center() : own[own.size() / 2].point.toPoint();
    }
    const SceneProjection projection{scene_, camera_, size()};
    return projection.toPicture(projection.nodeCentre(node)).toPoint();
}

bool SceneView::isThreeDimensional() const {
    return renderer_ && renderer_->isUsable();
}

std::function<QImage()> SceneView::printer(double scale) {
    // VTK renders on the window's thread only.
    const QImage spheres = scene_.picture == ScenePicture::Spheres ? drawSpheres(scale, Qt::white) : QImage();
    return [spheres, scale, scene = scene_, camera = camera_, size = size(), font = font(),
            line = fontMetrics().height()] {
        QImage image = spheres.isNull() ? drawFlatPicture(scene, size, scale, Qt::white, font, line).image : spheres;
        QPainter painter(&image);
        painter.scale(1.0 * image.width() / size.width(), 1.0 * image.height() / size.height());
        painter.setFont(font);
        paintSceneLabels(painter, {scene, camera, size}, Qt::black);
        painter.end();
        return image;
    };
}

QImage SceneView::drawSpheres(double scale, const QColor& background) {
    if (!renderer_) {
        renderer_ = VtkRenderer::shared();
    }
    const SceneProjection projection{scene_, camera_, size()};
    const QImage image = renderer_->render(projection, scale, background);
    return image.isNull() ? renderFlat(projection, scale, background) : image;
}

void SceneView::redraw() {
    update();
    if (scene_.picture == ScenePicture::Spheres) {
        bodies_ = {};
        return;
    }
    drawing_.ask(
        ++changes_,
        [scene = scene_, size = size(), scale = std::max(devicePixelRatioF(), kStillScale),
         paper = palette().color(QPalette::Base), font = font(),
         line = fontMetrics().height()](const Job&) { return drawFlatPicture(scene, size, scale, paper, font, line); },
        [this](FlatPicture picture) {
            bodies_ = std::move(picture.image);
            spots_ = std::move(picture.spots);
            update();
        });
}

bool SceneView::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange) {
        redraw();
    } else if (event->type() == QEvent::Leave) {
        setHoveredNode(-1);
    }
    return QWidget::event(event);
}

void SceneView::paintEvent(QPaintEvent*) {
    const QColor paper = palette().color(QPalette::Base);
    const QColor ink = palette().color(QPalette::Text);
    if (bodies_.isNull() && scene_.picture == ScenePicture::Spheres) {
        bodies_ = drawSpheres(std::max(devicePixelRatioF(), dragging_ ? 1 : kStillScale), paper);
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.fillRect(rect(), paper);
    painter.drawImage(rect(), bodies_);
    const SceneProjection projection{scene_, camera_, size()};
    paintSceneLabels(painter, projection, ink);
    if (scene_.picture == ScenePicture::Spheres && !isThreeDimensional()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(6, 6, -6, -6 - fontMetrics().height()),
                         Qt::AlignBottom | Qt::AlignRight | Qt::TextWordWrap,
                         "2D projection: this display has no usable OpenGL");
    }
    // A flat picture has room for one name.
    const bool hoverOnly = scene_.picture != ScenePicture::Spheres && hoveredNode_ >= 0;
    for (const int node : {hoverOnly ? -1 : selectedNode_, hoveredNode_}) {
        if (node >= 0 && node < scene_.nodes.size() && !bodies_.isNull()) {
            const double radius = scene_.picture == ScenePicture::Spheres
                                      ? projection.nodeRadius(node) * projection.pixelsPerMillimetre()
                                      : 2;
            paintCallout(painter, projection, nodePosition(node), radius + 2, scene_.nodes[node].description, ink,
                         paper);
        }
    }
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    lastMouse_ = event->position();
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    const SceneProjection projection{scene_, camera_, size()};
    if (event->buttons() == Qt::NoButton) {
        setHoveredNode(nodeAt(event->position()));
        return;
    }
    if (scene_.picture != ScenePicture::Spheres) {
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
        camera.pan += QPointF(-moved.x(), moved.y()) / projection.pixelsPerMillimetre();
        setCamera(camera);
    }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(dragging_, false)) {
        redraw();
    } else if (event->button() == Qt::LeftButton) {
        emit nodeClicked(nodeAt(event->position()));
    }
}

void SceneView::wheelEvent(QWheelEvent* event) {
    if (scene_.picture == ScenePicture::Spheres) {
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
    Camera camera = camera_;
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
