#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/qt_text.h"
#include "ui/widgets/tick_button.h"

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QTableWidget>
#include <QTemporaryDir>

namespace cohortex::test {

class FindingsPageTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<MemoryStore> openFindings(Journey& journey, const DemoOptions& options) {
        journey.openSmallCohort(options);
        auto store = std::make_shared<MemoryStore>();
        journey.workspace.setResultStore(store);
        journey.workspace.setFindingsRequest({.permutations = 199});

        journey.goTo("findings");
        journey.settle();
        return store;
    }

private slots:
    void theViewsAreLinkedAndShowThePeople() {
        Journey journey;
        journey.goTo("findings");
        QVERIFY(journey.shows("noCohort"));
        openFindings(journey, {});
        QVERIFY(journey.text("survivalAnswer").endsWith(" of 5995") &&
                journey.text("sizeAnswer").startsWith("Cohen's d 0."));
        QVERIFY(!journey.shows("findingsSentence"));
        journey.click("findingsWords");
        QVERIFY(journey.shows("findingsSentence"));
        QVERIFY(journey.text("findingsSentence").contains(journey.text("survivalAnswer") + " connections"));
        QVERIFY(journey.text("findingsSentence").contains("differ between patient and control"));

        journey.clickItem("findingsTable", 1);
        journey.settle();
        const QString connection = journey.row("findingsTable", 1).front();
        QVERIFY(journey.text("findingsPicked").startsWith(connection));
        QCOMPARE(journey.figure("findingsPeople").series.front().y.size(), 80);
        QCOMPARE(journey.figure("findingsSites").x.hoverNames, QStringList({"Site A", "Site B", "All sites"}));
        journey.clickTab("findingsPictures", "Ring");
        journey.settle();
        const Scene& ring = journey.find<SceneView>("findingsRing").scene();
        QCOMPARE(ring.nodes[ring.links[0].from].name + " – " + ring.nodes[ring.links[0].to].name, connection);

        const int planted = demoPlantedRegions().front();
        const QString name = ring.nodes[planted].name;
        journey.workspace.selectRegion(planted);
        journey.settle();
        QCOMPARE(journey.find<QTableWidget>("findingsTable").rowCount(), 109);
        QVERIFY(!ring.links.empty() && std::ranges::all_of(ring.links, [=](const SceneLink& link) {
            return link.from == planted || link.to == planted;
        }));
        QVERIFY(journey.text("findingsPicked").startsWith(name + ':'));
        journey.clickTab("findingsPictures", "Regions");
        journey.settle();
        QVERIFY(journey.find<SceneView>("findingsCortex").scene().title.startsWith(name + ": every connection"));
        journey.choose("findingsSeedMap", "Seed map of patient");
        journey.settle();
        QCOMPARE(journey.find<SceneView>("findingsCortex").scene().title, name + ": mean connectivity in patient");
        journey.click("findingsScope");

        journey.clickTab("findingsPictures", "Networks");
        journey.settle();
        journey.clickPlot("findingsNetworks", 0, 1);
        journey.settle();
        QVERIFY(journey.text("findingsPicked").startsWith("Visual – Somatomotor"));
        journey.clickTab("findingsPictures", "Matrix");
        journey.settle();
        journey.clickPlot("findingsMatrix", 70, 90);
        journey.settle();
        const auto& table = journey.find<QTableWidget>("findingsTable");
        QVERIFY(table.currentRow() >= 0 && !journey.shows("findingsScope"));
        QVERIFY(journey.text("findingsPicked").startsWith(journey.row("findingsTable", table.currentRow()).front()));

        journey.type("findingsSearch", "left thalamus right putamen");
        journey.settle();
        QCOMPARE(table.rowCount(), 2);
    }

    void theThresholdNeedsNoNewPermutations() {
        Journey journey;
        const auto store = openFindings(journey, {.subjects = 80, .regions = 30});
        journey.choose("findingsLevel", "NBS subnetworks");
        journey.settle();
        const int before = journey.row("findingsTable", 0)[1].toInt();
        journey.type("findingsThresholdBox", "2.2");
        journey.settle();
        QVERIFY(journey.row("findingsTable", 0)[1].toInt() > before);
        QCOMPARE(store->analyses().size(), 1);
        journey.clickItem("findingsTable", 0);
        journey.settle();
        QCOMPARE(journey.find<SceneView>("findingsRing").scene().links.size(),
                 journey.row("findingsTable", 0)[1].toInt());
    }

