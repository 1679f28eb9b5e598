#include "engine/cohort/recipe_options.h"
#include "engine/core/platform.h"
#include "engine/core/random.h"
#include "engine/import/import_cohort.h"
#include "engine/import/subjects/scan_list.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/abide_server.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"
#include "ui/shell/opener.h"

#include <QGuiApplication>
#include <QTableView>
#include <QTemporaryDir>
#include <QWindow>

namespace cohortex::test {
namespace {

/// Twelve 4 x 4 matrices and a table, in which one subject has no label.
void writeFolderToImport(const QTemporaryDir& folder, bool directed) {
    Random random(1);
    std::string table = "subject,diagnosis,handedness\n";
    for (int number = 1; number <= 12; ++number) {
        table += fmt::format("{},{},{}\n", number, number == 12 ? "n/a" : std::to_string(1 + number % 2),
                             number <= 6 ? "<b>left</b>" : "right");
        const double upper = 0.1 + 0.4 * random.uniform();
        writeFile(
            utf8Path(folder.filePath(QString("sub-%1.csv").arg(number, 2, 10, QChar('0'))).toStdString()),
            fmt::format("1,{},0.2,0.3\n{},1,0.1,0.2\n0.2,0.1,1,0.4\n0.3,0.2,0.4,1\n", upper, directed ? -0.5 : upper));
    }
    writeFile(utf8Path(folder.filePath("participants.csv").toStdString()), table);
}

QString cellOf(Journey& journey, const QString& table, int row, int column) {
    return journey.find<QTableView>(table).model()->index(row, column).data().toString();
}

void editScan(Journey& journey, int row, int column, const QString& text) {
    journey.clickItem("importMatches", row, column);
    auto& table = journey.find<QTableView>("importMatches");
    QTest::keyClick(&table, Qt::Key_F2);
    QWidget* editor = table.indexWidget(table.currentIndex());
    QTest::keyClicks(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
    QCoreApplication::processEvents();
    journey.settle();
}

}  // namespace

class ImportJourney : public QObject {
    Q_OBJECT

private slots:
    void aFolderIsReviewedNamedAndOpened() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        Journey journey;
        journey.click("openCohort");
        QVERIFY(!journey.find("importOpen").isEnabled() && !journey.shows("import-table"));
        journey.click("importFirstFolder");
        journey.chooseFile(folder.path());

        QCOMPARE(journey.text("import-table"), "participants.csv");
        QCOMPARE(journey.text("import-id"), "subject");
        QCOMPARE(journey.text("import-label"), "diagnosis");
        QVERIFY(journey.text("importStatus").contains("11 scans of 4 regions"));
        QCOMPARE(journey.figure("importMatrix").heatMap->values(2, 3), 0.4F);
        QCOMPARE(cellOf(journey, "importMatches", 0, ScanTable::Person), "1");
        QVERIFY(cellOf(journey, "importExcluded", 0, 1).contains("no label"));

        journey.type("importGroupName0", "autism");
        journey.settle();
        journey.type("importGroupName1", "control");
        journey.settle();
        journey.choose("import-positive", "autism");
        journey.settle();
        QVERIFY(!journey.workspace.cohort());
        journey.click("importOpen");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QCOMPARE(cohort.groups[cohort.positiveGroup], std::string("autism"));
        QCOMPARE(cohort.groupSizes()[cohort.positiveGroup], 5);
        QCOMPARE(journey.window.currentPage(), "cohort");
    }

    void aDoubtIsAskedAboutAndAMistakeIsNamed() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, true);
        Journey journey;
        emit journey.workspace.openRequested(folder.path());
        journey.settle();
        QVERIFY(journey.text("importQuestion").contains("symmetric"));
        QVERIFY(!journey.find("importAnswer").isEnabled() && !journey.find("importOpen").isEnabled());
        journey.clickItem("importAnswers", 0);
        journey.settle();
        QVERIFY(journey.text("importPreview").contains("11 scans of 4 regions") &&
                !journey.find("importOpen").isEnabled());
        QVERIFY(journey.figure("importMatrix").heatMap->values(0, 1) <= 0);
        journey.clickItem("importAnswers", 1);
        journey.settle();
        QVERIFY(journey.figure("importMatrix").heatMap->values(0, 1) > 0);
        QCOMPARE(journey.row("importAnswers", 1), QStringList{"The upper triangle"});
        journey.click("importAnswer");
        journey.settle();
        QVERIFY(!journey.shows("importQuestion") && journey.find("importOpen").isEnabled());

