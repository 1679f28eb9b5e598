// Follows the manual's guide on the demo in the real window, and saves its pictures in the folder that is named.
#include "engine/core/platform.h"
#include "engine/io/csv_writer.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/figure_export.h"
#include "ui/widgets/saving.h"

#include <QApplication>
#include <QDir>
#include <QStatusBar>
#include <QTemporaryDir>
#include <QTest>

namespace cohortex::test {
namespace {

/// The demo as a lab would have it: a folder of matrices and a table.
void writeDemoFiles(const std::filesystem::path& folder) {
    const Cohort demo = demoCohort();
    std::filesystem::create_directories(folder / "matrices");
    Table table{.columns = {{"id"}, {"diagnosis"}, {"site"}}};
    for (const Subject& subject : demo.subjects) {
        CsvStream matrix(
            {.columns = convertAll(demo.atlas->regions, [](const Region& one) { return TableColumn{one.name}; })});
        for (const auto row : subject.connectivity().rowwise()) {
            matrix.add(
                convertAll(indicesBelow(row.size()), [&](int column) { return TableCell(double{row[column]}); }));
        }
        writeFile(folder / "matrices" / utf8Path(subject.id + ".csv"), std::move(matrix).finish());
        table.rows.push_back({subject.id, demo.groups[subject.group], subject.site()});
    }
    writeFile(folder / "subjects.csv", csvText(table));
}

void takeScreenshots(const std::filesystem::path& images, const QString& demoFolder) {
    Journey journey;
    const auto save = [&](const std::string& name) {
        journey.settle();
        journey.window.statusBar()->clearMessage();
        QTest::qWait(300);  // Plots redraw a moment after their figure has changed.
        QWidget* dialog = QApplication::activeModalWidget();
        writeFile(images / utf8Path(name + ".png"), pngBytes((dialog ? dialog : &journey.window)->grab().toImage()));
    };
    save("start");

    journey.click("openDemo");
    journey.settle();
    save("train");
    journey.click("seeResults");
    save("results");
    journey.goTo("cohort");
    save("cohort");
    journey.click("goToFindings");
    save("findings");
    journey.click("doesItHold");
    save("robustness");
    journey.goTo("communities");
    save("communities");
    journey.settle();
    auto& brain = journey.find<SceneView>("brainA");
    QTest::mouseClick(&brain, Qt::LeftButton, {}, brain.rect().center() + QPoint(70, -60));
    save("connections");
    journey.click("leaveSeed");
    journey.clickTab("communityTabs", "Gallery");
    journey.click("galleryReversed");
    save("gallery");
    journey.goTo("sweep");
    journey.click("sweepOrderPreset");
    save("sweep");
    journey.goTo("person");
    journey.click("trainModel");
    save("person");
    journey.click("previewReport");
    save("report");
    QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Escape);

    journey.goTo("start");
    journey.click("openTrial");
    journey.settle();
    journey.click("askArms");
    journey.settle();
    save("trial");
    journey.click("visitChoice");
    save("visits");

    writeDemoFiles(utf8Path(demoFolder.toStdString()));
    emit journey.workspace.openRequested(demoFolder);
    save("import");
}

}  // namespace
}  // namespace cohortex::test

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toUtf8());
    }
    const QApplication application(argc, argv);
    try {
        cohortex::test::takeScreenshots(cohortex::utf8Path(QApplication::arguments().value(1, ".").toStdString()),
                                        home.filePath("simulated demo"));
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
}
