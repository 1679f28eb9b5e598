#include "ui/figures/brain/cortex_picture.h"

#include "ui/figures/brain/deep_structures.h"
#include "ui/figures/brain/rasteriser.h"
#include "ui/figures/brain/region_layout.h"
#include <QPainter>
#include <algorithm>
#include <deque>
#include <mutex>

namespace cohortex {
namespace {

constexpr QRgb kUnlabelledCortex = 0xffdddee0;
constexpr int kBesideCortex = -2;
constexpr double kHemisphereAspect = 1.42;

struct CortexView {
    bool left;
    bool lateral;

    bool operator==(const CortexView&) const = default;
};

int regionAt(const std::array<const std::array<VertexShare, 3>*, 3>& corners, const std::array<float, 3>& weights) {
    if (const int first = corners[0]->front().region;
        first == corners[1]->front().region && first == corners[2]->front().region) {
        return first;
    }
    VertexShare best;
    for (const auto* candidates : corners) {
        VertexShare sum{candidates->front().region};
        for (int corner = 0; corner < 3; ++corner) {
            for (const auto [region, share] : *corners[corner]) {
                sum.share += region == sum.region ? weights[corner] * share : 0;
            }
        }
        best = sum.share > best.share ? sum : best;
    }
    return best.region;
}

/// The region and the brightness of each pixel, row by row.
struct RasterisedCortex {
    std::vector<int> regions;
    std::vector<float> light;
};

RasterisedCortex rasteriseCortex(const Scene& scene, CortexView view, const QSize& size) {
    const bool pial = scene.picture == ScenePicture::PialCortex;
    const BrainSurface& surface =
        brainSurface((pial ? std::array{Mesh::PialRight, Mesh::PialLeft}
                           : std::array{Mesh::InflatedRight, Mesh::InflatedLeft})[view.left ? 1 : 0]);
    const auto [back, front] = std::ranges::minmax(surface.vertices, {}, &QVector3D::y);
    const auto [bottom, top] = std::ranges::minmax(surface.vertices, {}, &QVector3D::z);
    const Camera camera = Camera::standard(view.left == view.lateral ? StandardView::Left : StandardView::Right);
    const QVector3D lamp = (camera.towardsViewer() + 0.35F * camera.up()).normalized();
    const float scale = 0.96F * std::min(size.width() / (front.y() - back.y()), size.height() / (top.z() - bottom.z()));
    const std::vector<Fragment> fragments =
        rasterise(surface, camera, {0, (back.y() + front.y()) / 2, (bottom.z() + top.z()) / 2}, scale, size);
    RasterisedCortex raster{std::vector(fragments.size(), kBesideCortex), std::vector<float>(fragments.size())};
    for (std::size_t pixel = 0; pixel < fragments.size(); ++pixel) {
        if (const Fragment& fragment = fragments[pixel]; fragment.firstCorner >= 0) {
            std::array<const std::array<VertexShare, 3>*, 3> corners{};
            float depth = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const qsizetype vertex =
                    surface.corners[fragment.firstCorner + corner] + (view.left ? 0 : surface.vertices.size());
                corners[corner] = &scene.layout->vertices[vertex];
                depth += fragment.weights[corner] * scene.layout->sulcalDepth[vertex];
            }
            raster.regions[pixel] = regionAt(corners, fragment.weights);
            raster.light[pixel] =
                (0.52F + 0.52F * std::max(0.0F, QVector3D::dotProduct(normalAt(surface, fragment), lamp))) *
                (1 - 0.11F * std::clamp(depth, -0.4F, 1.2F));
        }
    }
    return raster;
}

/// While a slider is dragged only the colours change, so the hemispheres of the last two brains are cached.
std::shared_ptr<const RasterisedCortex> cachedCortex(const Scene& scene, CortexView view, const QSize& size) {
    struct Entry {
        std::weak_ptr<const RegionLayout> layout;
        std::tuple<ScenePicture, CortexView, QSize> key;
        std::shared_ptr<const RasterisedCortex> raster;
    };
    static std::mutex mutex;
    static std::deque<Entry> cache;
    const std::tuple key(scene.picture, view, size);
    std::unique_lock lock(mutex);
    for (const Entry& entry : cache) {
        if (entry.key == key && entry.layout.lock() == scene.layout) {
            return entry.raster;
        }
    }
    lock.unlock();
    auto raster = std::make_shared<const RasterisedCortex>(rasteriseCortex(scene, view, size));
    lock.lock();
    cache.resize(std::min<std::size_t>(cache.size(), 7));
    cache.push_front({scene.layout, key, raster});
    return raster;
}

/// Borders are dark between colours, and faint between regions of one colour.
QImage colouredCortex(const Scene& scene, const RasterisedCortex& raster, const QSize& size) {
    const auto colourOf = [&](int region) { return region < 0 ? kUnlabelledCortex : scene.nodes[region].colour.rgb(); };
    const int border = std::max(1, qRound(size.width() / 330.0));
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    for (int pixel = 0; pixel + border * size.width() < raster.regions.size(); ++pixel) {
        const int region = raster.regions[pixel];
        if (region == kBesideCortex) {
            continue;
        }
        const QRgb colour = colourOf(region);
        float ink = 1;
        for (const int other : {raster.regions[pixel + border], raster.regions[pixel + border * size.width()]}) {
            if (other != region && other != kBesideCortex) {
                ink = std::min(ink, colourOf(other) == colour ? 0.8F : 0.5F);
            }
        }
        const auto lit = [light = ink * raster.light[pixel]](int channel) {
            return std::min(255, static_cast<int>(channel * light));
        };
        pixels[pixel] = qRgb(lit(qRed(colour)), lit(qGreen(colour)), lit(qBlue(colour)));
    }
    return image;
}

void paintHemisphere(QPainter& painter, const QRectF& box, const Scene& scene, CortexView view,
                     std::vector<RegionSpot>& spots) {
    const double scale = painter.deviceTransform().m11();
    const QSize size = (box.size() * scale).toSize().expandedTo({4, 4});
    const auto raster = cachedCortex(scene, view, size);
    painter.drawImage(box, colouredCortex(scene, *raster, size));
    const int step = std::max(1, qRound(2 * scale));
    for (int y = 0; y < size.height(); y += step) {
        for (int x = 0; x < size.width(); x += step) {
            if (const int region = raster->regions[y * size.width() + x]; region >= 0) {
                spots.push_back({box.topLeft() + QPointF(x, y) / scale, region});
            }
        }
    }
}

}  // namespace