        journey.click("importSubjectsFold");
        journey.type("import-where", "handednes=right");
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("'handedness'") && !journey.find("importOpen").isEnabled());
        journey.type("import-where", "");
        journey.choose("import-label", "handedness");
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("6 in group <b>left</b>"));
        journey.click("importCancel");
        QVERIFY(!journey.workspace.cohort());
    }

    void cellsOfTheScanListAreEdited() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        QVERIFY(QFile::rename(folder.filePath("sub-11.csv"), folder.filePath("sub-77.csv")));
        Journey journey;
        emit journey.workspace.openRequested(folder.path());
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("10 scans"));
        journey.clickTab("importReview", "Who is who (11 of 12)");
        editScan(journey, 11, ScanTable::Person, "11");
        QVERIFY2(journey.text("importStatus").contains("5 in group 1, 6 in group 2"),
                 qPrintable(journey.text("importStatus")));
        journey.click("importUndoEdits");
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("10 scans") && !journey.shows("importUndoEdits"));
        editScan(journey, 10, ScanTable::OwnColumnCount, "2");
        editScan(journey, 0, ScanTable::Person, "2");
        editScan(journey, 0, ScanTable::OwnColumnCount, "1");
        QCOMPARE(journey.text("importCounts"), "10 people");
        journey.click("importOpen");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QCOMPARE(cohort.groupSizes(), std::vector({6, 5}));
        QCOMPARE(importCohort(cohort.recipe, {}).groupSizes(), cohort.groupSizes());
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 13);
    }

    void anErrorLeadsToItsControl() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        writeFile(utf8Path(folder.filePath("participants.csv").toStdString()), "subject,diagnosis\nann,1\nbob,2\n");
        Journey journey;
        emit journey.workspace.openRequested(folder.path());
        journey.settle();
        journey.click("importMend");
        QCOMPARE(journey.find("importAssistant").focusWidget(), &journey.find("import-id"));
        journey.clickTab("importReview", "Who is who (12 of 12)");
        editScan(journey, 0, ScanTable::Person, "ann");
        editScan(journey, 1, ScanTable::Person, "bob");
        QVERIFY2(journey.text("importStatus").contains("2 scans"), qPrintable(journey.text("importStatus")));
    }

    void aFolderWithoutScansLeadsToAnother() {
        const QTemporaryDir empty;
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        Journey journey;
        emit journey.workspace.openRequested(empty.path());
        journey.settle();
        journey.click("importMend");
        journey.chooseFile(folder.path());
        QVERIFY(journey.text("importStatus").contains("11 scans"));
    }

    void aListOfAgesIsJoinedAndTheGroupsKeepTheirNames() {
        const QTemporaryDir folder;
        const QTemporaryDir elsewhere;
        writeFolderToImport(folder, false);
        writeFile(utf8Path(elsewhere.filePath("ages.txt").toStdString()),
                  "31\n32\n33\n34\n35\n36\n37\n38\n39\n40\n41\n42\n");
        Journey journey;
        emit journey.workspace.openRequested(folder.path());
        journey.settle();
        journey.type("importGroupName0", "autism");
        journey.settle();
        journey.click("importJoinTable");
        journey.chooseFile(elsewhere.filePath("ages.txt"));
        journey.settle();
        QVERIFY2(journey.text("importStatus").contains("5 in group autism"), qPrintable(journey.text("importStatus")));
        journey.click("importOpen");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->subjects[2].observation.number(kAge), 33);
    }

    void aNamedAtlasIsOfferedAndCopiesInTwoGroupsAreNoGoodNews() {
        const QTemporaryDir folder;
        const auto writeScan = [&](const char* name, int seed) {
            Random random(seed);
            std::string text;
            for (int cell = 1; cell <= 30 * 116; ++cell) {
                text += fmt::format("{:.3f}{}", random.normal(), cell % 116 == 0 ? '\n' : ',');
            }
            writeFile(utf8Path(folder.filePath(name).toStdString() + "_timeseries_aal.csv"), text);
        };
        for (int seed = 0; const char* name : {"s1", "s2", "s3", "s4", "s5", "s6"}) {
            writeScan(name, ++seed);
        }
        writeFile(utf8Path(folder.filePath("participants.csv").toStdString()),
                  "id,group\ns1,A\ns2,A\ns3,A\ns4,B\ns5,B\ns6,B\n");
        Journey journey;
        journey.window.opener().openCohort(
            {.source = {.path = utf8Path(folder.path().toStdString()), .orientation = Orientation::RegionsInColumns}});
        journey.settle();
        QCOMPARE(journey.find("importStatus").property("kind"), "good");
        writeScan("s6", 1);
        journey.click("importUseAtlas");
        journey.settle();
        QCOMPARE(journey.text("import-atlas"), "aal-116");
        QVERIFY(!journey.shows("importUseAtlas"));
        QCOMPARE(journey.find("importStatus").property("kind"), "warning");
        QVERIFY2(journey.text("importStatus").contains("duplicates differ"), qPrintable(journey.text("importStatus")));
    }

    void aColumnIsGivenARole() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        Journey journey;
        emit journey.workspace.openRequested(folder.path());
        journey.settle();
        journey.clickTab("importReview", "Columns");
        QCOMPARE(journey.text("importColumn-diagnosis"), "Group or score");
        journey.choose("importColumn-handedness", "Site");
        journey.settle();
        QCOMPARE(journey.text("import-site"), "handedness");
        journey.choose("importColumn-handedness", "Covariate");
        journey.settle();
        journey.click("importOpen");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->recipe.target.covariates, Texts{"handedness"});
        QCOMPARE(journey.workspace.cohort()->siteColumn, "");
    }

    void visitsAndMeasuresArePointedAt() {
        SKIP_WITHOUT_REAL_DATA();
        Journey journey;
        journey.window.opener().openCohort({.source = {.path = realData("tumour_visits")}});
        journey.settle();
        QVERIFY(journey.shows("importPointer") && journey.text("importQuestion").contains("Nothing explains"));
        journey.choose("importField2", "Visit");
        journey.settle();
        journey.choose("importField3", "Measure");
        journey.settle();
        QCOMPARE(journey.text("importCounts"), "36 people, 27 with both visits, 2 measures");
        journey.clickItem("importAnswers", 1);
        journey.click("importAnswer");
        journey.settle();
        QVERIFY2(journey.text("importStatus").contains("63 scans of 68 regions"),
                 qPrintable(journey.text("importStatus")));
    }

    void sixMeasuresInOneFileOpenInThreeAnswers() {
        SKIP_WITHOUT_REAL_DATA();
        Journey journey;
        journey.window.opener().openCohort({.source = {.path = realData("eeg_fmri_epilepsy")}});
        for (const int answer : {6, 0, 0}) {
            journey.settle();
            journey.clickItem("importAnswers", answer);
            journey.click("importAnswer");
        }
        journey.settle();
        QVERIFY2(journey.text("importStatus").contains("69 scans of 68 regions in the first of 6"),
                 qPrintable(journey.text("importStatus")));

        // A real press takes the focus, which ends the typing and reads the files again.
        QWidget& name = journey.find("importGroupName0");
        QWidget& open = journey.find("importOpen");
        QWindow* dialog = open.window()->windowHandle();
        open.window()->activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(QGuiApplication::focusWindow() == dialog, 60000);
        name.setFocus();
        QTest::keyClicks(&name, "healthy");
        QTest::mouseClick(dialog, Qt::LeftButton, {}, open.mapTo(open.window(), open.rect().center()));
        QTRY_VERIFY_WITH_TIMEOUT(journey.workspace.cohort() != nullptr, 60000);
        QVERIFY(contains(journey.workspace.cohort()->groups, "healthy"));
    }

    void aRetestStudyOpensWithoutGroups() {
        SKIP_WITHOUT_REAL_DATA();
        Journey journey;
        journey.window.opener().openCohort({.source = {.path = realData("kki_retest")}});
        journey.settle();
        journey.clickItem("importAnswers", 0);
        journey.click("importAnswer");
        journey.settle();
        QCOMPARE(journey.text("importCounts"), "21 people, 21 with both visits");
        QVERIFY2(journey.text("importStatus").contains("42 in group"), qPrintable(journey.text("importStatus")));
    }

    void aWordInSomeNamesIsExplainedAndTheListIsSaved() {
        SKIP_WITHOUT_REAL_DATA();
        const QTemporaryDir folder;
        Journey journey;
        journey.window.opener().openCohort({.source = {.path = realData("stroke")}});
        journey.settle();
        QVERIFY(journey.text("importQuestion").contains("'fl'"));
        journey.clickItem("importAnswers", 2);
        journey.click("importAnswer");
        journey.settle();
        QVERIFY2(journey.text("importStatus").contains("17 in group controls, 44 in group patients"),
                 qPrintable(journey.text("importStatus")));
        journey.click("importSaveList");
        journey.chooseFile(folder.filePath("scans.csv"));
        journey.settle();
        journey.click("importChooseList");
        journey.chooseFile(folder.filePath("scans.csv"));
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("61 scans of 116 regions"));
        QCOMPARE(journey.text("importCounts"), "61 people");
    }

    void everyOptionHasAField() {
        Journey journey;
        journey.click("openCohort");
        for (const RecipeOption& option : recipeOptions()) {
            // The demo has a button of its own, a project opens whole, and groups and visits are chosen elsewhere.
            if (!option.name.starts_with("demo") && option.name != "as-imported" &&
                !option.name.starts_with("kmeans") &&
                !contains(Texts{"group-name", "visit", "change", "randomised"}, option.name)) {
                QVERIFY2(journey.window.findChild<QWidget*>("import-" + QString::fromStdString(option.name)),
                         option.name.c_str());
            }
        }
    }

    void readingCanBeStoppedAndStartedAgain() {
        const QTemporaryDir folder;
        writeFolderToImport(folder, false);
        Journey journey;
        journey.window.opener().openCohort({.source = {.path = utf8Path(folder.path().toStdString())}});
        // With no events handled in between, the work cannot have been delivered yet.
        QTest::mouseClick(&journey.find("importStop"), Qt::LeftButton);
        journey.settle();
        QCOMPARE(journey.text("importStatus"), "Stopped.");
        journey.click("importAgain");
        journey.settle();
        QVERIFY(journey.find("importOpen").isEnabled());
    }

    void abideIsDownloadedResumedAndOpened() {
        AbideServer server;
        server.fail("NYU_5_rois_ho.1D", {AbideServer::Fault::SignInPage});
        const QTemporaryDir folder;
        Journey journey;
        journey.click("downloadAbide");
        journey.type("downloadSource", server.address().c_str());
        QCOMPARE(journey.text("downloadSource").toStdString(), server.address());
        journey.type("downloadFolder", folder.path());
        QVERIFY(!journey.find("downloadStart").isEnabled());
        journey.click("downloadTerms");
        QVERIFY(server.takeRequests().isEmpty());
        journey.click("downloadStart");
        journey.settle();
        QVERIFY(journey.text("downloadStatus").contains("sign in"));

        journey.click("downloadStart");
        journey.settle();
        QVERIFY(journey.text("importStatus").contains("12 scans of 110 regions; 6 in group autism"));
        journey.click("importOpen");
        journey.settle();
        QVERIFY(journey.workspace.cohort()->atlas->hasPositions());
    }
};

COHORTEX_TEST(ImportJourney)

}  // namespace cohortex::test

#include "import_test.moc"
