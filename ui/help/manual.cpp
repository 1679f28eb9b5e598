#include "ui/help/manual.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <algorithm>

namespace cohortex {
namespace {

ManualPage readManualPage(const QString& name) {
    const QUrl url = manualUrl(name);
    QFile file(manualFile(url));
    file.open(QIODevice::ReadOnly);
    const QString text = QString::fromUtf8(file.readAll());
    static const QRegularExpression kTitle("^# +(.+)$", QRegularExpression::MultilineOption);
    return {url, kTitle.match(text).captured(1).remove('`'), text};
}

std::vector<ManualPage> readManual() {
    const ManualPage readme = readManualPage("README.md");
    QStringList names = QDir(manualFile(manualUrl("docs"))).entryList({"*.md"});
    std::ranges::stable_sort(names, {}, [&](const QString& name) {
        return std::pair(name != "guide.md", static_cast<std::size_t>(readme.text.lastIndexOf("docs/" + name)));
    });
    std::vector<ManualPage> pages;
    pages.reserve(names.size() + 1);
    for (const QString& name : std::as_const(names)) {
        pages.push_back(readManualPage("docs/" + name));
    }
    pages.push_back(readme);
    return pages;
}

}  // namespace

const std::vector<ManualPage>& manualPages() {
    static const std::vector<ManualPage> pages = readManual();
    return pages;
}

QUrl manualUrl(const QString& page) {
    return {"qrc:/manual/" + page};
}

QString manualFile(const QUrl& url) {
    return ':' + url.path();
}

void anchorHeadings(QTextDocument& document) {
    static const QRegularExpression kPunctuation("[^\\w\\- ]", QRegularExpression::UseUnicodePropertiesOption);
    QHash<QString, int> uses;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0) {
            const QString name = block.text().toLower().remove(kPunctuation).replace(' ', '-');
            const int earlier = uses[name]++;
            QTextCharFormat format;
            format.setAnchor(true);
            format.setAnchorNames({earlier == 0 ? name : QString("%1-%2").arg(name).arg(earlier)});
            QTextCursor cursor(block);
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(format);
        }
    }
}

}  // namespace cohortex
