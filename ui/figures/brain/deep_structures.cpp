#include "ui/figures/brain/deep_structures.h"

#include "ui/figures/brain/region_layout.h"
#include "ui/figures/fitted_name.h"
#include <QPainter>
#include <algorithm>
#include <map>

namespace cohortex {
namespace {

constexpr int kMostListedStructures = 9;

/// The deep regions, grouped by their name without "left" or "right".
using DeepRows = std::map<QString, std::vector<int>>;

void paintDeepDisc(QPainter& painter, const Scene& scene, const RegionSpot& spot, double radius,
                   std::vector<RegionSpot>& spots) {
    const QColor& colour = scene.nodes[spot.region].colour;
    painter.save();
    painter.setPen(QPen(colour.darker(170), radius / 7));
    painter.setBrush(colour);
    painter.drawEllipse(spot.point, radius, radius);
    painter.restore();
    spots.push_back(spot);
}

void paintDeepList(QPainter& painter, const QRectF& area, const Scene& scene, const DeepRows& rows,
                   std::vector<RegionSpot>& spots) {
    const double line = std::min(area.height() / (rows.size() + 1), area.width() / 7.6);
    QFont font = painter.font();
    font.setPixelSize(std::max(1, qRound(0.74 * line)));
    painter.setFont(font);
    QRectF row(area.left(), area.center().y() - line * (rows.size() + 1) / 2, line, line);
    painter.drawText(row, Qt::AlignCenter, "L");
    painter.drawText(row.translated(line, 0), Qt::AlignCenter, "R");
    for (const auto& [name, regions] : rows) {
        row.translate(0, line);
        for (const int region : regions) {
            const double column = regions.size() == 1 && qAbs(scene.nodes[region].position.x()) < 3
                                      ? 0.5
                                      : static_cast<double>(scene.nodes[region].position.x() > 0);
            paintDeepDisc(painter, scene, {row.center() + QPointF(column * line, 0), region}, 0.4 * line, spots);
        }
        const QRectF text(row.left() + 2.15 * line, row.top(), area.width() - 2.15 * line, line);
        painter.drawText(text, Qt::AlignVCenter | Qt::TextDontClip,
                         fittedName(painter.fontMetrics(), name, qRound(text.width()) + 2));
    }
}

void paintDeepMap(QPainter& painter, const QRectF& area, const Scene& scene, std::vector<RegionSpot>& spots) {
    const double line = painter.fontMetrics().height();
    const double scale = std::min(area.width() / 115, (area.height() - line) / 125);
    const QPointF centre = area.center() - QPointF(0, line / 2);
    std::vector<int> regions = scene.layout->deepRegions;
    std::ranges::stable_sort(regions, {}, [&](int region) { return scene.nodes[region].position.z(); });
    for (const int region : regions) {
        const QVector3D& position = scene.nodes[region].position;
        paintDeepDisc(painter, scene, {centre + scale * QPointF(position.x(), -position.y() - 32), region}, 4.5 * scale,
                      spots);
    }
    painter.drawText(QRectF(area.left(), centre.y() + 62 * scale, area.width(), line),
                     Qt::AlignCenter | Qt::TextDontClip, QObject::tr("L  Deep  R"));
}

}  // namespace

void paintDeepStructures(QPainter& painter, const QRectF& area, const Scene& scene, std::vector<RegionSpot>& spots) {
    DeepRows rows;
    for (const int region : scene.layout->deepRegions) {
        rows[QString::fromStdString(sidelessName(scene.layout->atlas.regions[region].name))].push_back(region);
    }
    painter.save();
    if (rows.size() <= kMostListedStructures &&
        std::ranges::all_of(rows, [](const auto& row) { return row.second.size() <= 2; })) {
        paintDeepList(painter, area, scene, rows, spots);
    } else {
        paintDeepMap(painter, area, scene, spots);
    }
    painter.restore();
}

}  // namespace cohortex
