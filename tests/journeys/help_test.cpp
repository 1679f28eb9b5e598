#include "tests/journeys/journey.h"
#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/help/help_window.h"
#include "ui/help/manual.h"
#include "ui/shell/page_table.h"

#include <QAction>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace cohortex::test {
namespace {

/// Every value of a property of the text of a page.
QStringList valuesOnPage(const QString& markdown, QTextFormat::Property property) {
    QTextDocument document;
    document.setMarkdown(markdown);
    anchorHeadings(document);
    QStringList values;
    for (const QTextFormat& format : document.allFormats()) {
        values += format.property(property).toStringList();
    }
    values.removeAll("");
    return values;
}

}  // namespace

class HelpJourney : public QObject {
    Q_OBJECT

private slots:
    void everyLinkAndPictureIsThere() {
        const auto& pages = manualPages();
        int checked = 0;
        for (const ManualPage& page : pages) {
            QVERIFY2(!page.title.isEmpty(), qPrintable(page.url.path()));
            for (const QString& link :
                 valuesOnPage(page.text, QTextFormat::AnchorHref) + valuesOnPage(page.text, QTextFormat::ImageName)) {
                const QUrl url = page.url.resolved(link);
                const QString where = page.url.path() + " -> " + link;
                if (url.scheme() == page.url.scheme()) {
                    QFile file(manualFile(url));
                    QVERIFY2(file.open(QIODevice::ReadOnly), qPrintable(where));
                    QVERIFY2(!url.hasFragment() ||
                                 valuesOnPage(file.readAll(), QTextFormat::AnchorName).contains(url.fragment()),
                             qPrintable(where));
                    ++checked;
                }
            }
        }
        QVERIFY(checked > 5);
    }

    void everyPageHasItsPartOfTheGuide() {
        const ManualPage& guide = manualPages().front();
        const QStringList anchors = valuesOnPage(guide.text, QTextFormat::AnchorName);
        for (const PageEntry& page : pageTable()) {
            const QUrl url = manualUrl(page.help);
            QCOMPARE(url.path(), guide.url.path());
            QVERIFY2(!url.hasFragment() || anchors.contains(url.fragment()), qPrintable(page.help));
        }
    }

    void opensOnTheGuideAndFollowsLinks() {
        Journey journey;
        journey.find<QAction>("manualAction").trigger();
        auto& view = journey.find<QTextBrowser>("manualView");
        QVERIFY(QTest::qWaitForWindowExposed(view.window(), kPatienceMilliseconds));
        QCOMPARE(view.source().fileName(), "guide.md");
        const QUrl picture = manualUrl("docs/images/communities.png");
        const auto shown = view.document()->resource(QTextDocument::ImageResource, picture).value<QImage>();
        QVERIFY(shown.width() > 400 && shown.width() < view.width());
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);

        emit view.anchorClicked(QUrl("file-formats.md#result-folders"));
        QCOMPARE(journey.find<QListWidget>("helpIndex").currentItem()->text(), "File formats");
        QVERIFY(view.verticalScrollBar()->value() > 0);
        journey.click("helpBack");
        QCOMPARE(view.source().fileName(), "guide.md");
    }

    void searchFindsThePageAndThePlace() {
        Journey journey;
        HelpWindow::showPage(journey.window);
        journey.type("helpSearch", "application_id");
        const auto& view = journey.find<QTextBrowser>("manualView");
        QCOMPARE(view.source().fileName(), "file-formats.md");
        QCOMPARE(view.textCursor().selectedText(), "application_id");
        QVERIFY(journey.find<QListWidget>("helpIndex").isRowHidden(0));
    }
};

COHORTEX_TEST(HelpJourney)

}  // namespace cohortex::test

#include "help_test.moc"
