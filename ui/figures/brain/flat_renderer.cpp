#include "ui/figures/brain/flat_renderer.h"

#include "engine/core/lists.h"
#include "ui/figures/brain/rasteriser.h"

#include <QPainter>
#include <algorithm>

namespace cohortex {
namespace {

/// Shaded by its slope, like frosted glass.
void paintFlatSurface(QImage& image, const SceneProjection& projection, double scale, const QColor& background) {
    const BrainSurface& surface = brainSurface();
    const std::vector<Fragment> fragments = rasterise(surface, projection.camera, projection.focus(),
                                                      projection.pixelsPerMillimetre() * scale, image.size());
    const QVector3D viewer = projection.camera.towardsViewer();
    const float paper = background.lightnessF();
    auto* pixel = reinterpret_cast<QRgb*>(image.bits());
    for (const Fragment& fragment : fragments) {
        if (fragment.firstCorner >= 0) {
            const float slope = 1 - QVector3D::dotProduct(normalAt(surface, fragment), viewer);
            const int grey =
                qRound(255 * std::clamp(paper + (paper > 0.5F ? -1 : 1) * (0.035F + 0.3F * slope * slope), 0.0F, 1.0F));
            *pixel = qRgb(grey, grey, grey);
        }
        ++pixel;
    }
}

void paintFlatLinks(QPainter& painter, const SceneProjection& projection) {
    for (const SceneLink& link : projection.scene.links) {
        painter.setPen(QPen(link.colour, 2 * SceneProjection::linkRadius(link) * projection.pixelsPerMillimetre()));
        painter.drawLine(projection.toPicture(projection.nodeCentre(link.from)),
                         projection.toPicture(projection.nodeCentre(link.to)));
    }
}

void paintFlatNodes(QPainter& painter, const SceneProjection& projection) {
    std::vector<int> order = indicesBelow(projection.scene.nodes.size());
    std::ranges::stable_sort(order, {}, [&](int node) { return projection.nearness(projection.nodeCentre(node)); });
    for (const int node : order) {
        const QColor& colour = projection.scene.nodes[node].colour;
        const double radius = projection.nodeRadius(node) * projection.pixelsPerMillimetre();
        const QPointF centre = projection.toPicture(projection.nodeCentre(node));
        QRadialGradient shading(centre, radius, centre - QPointF(radius, radius) / 3);
        shading.setStops({{0, colour.lighter(130)}, {0.55, colour}, {1, colour.darker(150)}});
        painter.setPen(Qt::NoPen);
        painter.setBrush(shading);
        painter.drawEllipse(centre, radius, radius);
    }
}

}  // namespace

QImage renderFlat(const SceneProjection& projection, double scale, const QColor& background) {
    QImage image((projection.size * scale).toSize(), QImage::Format_RGB32);
    image.fill(background);
    if (!projection.scene.axes) {
        paintFlatSurface(image, projection, scale, background);
    }
    QPainter painter(&image);
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::Antialiasing);
    paintFlatLinks(painter, projection);
    paintFlatNodes(painter, projection);
    return image;
}

}  // namespace cohortex
