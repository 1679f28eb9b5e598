#include "ui/figures/brain/community_figure.h"

#include "ui/figures/brain/flat_renderer.h"
#include "ui/figures/brain/region_scene.h"
#include "ui/figures/brain/scene_labels.h"
#include "ui/figures/qt_text.h"

#include <QPainter>

namespace cohortex {
namespace {

constexpr QSizeF kFigurePanel(320, 300);
constexpr int kFigureColumns = 3;
constexpr double kFigureLegendRow = 20;
constexpr int kFigureLegendColumns = 5;

void paintFigureLegend(QPainter& painter, int count, double top) {
    for (int index = 0; const auto& [text, colour] : communityLegend(count)) {
        const int row = index / kFigureLegendColumns;
        const QPointF centre(14 + 130 * (index++ % kFigureLegendColumns), top + kFigureLegendRow * (row + 0.5));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(centre, 6, 6);
        painter.setPen(Qt::black);
        painter.drawText(centre + QPointF(11, 4), text);
    }
}

}  // namespace

QImage communityFigure(const Communities& communities, int width) {
    const Cohort& cohort = *communities.cohort;
    const double scale = width / (kFigureColumns * kFigurePanel.width());
    const int legendRows = (communities.count + kFigureLegendColumns - 1) / kFigureLegendColumns;
    const double legendTop = cohort.groupCount() * kFigurePanel.height();
    QImage figure(width, qRound(scale * (legendTop + legendRows * kFigureLegendRow)), QImage::Format_RGB32);
    figure.fill(Qt::white);
    QPainter painter(&figure);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.scale(scale, scale);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);

    const std::array<StandardView, kFigureColumns> views{StandardView::Left, StandardView::Top, StandardView::Back};
    for (int group = 0; group < cohort.groupCount(); ++group) {
        const Scene scene =
            networkScene(*cohort.atlas, groupNetwork(communities, group), {.connections = cohort.regionCount()});
        for (int column = 0; column < kFigureColumns; ++column) {
            Scene panel = scene;
            const bool last = column + 1 == kFigureColumns;
            panel.title = column == 0 ? QObject::tr("Consensus of %1").arg(qText(cohort.groups[group])) : QString();
            panel.footnote = last ? scene.footnote : QString();
            panel.simulated = last && cohort.simulated;
            const Projection projection{panel, Camera::standard(views[column]), kFigurePanel};
            painter.save();
            painter.translate(column * kFigurePanel.width(), group * kFigurePanel.height());
            painter.drawImage(QRectF({}, kFigurePanel), renderFlat(projection, 2 * scale, Qt::white));
            paintSceneLabels(painter, projection, Qt::black);
            painter.restore();
        }
    }
    paintFigureLegend(painter, communities.count, legendTop);
    return figure;
}

}  // namespace cohortex
