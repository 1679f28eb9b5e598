#include "ui/figures/brain/flow_picture.h"

#include "ui/figures/brain/region_scene.h"
#include "ui/figures/fitted_name.h"
#include <QPainter>
#include <QPainterPath>

namespace cohortex {
namespace {

void paintRibbon(QPainter& painter, const QPointF& from, const QPointF& to, double width, const QColor& colour) {
    const QPointF bend((to.x() - from.x()) / 2, 0);
    const QPointF down(0, width);
    QPainterPath path(from);
    path.cubicTo(from + bend, to - bend, to);
    path.lineTo(to + down);
    path.cubicTo(to + down - bend, from + down + bend, from + down);
    painter.fillPath(path, colour);
}

/// On two lines if it is too long and there is room, and else cut short before the `tail`.
QString fittedLabel(const QFontMetrics& metrics, const QString& text, const QString& tail, const QSizeF& room) {
    const int width = qRound(room.width());
    const qsizetype join = text.indexOf(" and ");
    if (metrics.horizontalAdvance(text + tail) > width && join > 0 && room.height() >= 2 * metrics.height()) {
        return fittedLabel(metrics, text.first(join + 4), {}, room) + '\n' +
               fittedLabel(metrics, text.sliced(join + 5), tail, room);
    }
    return fittedName(metrics, text, width - metrics.horizontalAdvance(tail)) + tail;
}

}  // namespace

void paintFlow(QPainter& painter, const QRectF& area, const BrainPair& pair, const QStringList& headings) {
    const std::vector<SceneLegendEntry> legend = communityLegend(pair.names);
    const int count = static_cast<int>(legend.size());
    const Eigen::MatrixXi moves = overlapsOf(pair.brains[0].partition, pair.brains[1].partition, count);
    const double line = painter.fontMetrics().height();
    const double gap = std::min(0.6 * line, area.height() / (3 * count));
    const double unit = (area.height() - 1.3 * line - gap * (count - 1)) / moves.sum();
    const double margin = 0.36 * area.width();
    const double bar = 0.7 * line;
    std::array<std::vector<QPointF>, 2> ends;
    for (int side = 0; side < 2; ++side) {
        const double x = side == 0 ? area.left() + margin : area.right() - margin - bar;
        const auto write = [&](double middle, double room, const QString& text, const QString& tail) {
            const QRectF box(side == 0 ? area.left() : x + bar + 4, middle - line / 2, margin - 4, line);
            painter.drawText(box, Qt::AlignVCenter | Qt::TextDontClip | (side == 0 ? Qt::AlignRight : Qt::AlignLeft),
                             fittedLabel(painter.fontMetrics(), text, tail, {box.width(), room}));
        };
        painter.save();
        QFont bold = painter.font();
        bold.setBold(true);
        painter.setFont(bold);
        write(area.top() + line / 2, line, headings.value(side), {});
        painter.restore();
        double y = area.top() + 1.3 * line;
        for (int community = 0; community < count; ++community) {
            const int size = side == 0 ? moves.row(community).sum() : moves.col(community).sum();
            painter.fillRect(QRectF(x, y, bar, size * unit), legend[community].colour);
            write(y + size * unit / 2, size * unit + gap, legend[community].text, QString(" (%1)").arg(size));
            ends[side].emplace_back(side == 0 ? x + bar : x, y);
            y += size * unit + gap;
        }
    }
    for (int from = 0; from < count; ++from) {
        for (int to = 0; to < count; ++to) {
            QColor colour = legend[from].colour;
            colour.setAlphaF(from == to ? 0.22F : 0.8F);
            const double width = moves(from, to) * unit;
            paintRibbon(painter, ends[0][from], ends[1][to], width, colour);
            ends[0][from].ry() += width;
            ends[1][to].ry() += width;
        }
    }
}

}  // namespace cohortex
