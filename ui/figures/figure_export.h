#pragma once

#include "ui/figures/figure.h"

#include <QImage>
#include <string>

// Exports are dark on white whatever the window's theme. Drawing needs a QApplication, and its thread.
namespace cohortex {

/// `size` is in screen pixels, which fixes the size of the text; the image is `scale` times as large.
QImage figureImage(const Figure& figure, const QSize& size, double scale);

/// One page of vector graphics.
QByteArray figurePdf(const Figure& figure, const QSize& size);

/// A row for each point or cell. Any thread may call this.
std::string figureCsv(const Figure& figure);

std::string pngBytes(const QImage& image);

constexpr int kPrintDpi = 600;

/// One page that the picture fills, at the resolution of print.
std::string pdfOfImage(const QImage& image);

}  // namespace cohortex
