#include "ui/figures/brain/rasteriser.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

/// Twice the area of a triangle on the picture; positive if it faces the viewer.
float facingArea(const QVector3D& a, const QVector3D& b, const QVector3D& c) {
    return (c.x() - a.x()) * (b.y() - a.y()) - (b.x() - a.x()) * (c.y() - a.y());
}

std::array<int, 2> coveredPixels(const std::array<float, 3>& ends, int limit) {
    const auto [low, high] = std::ranges::minmax(ends);
    return {std::max(0, static_cast<int>(std::ceil(low))), std::min(limit - 1, static_cast<int>(std::floor(high)))};
}

}  // namespace

std::vector<Fragment> rasterise(const BrainSurface& surface, const Camera& camera, const QVector3D& focus,
                                float pixelsPerMillimetre, const QSize& size) {
    const QVector3D right = camera.right();
    const QVector3D up = camera.up();
    const QVector3D viewer = camera.towardsViewer();
    std::vector<QVector3D> points;
    points.reserve(surface.vertices.size());
    for (const QVector3D& vertex : surface.vertices) {
        const QVector3D offset = (vertex - focus) * pixelsPerMillimetre;
        points.emplace_back((size.width() - 1) / 2.0F + QVector3D::dotProduct(offset, right),
                            (size.height() - 1) / 2.0F - QVector3D::dotProduct(offset, up),
                            QVector3D::dotProduct(offset, viewer));
    }
    std::vector<Fragment> fragments(static_cast<std::size_t>(size.width()) * size.height());
    for (int first = 0; first < surface.corners.size(); first += 3) {
        const QVector3D& a = points[surface.corners[first]];
        const QVector3D& b = points[surface.corners[first + 1]];
        const QVector3D& c = points[surface.corners[first + 2]];
        const float area = facingArea(a, b, c);
        if (area <= 0) {
            continue;
        }
        const auto [left, rightmost] = coveredPixels({a.x(), b.x(), c.x()}, size.width());
        const auto [top, bottom] = coveredPixels({a.y(), b.y(), c.y()}, size.height());
        for (int y = top; y <= bottom; ++y) {
            for (int x = left; x <= rightmost; ++x) {
                const QVector3D pixel(x, y, 0);
                const std::array weights{facingArea(pixel, b, c) / area, facingArea(a, pixel, c) / area,
                                         facingArea(a, b, pixel) / area};
                const float nearness = weights[0] * a.z() + weights[1] * b.z() + weights[2] * c.z();
                // The tolerance closes the seams that rounding would leave.
                if (Fragment& seen = fragments[y * size.width() + x];
                    std::ranges::min(weights) > -1e-3F && nearness > seen.nearness) {
                    seen = {first, weights, nearness};
                }
            }
        }
    }
    return fragments;
}

QVector3D normalAt(const BrainSurface& surface, const Fragment& fragment) {
    QVector3D normal;
    for (int corner = 0; corner < 3; ++corner) {
        normal += fragment.weights[corner] * surface.normals[surface.corners[fragment.firstCorner + corner]];
    }
    return normal / normal.length();
}

}  // namespace cohortex
