#include "ui/figures/figure_drawing.h"

#include "ui/figures/fitted_name.h"

#include <qcustomplot.h>

namespace cohortex {
namespace {

constexpr int kLegendIconWidth = 20;

/// Writes as many of the names as fit along the axis at its present zoom.
class CategoryTicker : public QCPAxisTicker {
public:
    CategoryTicker(QStringList names, int room) : names_(std::move(names)), room_(std::max(1, room)) {}

private:
    double getTickStep(const QCPRange& range) override { return std::ceil(range.size() / room_); }
    int getSubTickCount(double /*step*/) override { return 0; }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return names_.value(qRound(tick));
    }

    QStringList names_;
    int room_;
};

/// Centres a square plotting area, with its colour scale, in whatever room the layout gives.
class SquaringGrid : public QCPLayoutGrid {
public:
    explicit SquaringGrid(bool square) : square_(square) {}

private:
    void updateLayout() override {
        QCPLayoutGrid::updateLayout();
        if (!square_) {
            return;
        }
        const QSize area = elementAt(0)->rect().size();
        const int spareWidth = std::max(0, area.width() - area.height()) / 2;
        const int spareHeight = std::max(0, area.height() - area.width()) / 2;
        for (int index = 0; index < elementCount(); ++index) {
            QCPLayoutElement* part = elementAt(index);
            part->setOuterRect(part->outerRect().adjusted(index == 0 ? spareWidth : -spareWidth, spareHeight,
                                                          -spareWidth, -spareHeight));
        }
    }

    bool square_;
};

/// Rebuilds the layout around the canvas's own axes and legend, which it keeps.
void clearCanvas(QCustomPlot& canvas, bool square) {
    canvas.clearItems();
    canvas.clearPlottables();
    QCPAxisRect* area = canvas.axisRect();
    area->layout()->take(area);
    canvas.legend->layout()->take(canvas.legend);
    canvas.plotLayout()->clear();
    canvas.plotLayout()->setRowSpacing(0);
    canvas.plotLayout()->setMargins({4, 4, 4, 2});

    auto* grid = new SquaringGrid(square);
    canvas.plotLayout()->addElement(0, 0, grid);
    grid->addElement(0, 0, area);
    grid->setColumnSpacing(0);
    area->setMinimumMargins({4, 8, 14, 4});
    if (!area->marginGroup(QCP::msTop)) {
        area->setMarginGroup(QCP::msTop | QCP::msBottom, new QCPMarginGroup(&canvas));
    }
}

void styleAxis(QCPAxis& axis, const QFont& font, const Colours& colours) {
    axis.setBasePen(QPen(colours.muted));
    axis.setTickPen(QPen(colours.muted));
    axis.setTickLength(0, 4);
    axis.setSubTicks(false);
    axis.setTickLabelColor(colours.text);
    axis.setTickLabelFont(font);
    axis.setLabelColor(colours.text);
    axis.setLabelFont(font);
    axis.grid()->setPen(QPen(colours.grid));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

QString wrappedText(const QString& text, const QFont& font, int width) {
    QTextLayout layout(text, font);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines.append(text.mid(line.textStart(), line.textLength()).trimmed());
    }
    layout.endLayout();
    return lines.join('\n');
}

void setCategoryTicks(QCPAxis& axis, QStringList names, const QSize& viewport) {
    const QFontMetrics metrics(axis.tickLabelFont());
    const bool horizontal = axis.orientation() == Qt::Horizontal;
    const int length = horizontal ? viewport.width() - 130 : viewport.height() - 90;
    const int room = length / names.size() - 8;
    const bool wrapped = horizontal && room >= 5 * metrics.height();
    int widest = 0;
    for (QString& name : names) {
        name = wrapped ? wrappedText(name, axis.tickLabelFont(), room)
                       : fittedName(metrics, name, std::min(170, viewport.width() / 3));
        widest = std::max(widest, metrics.size(0, name).width());
    }
    const bool crowded = horizontal && (widest + 6) * names.size() > length;
    const bool slanted = crowded && widest > 2 * metrics.height();
    axis.setTickLabelRotation(slanted ? 40 : 0);
    const int pitch = slanted ? metrics.height() * 1.4 : horizontal ? widest + 6 : metrics.ascent();
    axis.setTicker(QSharedPointer<CategoryTicker>::create(names, length / pitch));
}

void fitAxis(QCPAxis& axis, const FigureAxis& wanted, const Figure& figure) {
    const bool horizontal = axis.orientation() == Qt::Horizontal;
    if (wanted.range) {
        axis.setRange(wanted.range->low, wanted.range->high);
    } else if (figure.heatMap) {
        axis.setRange(-0.5, (horizontal ? figure.heatMap->values.cols() : figure.heatMap->values.rows()) - 0.5);
    } else if (!wanted.categories.isEmpty()) {
        axis.setRange(-0.5, wanted.categories.size() - 0.5);
    } else {
        axis.setRange(wanted.logarithmic ? 0.1 : 0, 1);
        axis.rescale();
        QCPRange range = axis.range();
        for (const Guide& guide : figure.guides) {
            if (guide.kind == (horizontal ? Guide::Kind::Vertical : Guide::Kind::Horizontal)) {
                range.expand(guide.value);
            }
        }
        axis.setRange(range);
        axis.scaleRange(1.1);
        if (!horizontal && range.lower == 0) {
            axis.setRangeLower(0);
        }
    }
}

/// For the rows of a heat map, which lie at 0, 1, 2 and are counted from 1. There are three to seven round numbers.
QSharedPointer<QCPAxisTicker> tickerFromOne(int count) {
    const auto power = static_cast<int>(std::pow(10, std::floor(std::log10(std::max(count / 3, 1)))));
    const int step = power * (count > 15 * power ? 5 : count > 7 * power ? 2 : 1);
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (int number = step; number <= count; number += step) {
        ticker->addTick(number - 1, QString::number(number));
    }
    return ticker;
}

void drawAxis(QCPAxis& axis, const FigureAxis& wanted, const Figure& figure, const QSize& viewport) {
    axis.setLabel(wanted.label);
    axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setRangeReversed(figure.heatMap && axis.orientation() == Qt::Vertical);
    axis.grid()->setVisible(!figure.heatMap && wanted.categories.isEmpty());
    axis.setTickLabelRotation(0);
    axis.setNumberFormat("g");
    if (!wanted.categories.isEmpty()) {
        setCategoryTicks(axis, wanted.categories, viewport);
    } else if (!wanted.landmarks.isEmpty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        ticker->setTicks(wanted.landmarks);
        axis.setTicker(ticker);
        axis.setTickLabelRotation(axis.orientation() == Qt::Horizontal && wanted.landmarks.size() > 5 ? 90 : 0);
    } else if (figure.heatMap && !wanted.hoverNames.isEmpty()) {
        axis.setTicker(tickerFromOne(static_cast<int>(wanted.hoverNames.size())));
    } else if (wanted.logarithmic) {
        axis.setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    } else {
        axis.setTicker(QSharedPointer<QCPAxisTicker>::create());
    }
    fitAxis(axis, wanted, figure);
}

void addTextRow(QCustomPlot& canvas, int row, const QString& text, const QFont& font, const QColor& colour) {
    if (text.isEmpty()) {
        return;
    }
    // The margin leaves room for the button of the plot's menu.
    auto* element = new QCPTextElement(&canvas, wrappedText(text, font, canvas.viewport().width() - 70), font);
    element->setTextColor(colour);
    element->setTextFlags(Qt::AlignCenter);
    canvas.plotLayout()->insertRow(row);
    canvas.plotLayout()->addElement(row, 0, element);
}

/// Under the axes, where it hides no data.
void placeLegend(QCustomPlot& canvas, const Colours& colours) {
    QCPLegend& legend = *canvas.legend;
    legend.setVisible(legend.itemCount() > 0);
    if (legend.itemCount() == 0) {
        canvas.axisRect()->insetLayout()->addElement(&legend, Qt::AlignTop);
        return;
    }
    legend.setFont(canvas.font());
    legend.setTextColor(colours.text);
    legend.setBrush(Qt::NoBrush);
    legend.setBorderPen(Qt::NoPen);
    legend.setIconSize(kLegendIconWidth, canvas.fontMetrics().height() + 2);
    legend.setIconTextPadding(4);
    legend.setMargins({0, 1, 0, 1});
    legend.setColumnSpacing(12);
    legend.setRowSpacing(0);
    legend.setFillOrder(QCPLayoutGrid::foColumnsFirst, false);
    for (int columns = legend.itemCount(); columns > 0; --columns) {
        legend.setWrap(columns);
        legend.setFillOrder(QCPLayoutGrid::foColumnsFirst);
        if (legend.minimumOuterSizeHint().width() <= canvas.viewport().width() - 12) {
            break;
        }
    }
    auto* strip = new QCPLayoutInset;
    canvas.plotLayout()->addElement(canvas.plotLayout()->rowCount(), 0, strip);
    strip->addElement(&legend, Qt::AlignCenter);
    strip->setMinimumSize(0, legend.minimumOuterSizeHint().height());
    strip->setMaximumSize(QWIDGETSIZE_MAX, legend.minimumOuterSizeHint().height());
}

}  // namespace

