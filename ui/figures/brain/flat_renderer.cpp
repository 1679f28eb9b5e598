#include "ui/figures/brain/flat_renderer.h"

#include "ui/figures/brain/brain_surface.h"

#include <QPainter>
#include <algorithm>
#include <numeric>

namespace cohortex {
namespace {

/// The triangles that face the viewer, far ones first, shaded by their slope like frosted glass.
void paintFlatSurface(QPainter& painter, const Projection& projection, const QColor& background) {
    const BrainSurface& surface = brainSurface();
    QList<QPointF> points;
    points.reserve(surface.vertices.size());
    for (const QVector3D& vertex : surface.vertices) {
        points.append(projection.toPicture(vertex));
    }
    const QVector3D viewer = projection.camera.towardsViewer();
    std::vector<std::pair<float, const qint32*>> triangles;
    triangles.reserve(surface.corners.size() / 3);
    for (qsizetype first = 0; first < surface.corners.size(); first += 3) {
        const qint32* corner = &surface.corners[first];
        triangles.emplace_back(QVector3D::dotProduct(surface.vertices[corner[0]], viewer), corner);
    }
    std::ranges::sort(triangles);
    const float contrast = background.lightnessF() > 0.5F ? -1 : 1;
    painter.setPen(Qt::NoPen);
    for (const auto& [nearness, corner] : triangles) {
        const QVector3D normal = surface.normals[corner[0]] + surface.normals[corner[1]] + surface.normals[corner[2]];
        const float facing = QVector3D::dotProduct(normal.normalized(), viewer);
        if (facing > -0.3F) {
            const float grey = std::clamp(background.lightnessF() + contrast * (0.24F - 0.2F * facing), 0.0F, 1.0F);
            const QPointF polygon[] = {points[corner[0]], points[corner[1]], points[corner[2]]};
            painter.setBrush(QColor::fromRgbF(grey, grey, grey));
            painter.drawConvexPolygon(polygon, 3);
        }
    }
}

void paintFlatLinks(QPainter& painter, const Projection& projection) {
    for (const SceneLink& link : projection.scene.links) {
        painter.setPen(QPen(link.colour, 2 * Projection::linkRadius(link) * projection.pixelsPerMillimetre()));
        painter.drawLine(projection.toPicture(projection.nodeCentre(link.from)),
                         projection.toPicture(projection.nodeCentre(link.to)));
    }
}

void paintFlatNodes(QPainter& painter, const Projection& projection) {
    std::vector<int> order(projection.scene.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int node) { return projection.nearness(projection.nodeCentre(node)); });
    for (const int node : order) {
        const QColor& colour = projection.scene.nodes[node].colour;
        const double radius = projection.nodeRadius(node) * projection.pixelsPerMillimetre();
        painter.setPen(QPen(colour.darker(150), radius / 8));
        painter.setBrush(colour);
        painter.drawEllipse(projection.toPicture(projection.nodeCentre(node)), radius, radius);
    }
}

}  // namespace

QImage renderFlat(const Projection& projection, double scale, const QColor& background) {
    QImage image((projection.size * scale).toSize(), QImage::Format_RGB32);
    image.fill(background);
    QPainter painter(&image);
    painter.scale(scale, scale);
    if (!projection.scene.axes) {
        paintFlatSurface(painter, projection, background);
    }
    // Only now, since smoothed triangles would show their seams.
    painter.setRenderHint(QPainter::Antialiasing);
    paintFlatLinks(painter, projection);
    paintFlatNodes(painter, projection);
    return image;
}

}  // namespace cohortex
