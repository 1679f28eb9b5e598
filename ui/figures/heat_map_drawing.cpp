#include "ui/figures/figure_drawing.h"
#include "ui/figures/qt_text.h"

#include <qcustomplot.h>

namespace cohortex {
namespace {

QColor classColour(int index, const Colours& colours) {
    return index == 0 ? blended(colours.muted, colours.surface, 0.16) : seriesColour(index - 1);
}

/// Viridis, or ColorBrewer's red and blue about a centre.
QCPColorGradient heatGradient(const HeatMap& map, const Colours& colours) {
    QList<QColor> stops{0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725};
    if (map.centre) {
        stops = {0x2166ac, 0x67a9cf, 0xd1e5f0, 0xf7f7f7, 0xfddbc7, 0xef8a62, 0xb2182b};
    }
    QCPColorGradient gradient;
    if (!map.classes.isEmpty()) {
        stops.clear();
        for (int index = 0; index < std::max<int>(2, map.classes.size()); ++index) {
            stops.append(classColour(index, colours));
        }
        gradient.setLevelCount(stops.size());
    }
    for (int stop = 0; stop < stops.size(); ++stop) {
        gradient.setColorStopAt(stop / (stops.size() - 1.0), stops[stop]);
    }
    gradient.setNanHandling(QCPColorGradient::nhNanColor);
    gradient.setNanColor(colours.grid);
    return gradient;
}

QCPRange heatRange(const HeatMap& map) {
    if (!map.classes.isEmpty()) {
        return {0, std::max(1.0, map.classes.size() - 1.0)};
    }
    if (map.range) {
        return {map.range->low, map.range->high};
    }
    const double low = map.values.minCoeff<Eigen::PropagateNumbers>();
    const double high = map.values.maxCoeff<Eigen::PropagateNumbers>();
    if (!std::isfinite(low) || !std::isfinite(high)) {
        return {0, 1};
    }
    const double centre = map.centre.value_or((low + high) / 2);
    const double halfWidth = std::max({high - centre, centre - low, 1e-3});
    return {centre - halfWidth, centre + halfWidth};
}

void addColourScale(QCustomPlot& canvas, QCPColorMap& cells, const QString& label) {
    auto* scale = new QCPColorScale(&canvas);
    static_cast<QCPLayoutGrid*>(canvas.axisRect()->layout())->addElement(0, 1, scale);
    cells.setColorScale(scale);
    scale->setBarWidth(12);
    scale->setLabel(label);
    scale->setRangeDrag(false);
    scale->setRangeZoom(false);
    scale->setMarginGroup(QCP::msTop | QCP::msBottom, canvas.axisRect()->marginGroup(QCP::msTop));
}

void addClassLegend(QCustomPlot& canvas, const QStringList& classes, const Colours& colours) {
    for (int index = 0; index < classes.size(); ++index) {
        auto* key = new QCPBars(canvas.xAxis, canvas.yAxis);
        key->setName(classes[index]);
        key->setPen(Qt::NoPen);
        key->setBrush(classColour(index, colours));
        key->addToLegend();
    }
}

void writeCellValues(QCustomPlot& canvas, const HeatMap& map, const QCPColorMap& cells) {
    QCPColorGradient gradient = cells.gradient();
    for (int row = 0; row < map.values.rows(); ++row) {
        for (int column = 0; column < map.values.cols(); ++column) {
            const float value = map.values(row, column);
            if (std::isnan(value)) {
                continue;
            }
            auto* text = new QCPItemText(&canvas);
            text->position->setCoords(column, row);
            text->setText(numberText(value, *map.decimals));
            text->setFont(canvas.font());
            text->setColor(qGray(gradient.color(value, cells.dataRange())) > 135 ? Qt::black : Qt::white);
        }
    }
}

void frameCells(QCustomPlot& canvas, const QRect& block, const QPen& pen) {
    auto* frame = new QCPItemRect(&canvas);
    frame->topLeft->setCoords(block.left() - 0.5, block.top() - 0.5);
    frame->bottomRight->setCoords(block.right() + 0.5, block.bottom() + 0.5);
    frame->setPen(pen);
    frame->setAntialiased(false);
}

}  // namespace

void drawHeatMap(QCustomPlot& canvas, const HeatMap& map, const Colours& colours) {
    const int rows = map.values.rows();
    const int columns = map.values.cols();
    if (map.values.size() == 0) {
        return;
    }
    // A colour map needs two cells each way to know their size, so a lone row or column is drawn in halves.
    const auto centres = [](int count) { return count > 1 ? QCPRange(0, count - 1) : QCPRange(-0.25, 0.25); };
    auto* cells = new QCPColorMap(canvas.xAxis, canvas.yAxis);
    cells->data()->setSize(std::max(2, columns), std::max(2, rows));
    cells->data()->setRange(centres(columns), centres(rows));
    for (int row = 0; row < std::max(2, rows); ++row) {
        for (int column = 0; column < std::max(2, columns); ++column) {
            cells->data()->setCell(column, row, map.values(std::min(row, rows - 1), std::min(column, columns - 1)));
        }
    }
    if (map.classes.isEmpty()) {
        addColourScale(canvas, *cells, map.label);
    } else {
        addClassLegend(canvas, map.classes, colours);
    }
    cells->setInterpolate(false);
    cells->setGradient(heatGradient(map, colours));
    cells->setDataRange(heatRange(map));

    if (map.decimals) {
        writeCellValues(canvas, map, *cells);
    }
    const QPen divider(QColor(30, 30, 30, 170), 1);
    for (const int before : map.dividers) {
        frameCells(canvas, QRect(0, 0, before, rows), divider);
        frameCells(canvas, QRect(0, 0, columns, before), divider);
    }
    for (const QRect& block : map.outlined) {
        frameCells(canvas, block, QPen(Qt::white, 3));
        frameCells(canvas, block, QPen(Qt::black, 1));
    }
}

}  // namespace cohortex
