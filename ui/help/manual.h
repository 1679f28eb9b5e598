#pragma once

#include <QString>
#include <QUrl>
#include <vector>

class QTextDocument;

// The README and the pages of docs/, which are built into the program.
namespace cohortex {

struct ManualPage {
    QUrl url;
    QString title;
    QString text;  ///< Markdown.
};

/// The guide, then the pages in the order in which the README names them, and the README last.
const std::vector<ManualPage>& manualPages();

/// Such as "docs/importing.md#atlases".
QUrl manualUrl(const QString& page);

/// The embedded file that a link of the manual names.
QString manualFile(const QUrl& url);

/// Gives each heading the anchor that a repository's web view gives it. Qt's Markdown reader makes none.
void anchorHeadings(QTextDocument& document);

}  // namespace cohortex
