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

void writePosition(CsvWriter& table, const FigureAxis& axis, double value) {
    if (axis.categories.isEmpty() && axis.hoverNames.isEmpty()) {
        table.number(value);
    } else {
        table.text(std::isnan(value) ? "" : axis.describe(value).toStdString());
    }
}

std::string heatMapCsv(const Figure& figure) {
    const HeatMap& map = *figure.heatMap;
    const bool alike = figure.x.label == figure.y.label;
    CsvWriter table({figure.y.label.toStdString() + (alike ? " (row)" : ""),
                     figure.x.label.toStdString() + (alike ? " (column)" : ""), map.label.toStdString()},
                    figure.simulated);
    for (int row = 0; row < map.values.rows(); ++row) {
        for (int column = 0; column < map.values.cols(); ++column) {
            writePosition(table, figure.y, row);
            writePosition(table, figure.x, column);
            writePosition(table, {.categories = map.classes}, map.values(row, column));
            table.endRow();
        }
    }
    return table.contents();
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
    CsvWriter table({"series", "name", figure.x.label.toStdString(), figure.y.label.toStdString(), "low", "high"},
                    figure.simulated);
    for (const Series& series : figure.series) {
        for (std::size_t point = 0; point < series.x.size(); ++point) {
            table.text(series.name.toStdString()).text(series.labels.value(point).toStdString());
            writePosition(table, figure.x, series.x[point]);
            writePosition(table, figure.y, series.y[point]);
            table.number(series.low.empty() ? qQNaN() : series.low[point]);
            table.number(series.high.empty() ? qQNaN() : series.high[point]);
            table.endRow();
        }
    }
    return table.contents();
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