void drawFigure(QCustomPlot& canvas, const Figure& figure, const Colours& colours) {
    clearCanvas(canvas, figure.square);
    canvas.setBackground(colours.surface);
    canvas.setAutoAddPlottableToLegend(false);
    if (figure.heatMap) {
        drawHeatMap(canvas, *figure.heatMap, colours);
    }
    drawSeries(canvas, figure, colours);
    drawGuides(canvas, figure, colours);

    for (QCPAxis* axis : {canvas.xAxis, canvas.yAxis}) {
        styleAxis(*axis, canvas.font(), colours);
    }
    for (QCPLayoutElement* element : canvas.plotLayout()->elements(true)) {
        if (auto* scale = qobject_cast<QCPColorScale*>(element)) {
            styleAxis(*scale->axis(), canvas.font(), colours);
        }
    }
    drawAxis(*canvas.xAxis, figure.x, figure, canvas.viewport().size());
    drawAxis(*canvas.yAxis, figure.y, figure, canvas.viewport().size());
    placeLegend(canvas, colours);

    QFont bold = canvas.font();
    bold.setBold(true);
    QFont small = canvas.font();
    small.setPointSizeF(0.9 * small.pointSizeF());
    addTextRow(canvas, 0, figure.title, bold, colours.text);
    const QString stamp = figure.simulated ? QObject::tr("Simulated data. ") : QString();
    addTextRow(canvas, canvas.plotLayout()->rowCount(), stamp + figure.caption, small, colours.muted);
}

}  // namespace cohortex
