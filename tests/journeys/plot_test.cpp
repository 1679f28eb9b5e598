#include "tests/support/patience.h"
#include "tests/support/test_registry.h"
#include "ui/figures/figure_export.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QSignalSpy>
#include <QWheelEvent>

namespace cohortex::test {
namespace {

Figure twoBars() {
    return {.title = "Bars",
            .x = {.label = "Site", .categories = {"=cmd()", "B"}},
            .y = {.label = "AUC", .range = Range{0, 1}},
            .series = {{.name = "First",
                        .mark = Mark::Bars,
                        .x = {0, 1},
                        .y = {0.75, 0.25},
                        .low = {0.5, 0.125},
                        .high = {0.875, 0.5}}},
            .simulated = true};
}

Figure sixCells() {
    Matrix values(2, 3);
    values << -1, 0, 1, 1, NAN, -1;
    return {.x = {.label = "Column", .hoverNames = {"a", "b", "c"}},
            .y = {.label = "Row", .hoverNames = {"top", "bottom"}},
            .heatMap = HeatMap{.values = values, .label = "r", .centre = 0}};
}

void showFigure(Plot& plot, Figure figure) {
    plot.resize(500, 400);
    plot.setFigure(std::move(figure));
    plot.show();
    QVERIFY(QTest::qWaitForWindowExposed(&plot, kPatienceMilliseconds));
    QApplication::processEvents();
}

}  // namespace

class PlotTest : public QObject {
    Q_OBJECT

private slots:
    void drawsAndDescribesBars() {
        Plot plot("bars");
        showFigure(plot, twoBars());
        const QImage shown = plot.grab().toImage();
        QCOMPARE(shown.pixelColor(plot.pixelAt(0.2, 0.65)), seriesColour(0));
        QVERIFY(shown.pixelColor(plot.pixelAt(1.2, 0.65)) != seriesColour(0));
        QCOMPARE(plot.describe(plot.pixelAt(1, 0.1)), "First\nSite: B\nAUC: 0.25 (0.125 to 0.500)");
        QCOMPARE(plot.describe(plot.pixelAt(1, 0.9)), "");
    }

    void putsTheFirstRowOfAHeatMapOnTop() {
        Plot plot("cells");
        showFigure(plot, sixCells());
        QVERIFY(plot.pixelAt(0, 0).y() < plot.pixelAt(0, 1).y());
        const QImage shown = plot.grab().toImage();
        const QColor low = shown.pixelColor(plot.pixelAt(0, 0));
        const QColor high = shown.pixelColor(plot.pixelAt(0, 1));
        QVERIFY(low.blue() > low.red() && high.red() > high.blue());
        QCOMPARE(plot.describe(plot.pixelAt(2, 1)), "Row: bottom\nColumn: c\nr: -1");

        QSignalSpy clicks(&plot, &Plot::cellClicked);
        QTest::mouseClick(plot.childAt(plot.pixelAt(2, 1)), Qt::LeftButton, {}, plot.pixelAt(2, 1));
        QTRY_COMPARE_WITH_TIMEOUT(clicks.value(0), (QVariantList{1, 2}), kPatienceMilliseconds);
    }

    void zoomsByWheelAndResetsByDoubleClick() {
        Plot plot("bars");
        showFigure(plot, twoBars());
        const auto unit = [&] { return plot.pixelAt(1, 0).x() - plot.pixelAt(0, 0).x(); };
        const int whole = unit();
        const QPoint middle = plot.pixelAt(0.5, 0.5);
        QWheelEvent wheel(middle, middle, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(plot.childAt(middle), &wheel);
        plot.setFigure(twoBars());
        QVERIFY(unit() > 1.3 * whole);
        QTest::mouseDClick(plot.childAt(middle), Qt::LeftButton, {}, middle);
        QCOMPARE(unit(), whole);
    }

    void exportsOnWhiteWhateverTheTheme() {
        Theme::instance().setDark(true);
        const QImage image = figureImage(twoBars(), {400, 300}, 3);
        Theme::instance().setDark(false);
        QCOMPARE(image.size(), QSize(1200, 900));
        QCOMPARE(image.pixelColor(1, 1), QColor(Qt::white));
        QCOMPARE(image.pixelColor(330, 500), seriesColour(0));

        const QByteArray pdf = figurePdf(twoBars(), {400, 300});
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));
    }

    void exportsNumbersThatASpreadsheetCannotRun() {
        const QStringList lines = QString::fromStdString(figureCsv(twoBars())).split('\n');
        QCOMPARE(lines[0], "series,name,Site,AUC,low,high,data");
        QCOMPARE(lines[1], "First,,'=cmd(),0.75,0.5,0.875,simulated");
        QVERIFY(figureCsv(sixCells()).ends_with("bottom,a,1\nbottom,b,\nbottom,c,-1\n"));
    }
};

COHORTEX_TEST(PlotTest)

}  // namespace cohortex::test

#include "plot_test.moc"
