#include "ui/figures/brain/rasteriser.h"
#include "engine/core/lists.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cohortex {
namespace {

/// What is interpolated across a triangle. Colours run from 0 to 1, and the normal is as the viewer sees it.
struct Fragment {
    QVector3D colour;
    QVector3D normal;
    float margin = 0;
    float rim = 0;
};

float rampBetween(float value, float from, float to) {
    return std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
}

QVector3D colourVector(QRgb colour) {
    return QVector3D(qRed(colour), qGreen(colour), qBlue(colour)) / 255;
}

// Each way to shade is written twice, and a test compares their pictures.

constexpr const char* kSolidGlsl = R"(
    float lit = max(dot(normal, vec3(-0.26, 0.42, 0.87)), 0.0);
    float gloss = lit * lit * lit * lit;
    vec3 rimmed = mix(colour, vec3(1.0, 0.94, 0.29), rim * clamp((0.52 - margin) / 0.06, 0.0, 1.0));
    float ink = 0.4 + 0.6 * clamp((margin - 0.03) / 0.07, 0.0, 1.0);
    vec3 shaded = ink * (rimmed * (0.58 + 0.5 * lit) + 0.07 * gloss * gloss * gloss);
)";

QVector3D shadedSolid(const Fragment& fragment) {
    const float lit = std::max(QVector3D::dotProduct(fragment.normal, {-0.26F, 0.42F, 0.87F}), 0.0F);
    const float gloss = lit * lit * lit * lit;
    const QVector3D rimmed = fragment.colour + (colourVector(kRimColour) - fragment.colour) * fragment.rim *
                                                   rampBetween(fragment.margin, 0.52F, 0.46F);
    const float ink = 0.4F + 0.6F * rampBetween(fragment.margin, 0.03F, 0.1F);
    return ink * (rimmed * (0.58F + 0.5F * lit) + 0.07F * gloss * gloss * gloss * QVector3D(1, 1, 1));
}

constexpr const char* kGlassGlsl = R"(
    float slope = 1.0 - max(normal.z, 0.0);
    vec3 shaded = mix(colour, vec3(0.5, 0.55, 0.63), 0.07 + 0.6 * slope * slope);
)";

QVector3D shadedGlass(const Fragment& fragment) {
    const float slope = 1 - std::max(fragment.normal.z(), 0.0F);
    return fragment.colour + (QVector3D(0.5F, 0.55F, 0.63F) - fragment.colour) * (0.07F + 0.6F * slope * slope);
}

std::vector<Fragment> vertexFragments(const Mesh& mesh, const QMatrix4x4& matrix) {
    return convertAll(mesh.vertices, [&](const MeshVertex& vertex) {
        return Fragment{colourVector(vertex.colour), matrix.mapVector(vertex.normal), vertex.margin, vertex.rim};
    });
}

QRgb shadedPixel(const Fragment& a, const Fragment& b, const Fragment& c, const QVector3D& weights, bool glass) {
    const auto mixed = [&](auto member) {
        return weights.x() * (a.*member) + weights.y() * (b.*member) + weights.z() * (c.*member);
    };
    Fragment fragment{mixed(&Fragment::colour), mixed(&Fragment::normal), mixed(&Fragment::margin),
                      mixed(&Fragment::rim)};
    fragment.normal *= 1 / std::sqrt(QVector3D::dotProduct(fragment.normal, fragment.normal) + 1e-12F);
    const QVector3D shaded = glass ? shadedGlass(fragment) : shadedSolid(fragment);
    const auto channel = [](float value) { return std::clamp(static_cast<int>(510 * value + 1) / 2, 0, 255); };
    return qRgb(channel(shaded.x()), channel(shaded.y()), channel(shaded.z()));
}

/// The first and the last pixel whose middle lies between the ends.
std::array<int, 2> coveredPixels(float a, float b, float c, int limit) {
    return {std::max(0, static_cast<int>(std::ceil(std::min({a, b, c}) - 0.5F))),
            std::min(limit - 1, static_cast<int>(std::floor(std::max({a, b, c}) - 0.5F)))};
}

}  // namespace

const char* shadingInGlsl(bool glass) {
    return glass ? kGlassGlsl : kSolidGlsl;
}

QImage rasterise(const MeshView& view, const QColor& paper) {
    const QSize size = view.area.size().toSize();
    QImage image(size, QImage::Format_RGB32);
    image.fill(paper);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    std::vector nearest(static_cast<std::size_t>(size.width()) * size.height(), std::numeric_limits<float>::lowest());
    for (const Placement& placement : view.placements) {
        const Mesh& mesh = (*view.meshes)[placement.part];
        const std::vector<QVector3D> points = view.projectedVertices(placement);
        const std::vector<Fragment> fragments = vertexFragments(mesh, placement.matrix);
        for (int first = 0; first < std::ssize(mesh.corners); first += 3) {
            const QVector3D& a = points[mesh.corners[first]];
            const QVector3D& b = points[mesh.corners[first + 1]];
            const QVector3D& c = points[mesh.corners[first + 2]];
            const float area = facingArea(a, b, c);
            if (!(area > 0)) {
                continue;
            }
            const auto [left, right] = coveredPixels(a.x(), b.x(), c.x(), size.width());
            const auto [top, bottom] = coveredPixels(a.y(), b.y(), c.y(), size.height());
            const QVector3D origin(left + 0.5F, top + 0.5F, 0);
            const auto weightsAt = [&](int x, int y) {
                const QVector3D pixel = origin + QVector3D(x, y, 0);
                return QVector3D(facingArea(pixel, b, c), facingArea(a, pixel, c), facingArea(a, b, pixel)) *
                       (1 / area);
            };
            const QVector3D depths(a.z(), b.z(), c.z());
            // The corners' weights change by this from one pixel to the next on its right.
            const QVector3D step = weightsAt(1, 0) - weightsAt(0, 0);
            for (int y = top; y <= bottom; ++y) {
                QVector3D weights = weightsAt(0, y - top);
                for (int index = y * size.width() + left; index <= y * size.width() + right; ++index, weights += step) {
                    // The tolerance closes the seams that rounding would leave.
                    if (std::min({weights.x(), weights.y(), weights.z()}) <= -1e-3F) {
                        continue;
                    }
                    if (const float nearness = QVector3D::dotProduct(weights, depths); nearness > nearest[index]) {
                        nearest[index] = nearness;
                        pixels[index] = shadedPixel(fragments[mesh.corners[first]], fragments[mesh.corners[first + 1]],
                                                    fragments[mesh.corners[first + 2]], weights, mesh.glass);
                    }
                }
            }
        }
    }
    return image;
}

}  // namespace cohortex
