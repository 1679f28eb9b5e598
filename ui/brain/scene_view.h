#pragma once

#include "ui/figures/brain/camera.h"
#include "ui/figures/brain/scene.h"
#include "ui/state/watched_task.h"

#include <QImage>
#include <QWidget>
#include <functional>
#include <memory>

namespace cohortex {

class VtkRenderer;

/// Shows a scene through VTK, or as a 2D projection where OpenGL is not usable. Dragging turns it, the wheel zooms,
/// and dragging with Shift or the middle button moves it; the arrow keys, + and - do the same.
/// A painted cortex and a ring cannot be turned, and are drawn in the background.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(QWidget* parent = nullptr);

    void setScene(Scene scene);
    const Scene& scene() const { return scene_; }

    void setCamera(const Camera& camera);
    const Camera& camera() const { return camera_; }

    /// Rings and names a node; -1 for none.
    void setSelectedNode(int node);
    int selectedNode() const { return selectedNode_; }

    /// Where a node is drawn, in the widget's coordinates.
    QPoint nodePosition(int node) const;

    /// Whether the last picture came from VTK.
    bool isThreeDimensional() const;

    /// Whether a flat picture is being drawn in the background.
    bool isDrawing() const { return !jobs_.idle(); }

    /// Gives the view as it is now, on white, with `scale` times as many pixels each way. Any thread may call the
    /// result.
    std::function<QImage()> printer(double scale);

    QSize sizeHint() const override { return {420, 360}; }
    QSize minimumSizeHint() const override { return {200, 160}; }

signals:
    void cameraChanged(const cohortex::Camera& camera);
    void nodeClicked(int node);  ///< -1 for a click beside every node.

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QImage drawSpheres(double scale, const QColor& background);
    int nodeAt(const QPointF& point) const;
    void turn(QPointF degrees);
    void zoomBy(double factor);
    void setHoveredNode(int node);
    void redraw();

    Scene scene_;
    Camera camera_ = Camera::standard(StandardView::Top);
    std::shared_ptr<VtkRenderer> renderer_;  ///< Made when first drawn, since starting OpenGL takes a while.
    QImage bodies_;                          ///< The picture without its labels; null until it has been drawn.
    std::vector<RegionSpot> spots_;          ///< Of a flat picture.
    int selectedNode_ = -1;
    int hoveredNode_ = -1;
    QPointF lastMouse_;
    bool dragging_ = false;
    JobRunner jobs_;
    WatchedTask<int> drawing_;  ///< Of a flat picture. Each change is a new request.
    int changes_ = 0;
};

}  // namespace cohortex
