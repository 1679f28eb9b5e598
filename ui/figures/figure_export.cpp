#include "ui/figures/figure_export.h"

#include "engine/io/csv_writer.h"
#include "ui/figures/figure_drawing.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <cmath>
#include <qcustomplot.h>

namespace cohortex {
namespace {

constexpr int kScreenDpi = 96;

void paintForPrint(QCPPainter& painter, const Figure& figure, const QSize& size) {
    QCustomPlot canvas;
    canvas.setFont(QFont(canvas.font().family(), 9));
    canvas.setViewport({{}, size});
    drawFigure(canvas, figure, lightColours());
    canvas.toPainter(&painter, size.width(), size.height());
}

/// A table's file leaves out a column that has no heading.
std::string headingOr(const QString& label, const char* otherwise) {
    return label.isEmpty() ? otherwise : label.toStdString();
}

TableCell positionCell(const FigureAxis& axis, double value) {
    if (std::isnan(value) || (axis.categories.isEmpty() && axis.hoverNames.isEmpty())) {
        return value;
    }
    return axis.describe(value).toStdString();
}

std::string heatMapCsv(const Figure& figure) {
    const HeatMap& map = *figure.heatMap;
    const bool alike = figure.x.label == figure.y.label;
    CsvStream csv({.columns = {{headingOr(figure.y.label, "y") + (alike ? " (row)" : "")},
                               {headingOr(figure.x.label, "x") + (alike ? " (column)" : "")},
                               {headingOr(map.label, "value")}},
                   .simulated = figure.simulated});
    const FigureAxis values{.categories = map.classes};
    for (int row = 0; row < map.values.rows(); ++row) {
        for (int column = 0; column < map.values.cols(); ++column) {
            csv.add({positionCell(figure.y, row), positionCell(figure.x, column),
                     positionCell(values, map.values(row, column))});
        }
    }
    return std::move(csv).finish();
}

}  // namespace

QImage figureImage(const Figure& figure, const QSize& size, double scale) {
    QImage image(size * scale, QImage::Format_RGB32);
    QCPPainter painter(&image);
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.scale(scale, scale);
    paintForPrint(painter, figure, size);
    painter.end();
    const int dotsPerMetre = qRound(kScreenDpi * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray figurePdf(const Figure& figure, const QSize& size) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(figure.title);
    writer.setCreator("Cohortex");
    writer.setResolution(kScreenDpi);
    writer.setPageSize(QPageSize(QSizeF(size) / kScreenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QCPPainter painter(&writer);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    paintForPrint(painter, figure, size);
    painter.end();
    return buffer.data();
}

std::string figureCsv(const Figure& figure) {
    if (figure.heatMap) {
        return heatMapCsv(figure);
    }
    CsvStream csv({.columns = {{"series"},
                               {"name"},
                               {headingOr(figure.x.label, "x")},
                               {headingOr(figure.y.label, "y")},
                               {"low"},
                               {"high"},
                               {figure.exportTitle.isEmpty() ? "" : "figure"}},
                   .simulated = figure.simulated});
    for (const Series& series : figure.series) {
        for (std::size_t point = 0; point < series.x.size() && !series.derived; ++point) {
            csv.add({series.name.toStdString(), series.labels.value(point).toStdString(),
                     positionCell(figure.x, series.x[point]), positionCell(figure.y, series.y[point]),
                     series.low.empty() ? kUnknown : series.low[point],
                     series.high.empty() ? kUnknown : series.high[point], figure.exportTitle.toStdString()});
        }
    }
    return std::move(csv).finish();
}

std::string pngBytes(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

std::string pdfOfImage(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Cohortex");
    writer.setResolution(kPrintDpi);
    writer.setPageSize(QPageSize(QSizeF(image.size()) / kPrintDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.drawImage(QRect(0, 0, writer.width(), writer.height()), image);
    painter.end();
    return buffer.data().toStdString();
}

}  // namespace cohortex