std::vector<RegionSpot> paintCortex(QPainter& painter, const QRectF& area, const Scene& scene) {
    const double line = painter.fontMetrics().height();
    const bool oneRow = area.width() > 3.6 * area.height();
    const int columns = oneRow ? 4 : 2;
    const double deepWidth =
        scene.layout->deepRegions.empty() ? 0 : std::min(area.width() * (oneRow ? 0.15 : 0.25), 9 * line);
    const double width =
        std::min((area.width() - deepWidth) / columns, (area.height() - line) * columns / 4 * kHemisphereAspect);
    const QSizeF cell(width, width / kHemisphereAspect);
    QRectF whole(0, 0, columns * width + deepWidth, cell.height() * 4 / columns + line);
    whole.moveCenter(area.center());

    using Views = std::array<CortexView, 4>;
    const Views views = oneRow ? Views{{{true, true}, {true, false}, {false, false}, {false, true}}}
                               : Views{{{true, true}, {false, true}, {true, false}, {false, false}}};
    std::vector<RegionSpot> spots;
    for (int index = 0; index < 4; ++index) {
        const int row = index / columns;
        paintHemisphere(painter, {whole.topLeft() + QPointF(index % columns * width, row * cell.height()), cell}, scene,
                        views[index], spots);
    }
    for (int column = 0; column < columns; ++column) {
        const QString side = views[column].left ? QObject::tr("Left") : QObject::tr("Right");
        const QString face = views[column].lateral ? QObject::tr(" lateral") : QObject::tr(" medial");
        painter.drawText(QRectF(whole.left() + column * width, whole.bottom() - line, width, line), Qt::AlignCenter,
                         oneRow ? side + face : side);
    }
    if (deepWidth > 0) {
        paintDeepStructures(painter, whole.adjusted(columns * width + 0.3 * line, 0, 0, 0), scene, spots);
    }
    return spots;
}

}  // namespace cohortex
