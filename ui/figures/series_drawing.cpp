#include "ui/figures/figure_drawing.h"

#include <array>
#include <qcustomplot.h>

namespace cohortex {
namespace {

QColor figureColour(int colour, const Colours& colours) {
    return colour == kInkColour ? colours.text : colour == kMutedColour ? colours.muted : seriesColour(colour);
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

QVector<double> plotValues(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

/// Shapes repeat what the colours say, for print in grey and for colour-blind readers.
QCPScatterStyle pointStyle(const Series& series, const QColor& colour, const Colours& colours) {
    constexpr std::array kShapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle,
                                 QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangleInverted};
    if (series.ringed) {
        return {QCPScatterStyle::ssCircle, QPen(colour, 2), Qt::NoBrush, 17};
    }
    const int index = std::max(0, series.colour);
    const auto shape = kShapes[(index + index / 10) % kShapes.size()];
    const double size = (series.x.size() > 500 ? 5 : 8) + (shape > QCPScatterStyle::ssSquare ? 2 : 0);
    return {shape, QPen(colours.surface, 0.6), colour, size};
}

void drawBand(QCustomPlot& canvas, const Series& series, const QColor& colour) {
    QCPGraph* low = canvas.addGraph();
    QCPGraph* high = canvas.addGraph();
    low->setData(plotValues(series.x), plotValues(series.low));
    high->setData(plotValues(series.x), plotValues(series.high));
    for (QCPGraph* edge : {low, high}) {
        edge->setPen(Qt::NoPen);
        edge->setLayer("grid");
    }
    high->setBrush(translucent(colour, 0.16F));
    high->setChannelFillGraph(low);
}

void drawErrorBars(QCustomPlot& canvas, const Series& series, QCPAbstractPlottable* points, const QColor& colour) {
    auto* bars = new QCPErrorBars(canvas.xAxis, canvas.yAxis);
    bars->setDataPlottable(points);
    bars->setErrorType(series.sideways ? QCPErrorBars::etKeyError : QCPErrorBars::etValueError);
    const std::vector<double>& centres = series.sideways ? series.x : series.y;
    for (std::size_t point = 0; point < centres.size(); ++point) {
        bars->addData(centres[point] - series.low[point], series.high[point] - centres[point]);
    }
    bars->setPen(QPen(colour, 1.2));
    bars->setWhiskerWidth(8);
    bars->setSymbolGap(0);
}

QCPAbstractPlottable* drawBars(QCustomPlot& canvas, const Figure& figure, int index, const QColor& colour) {
    const Series& series = figure.series[index];
    auto* bars = new QCPBars(canvas.xAxis, canvas.yAxis);
    for (std::size_t point = 0; point < series.x.size(); ++point) {
        bars->addData(figure.drawnX(index, point), std::isnan(series.y[point]) ? 0 : series.y[point]);
    }
    if (series.mark == Mark::Histogram) {
        bars->setWidth(series.x.size() > 1 ? series.x[1] - series.x[0] : 1);
        bars->setBrush(translucent(colour, 0.45F));
    } else {
        bars->setWidth(0.92 * figure.barWidth());
        bars->setBrush(colour);
    }
    bars->setAntialiasedFill(false);
    bars->setPen(Qt::NoPen);
    return bars;
}

/// A curve keeps its points in the order given, as a graph would not.
QCPAbstractPlottable* drawCurve(QCustomPlot& canvas, const Series& series, const Colours& colours) {
    const QColor colour = figureColour(series.colour, colours);
    auto* curve = new QCPCurve(canvas.xAxis, canvas.yAxis);
    curve->setData(plotValues(series.x), plotValues(series.y));
    const Qt::PenStyle stroke = series.dashed ? Qt::DashLine : Qt::SolidLine;
    curve->setPen(series.faint ? QPen(translucent(colour, 0.45F), 1, stroke)
                               : QPen(colour, series.dashed ? 1.3 : 2, stroke));
    if (series.mark == Mark::Points) {
        curve->setLineStyle(QCPCurve::lsNone);
    }
    if (series.mark != Mark::Line) {
        curve->setScatterStyle(pointStyle(series, colour, colours));
    }
    return curve;
}

void nameInLegend(QCPAbstractPlottable& plottable, const QString& name) {
    if (!name.isEmpty()) {
        plottable.setName(name);
        plottable.addToLegend();
    }
}

}  // namespace

void drawSeries(QCustomPlot& canvas, const Figure& figure, const Colours& colours) {
    for (std::size_t index = 0; index < figure.series.size(); ++index) {
        const Series& series = figure.series[index];
        const QColor colour = figureColour(series.colour, colours);
        const bool filled = series.mark == Mark::Bars || series.mark == Mark::Histogram;
        QCPAbstractPlottable* drawn =
            filled ? drawBars(canvas, figure, index, colour) : drawCurve(canvas, series, colours);
        nameInLegend(*drawn, series.inLegend ? series.name : QString());
        if (series.low.empty()) {
            continue;
        }
        if (series.mark == Mark::Line) {
            drawBand(canvas, series, colour);
        } else {
            drawErrorBars(canvas, series, drawn, filled ? colours.text : colour);
        }
    }
}

void drawGuides(QCustomPlot& canvas, const Figure& figure, const Colours& colours) {
    for (const Guide& guide : figure.guides) {
        const QPen pen(figureColour(guide.colour, colours), guide.colour == kMutedColour ? 1.2 : 2, Qt::DashLine);
        const QPointF start(guide.kind == Guide::Kind::Vertical ? guide.value : 1,
                            guide.kind == Guide::Kind::Horizontal ? guide.value : 1);
        auto* line = new QCPItemStraightLine(&canvas);
        line->point1->setCoords(start);
        line->point2->setCoords(start.x() + (guide.kind == Guide::Kind::Vertical ? 0 : 1),
                                start.y() + (guide.kind == Guide::Kind::Horizontal ? 0 : 1));
        line->setPen(pen);

        // Only plottables can stand in a legend.
        QCPGraph* key = canvas.addGraph();
        key->setPen(pen);
        nameInLegend(*key, guide.name);
    }
}

}  // namespace cohortex
