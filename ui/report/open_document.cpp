#include "ui/report/open_document.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextDocumentWriter>
#include <QTextTable>

#include <cmath>
#include <vector>

namespace cohortex {
namespace {

/// Of a letter page with an inch on either side, at 96 pixels an inch.
constexpr double kNarrowestTextColumn = 620;
constexpr double kPointsInPixel = 0.75;

/// Qt's writer knows no heading levels, and sizes of text only in points.
QTextCharFormat forWordProcessors(QTextCharFormat format, int headingLevel, double pictureScale) {
    if (format.isImageFormat()) {
        QTextImageFormat picture = format.toImageFormat();
        picture.setWidth(picture.width() * pictureScale);
        picture.setHeight(picture.height() * pictureScale);
        return picture;
    }
    const int pixels = headingLevel > 0 ? 26 - 4 * headingLevel : format.intProperty(QTextFormat::FontPixelSize);
    // The writer takes a cell's alignment at the top for a superscript.
    format.clearProperty(QTextFormat::TextVerticalAlignment);
    format.clearProperty(QTextFormat::FontPixelSize);
    format.clearProperty(QTextFormat::FontSizeAdjustment);
    format.setFontPointSize(kPointsInPixel * (pixels > 0 ? pixels : 12));
    return format;
}

/// A word processor would make all columns equal, so each is given the width that it has on the printed page.
void fixColumnWidths(QTextDocument& document, int width) {
    // Its type and padding differ a little, so narrow columns need room to spare.
    constexpr double kEvenShare = 0.3;
    document.setTextWidth(width);
    std::vector<std::pair<QTextTable*, QList<QTextLength>>> tables;
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) {
            continue;
        }
        const auto leftOf = [&](int column) {
            return document.documentLayout()
                ->blockBoundingRect(table->cellAt(0, column).firstCursorPosition().block())
                .left();
        };
        QList<QTextLength>& widths = tables.emplace_back(table, QList<QTextLength>()).second;
        for (int column = 0; column < table->columns(); ++column) {
            const double right = column + 1 < table->columns() ? leftOf(column + 1) : leftOf(0) + width;
            const double share = std::lerp((right - leftOf(column)) / width, 1.0 / table->columns(), kEvenShare);
            widths.append(QTextLength(QTextLength::FixedLength, share * kPointsInPixel * kNarrowestTextColumn));
        }
    }
    for (const auto& [table, widths] : tables) {
        QTextTableFormat format = table->format();
        format.setColumnWidthConstraints(widths);
        table->setFormat(format);
    }
}

}  // namespace

QByteArray openDocumentText(QTextDocument& document, int width) {
    fixColumnWidths(document, width);
    struct Stretch {
        int position;
        int length;
        QTextCharFormat format;
    };
    std::vector<Stretch> stretches;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextFragment fragment = part.fragment();
            stretches.push_back({fragment.position(), fragment.length(),
                                 forWordProcessors(fragment.charFormat(), block.blockFormat().headingLevel(),
                                                   kNarrowestTextColumn / width)});
        }
    }
    QTextCursor cursor(&document);
    for (const auto& [position, length, format] : stretches) {
        cursor.setPosition(position);
        cursor.setPosition(position + length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(format);
    }
    QBuffer buffer;
    QTextDocumentWriter(&buffer, "odf").write(&document);
    return buffer.data();
}

}  // namespace cohortex
