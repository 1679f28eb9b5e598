#include "ui/help/manual_view.h"

#include "ui/help/manual.h"
#include "ui/widgets/outside.h"
#include "ui/widgets/theme.h"

#include <QFile>
#include <QImageReader>
#include <QTextBlock>
#include <QTextTable>

namespace cohortex {
namespace {

constexpr int kManualMargin = 24;

struct TextPiece {
    QTextCursor selection;
    QTextCharFormat format;
};

/// The links or the pictures of a document; collected first, because changing a format rearranges its fragments.
std::vector<TextPiece> piecesWith(QTextDocument& document, QTextFormat::Property property) {
    std::vector<TextPiece> pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.hasProperty(property)) {
                QTextCursor cursor(block);
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
                pieces.push_back({cursor, range.format});
            }
        }
    }
    return pieces;
}

void dressBlock(const QTextBlock& block) {
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
        format.setTopMargin(block.position() == 0 ? 0 : 22);
        format.setBottomMargin(8);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(Theme::colours().window);
    }
    QTextCursor(block).setBlockFormat(format);
}

void dressTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(6);
    format.setBottomMargin(10);
    table.setFormat(format);
    for (int index = 0; index < table.rows() * table.columns(); ++index) {
        QTextTableCell cell = table.cellAt(index / table.columns(), index % table.columns());
        QTextTableCellFormat ruled = cell.format().toTableCellFormat();
        ruled.setBottomBorder(1);
        ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        ruled.setBottomBorderBrush(Theme::colours().border);
        cell.setFormat(ruled);
    }
}

}  // namespace

ManualView::ManualView() {
    setObjectName("manualView");
    setAccessibleName(tr("Manual page"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
    // Going back and forward loads a page without passing doSetSource().
    connect(this, &QTextBrowser::sourceChanged, this, &ManualView::dressPage);
    connect(&Theme::instance(), &Theme::changed, this, &ManualView::dressPage);
}

void ManualView::doSetSource(const QUrl& url, QTextDocument::ResourceType type) {
    QTextBrowser::doSetSource(url, type);
    // Only now does source() name the new page, against which its pictures are found.
    fitPictures();
    if (url.hasFragment()) {
        scrollToAnchor(url.fragment());
    }
}

void ManualView::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitPictures();
}

void ManualView::follow(const QUrl& link) {
    const QUrl url = source().resolved(link);
    if (url.scheme() != source().scheme()) {
        openOutside(*this, url);
    } else if (QFile::exists(manualFile(url))) {
        setSource(url, QTextDocument::MarkdownResource);
    }
}

void ManualView::dressPage() {
    QTextCursor change(document());
    change.beginEditBlock();
    document()->setDocumentMargin(kManualMargin);
    anchorHeadings(*document());
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        dressBlock(block);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            dressTable(*table);
        }
    }
    for (auto& [selection, format] : piecesWith(*document(), QTextFormat::AnchorHref)) {
        format.setForeground(Theme::colours().accent);
        selection.setCharFormat(format);
    }
    fitPictures();
    change.endEditBlock();
}

void ManualView::fitPictures() {
    for (auto& [selection, format] : piecesWith(*document(), QTextFormat::ImageName)) {
        QTextImageFormat picture = format.toImageFormat();
        const QUrl url = source().resolved(picture.name());
        QImageReader reader(manualFile(url));
        const int width = std::min(reader.size().width(), viewport()->width() - 2 * kManualMargin);
        if (width > 0 && width != qRound(picture.width())) {
            // The document would scale it without smoothing, which makes the text in a screenshot unreadable.
            const int pixels = qRound(width * devicePixelRatioF());
            document()->addResource(QTextDocument::ImageResource, url,
                                    reader.read().scaledToWidth(pixels, Qt::SmoothTransformation));
            picture.setName(url.toString());
            picture.setWidth(width);
            selection.setCharFormat(picture);
        }
    }
}

}  // namespace cohortex