    void anotherTestKeepsTheTickedCovariates() {
        Journey journey;
        openFindings(journey, {.subjects = 60, .regions = 16});
        journey.workspace.setFindingsRequest({.adjust = Texts{"age", "memory"}});
        journey.settle();
        journey.choose("findingsEffect", "age");
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("adjusted for memory and group;"));
        journey.choose("findingsEffect", "group");
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("adjusted for memory and age;"));
    }

    void anExportedPlotNamesItsTestAndHoldsOnlyPeople() {
        Journey journey;
        openFindings(journey, {.subjects = 60, .regions = 16});
        const QStringList rows = qText(figureCsv(journey.figure("findingsPeople"))).trimmed().split('\n');
        QCOMPARE(rows.size(), 61);
        QVERIFY(rows.back().contains(journey.row("findingsTable", 0)[0] + ": t("));
    }

    void aScoreIsTestedAndExportedAsTheCommandWritesIt() {
        Journey journey;
        openFindings(journey, {.subjects = 60, .regions = 16});
        journey.choose("findingsEffect", "memory");
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("adjusted for group, age, sex, site and motion"));
        QCOMPARE(journey.figure("findingsPeople").x.label, "memory, adjusted");

        QMenu& ticks = journey.openMenu("findingsAdjust");
        journey.tickItem("findingsAdjustList", 0);
        ticks.close();
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("adjusted for age, sex, site and motion"));

        journey.choose("findingsLevel", "Graph measures: whole brain");
        journey.settle();
        QCOMPARE(journey.find<QTableWidget>("findingsTable").rowCount(), 8);
        journey.clickItem("findingsTable", 0);
        journey.settle();
        QCOMPARE(journey.figure("findingsDensities").series.front().y.size(), 5);

        const QTemporaryDir folder;
        journey.find<QAction>("findingsCopyCommand").trigger();
        VERIFY_DONE(runCohortex(QGuiApplication::clipboard()->text().split(' ').mid(1), folder.path()));
        for (const QString stem : {"connections", "graph_values"}) {
            journey.find<QAction>("findingsExport_" + stem).trigger();
            journey.chooseFile(folder.filePath(stem + ".csv"));
            QCOMPARE(readFile(utf8Path(folder.filePath(stem + ".csv").toStdString())),
                     readFile(utf8Path(folder.filePath("findings/" + stem + ".csv").toStdString())));
        }
    }

    void anOpenListOfCovariatesFollowsFindingsThatArrive() {
        Journey journey;
        openFindings(journey, {.subjects = 40, .regions = 16});
        QMenu& ticks = journey.openMenu("findingsAdjust");
        journey.workspace.setFindingsRequest({.effect = "memory", .permutations = 199});
        journey.settle();
        QVERIFY(ticks.isVisible());
        QCOMPARE(journey.find<TickButton>("findingsAdjust").ticked(), (Texts{"group", "age", "sex", "site", "motion"}));
        ticks.close();
        QVERIFY(!journey.workspace.work().findings.adjust);
    }

    void findingsThatArriveLeaveWhatIsBeingTyped() {
        Journey journey;
        openFindings(journey, {.subjects = 40, .regions = 16});
        journey.workspace.setFindingsRequest({.permutations = 299});
        journey.find<QComboBox>("findingsEffect").setEditText("mem");
        journey.settle();
        QCOMPARE(journey.text("findingsEffect"), "mem");
        QCOMPARE(journey.text("findingsPermutations"), "299");
    }

    void aPlannedQuestionIsAskedAndEveryTestIsKept() {
        Journey journey;
        const auto store = openFindings(journey, {.subjects = 80, .regions = 30});
        journey.choose("findingsCorrection", "False discovery rate");
        journey.settle();
        QVERIFY(journey.text("findingsSentence").contains("At a false discovery rate"));
        QCOMPARE(store->analyses().size(), 1);
        QMenu& tried = journey.openMenu("findingsTried");
        journey.find<QAction>("findingsKeep").trigger();
        tried.close();

        QMenu& ticks = journey.openMenu("findingsFocus");
        journey.tickItem("findingsFocusList", 0);
        ticks.close();
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("from Visual to any region"));
        journey.choose("findingsModerator", "sex");
        journey.settle();
        QVERIFY(journey.text("findingsSentence").contains("interaction of group and sex"));
        QCOMPARE(journey.workspace.work().triedFindings.size(), 3);
        QCOMPARE(journey.workspace.work().reportedFindings().size(), 2);

        const QTemporaryDir folder;
        journey.find<QAction>("findingsExport_people").trigger();
        journey.chooseFile(folder.filePath("people.csv"));
        QCOMPARE(std::ranges::count(readFile(utf8Path(folder.filePath("people.csv").toStdString())), '\n'), 81);
        journey.find<QAction>("findingsExport_matrices").trigger();
        journey.chooseFile(folder.filePath("adjusted"));
        journey.settle();
        QCOMPARE(QDir(folder.filePath("adjusted")).entryList({"*.csv"}).size(), 80);
    }

    void twoOfSeveralGroupsAreCompared() {
        Journey journey;
        Cohort cohort = demoCohort({.subjects = 60, .regions = 16});
        cohort.columns.emplace_back("arm");
        for (int index = 0; Subject & subject : cohort.subjects) {
            subject.attributes.emplace_back(1, "abc"[index++ % 3]);
        }
        journey.workspace.open(std::make_shared<const Cohort>(cohort));
        journey.workspace.setFindingsRequest({.effect = "arm", .permutations = 199});
        journey.goTo("findings");
        journey.settle();
        QVERIFY(journey.text("findingsSentence").contains("among the 3 classes"));
        for (int row = 0; const QString side : {"findingsContrast", "findingsContrastWith"}) {
            QMenu& ticks = journey.openMenu(side);
            journey.tickItem(side + "List", row++);
            ticks.close();
        }
        journey.settle();
        QVERIFY(journey.text("findingsSentence").contains("between arm a and arm b"));
        QVERIFY(journey.text("findingsModel").contains("all 3 pairs of groups. 20 scans were left out"));
    }

    void oneClickAdjustsForWhatACautionNames() {
        Journey journey;
        openFindings(journey, {.subjects = 80, .regions = 16});
        const QString name = journey.text("findingsRemedy1").section(' ', 2);
        journey.click("findingsRemedy1");
        journey.settle();
        QVERIFY(journey.text("findingsModel").contains("motion and " + name));
    }

    void anImpossibleTestSaysWhyAndOffersTheWayBack() {
        Journey journey;
        openFindings(journey, {.subjects = 40, .regions = 16});
        journey.workspace.setFindingsRequest({.effect = "gone"});
        journey.settle();
        QVERIFY(!journey.shows("survivalTile"));
        journey.click("findingsReset");
        journey.settle();
        QVERIFY(journey.shows("survivalTile"));
    }
};

COHORTEX_TEST(FindingsPageTest)

}  // namespace cohortex::test

#include "findings_page_test.moc"
