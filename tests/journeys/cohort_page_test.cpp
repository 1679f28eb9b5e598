#include "engine/analysis/statistics/verdict.h"
#include "engine/cohort/new_columns.h"
#include "engine/cohort/variables.h"
#include "engine/cohort/visits.h"
#include "engine/core/descriptives.h"
#include "engine/core/platform.h"
#include "engine/import/import_cohort.h"
#include "tests/app/lab_study.h"
#include "tests/engine/analysis/planted_subtypes.h"
#include "tests/journeys/dragging.h"
#include "tests/journeys/journey.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/figures/qt_text.h"
#include "ui/pages/cohort/subject_model.h"
#include "ui/pages/explore/map_view.h"
#include "ui/pages/explore/trait_chart.h"

#include <QComboBox>
#include <QHeaderView>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTableView>

namespace cohortex::test {

struct CohortJourney : Journey {
    CohortJourney() {
        openSmallCohort();
        goTo("cohort");
        settle();
    }

    MapView& map() { return dynamic_cast<MapView&>(find("peopleMap")); }
    int listed() { return find<QTableView>("subjectTable").model()->rowCount(); }

    void open(Cohort cohort) {
        workspace.open(std::make_shared<const Cohort>(std::move(cohort)));
        goTo("cohort");
        settle();
    }

    /// Of the analysed subjects.
    std::vector<int> subjectsWhere(const std::function<bool(int)>& holds) const {
        return indicesWhere(workspace.cohort()->size(), holds);
    }
};

/// Whether the command line gives the subjects and groups that the window analyses.
bool isRepeatable(const Cohort& cohort) {
    const Cohort again = importCohort(recipeOf(recipeArguments(cohort.recipe)), {});
    return again.groups == cohort.groups && again.positiveGroup == cohort.positiveGroup &&
           std::ranges::equal(again.subjects, cohort.subjects, [](const Subject& one, const Subject& other) {
               return one.id == other.id && one.group == other.group;
           });
}

class CohortPageTest : public QObject {
    Q_OBJECT

private slots:
    void ticksLeaveOutAndBringBack() {
        CohortJourney journey;
        journey.tickItem("subjectTable", 1);
        journey.tickItem("subjectTable", 3);
        journey.settle();
        QCOMPARE(journey.text("groupCounts"), "38 of 40 subjects are analysed: 20 in 'control', 18 in 'patient'");
        journey.clickTab("cohortTabs", "Notes");
        QVERIFY(journey.find<QPlainTextEdit>("cohortNotes").toPlainText().contains("sim-002, sim-004"));
        journey.clickTab("cohortTabs", "People");
        journey.tickItem("subjectTable", 1);
        journey.settle();
        QCOMPARE(journey.workspace.work().subset.selection.exclude, std::vector<std::string>{"sim-004"});
        journey.click("includeEveryone");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), 40);
    }

    void filtersBySiteAndAge() {
        CohortJourney journey;
        journey.click("addFilter");
        journey.tickItem("filterValues", 1);
        journey.click("applyFilter");
        journey.settle();
        QCOMPARE(journey.row("subjectTable", 0)[SubjectModel::kId], "sim-003");
        journey.clickTab("cohortTabs", "Sites");
        QCOMPARE(journey.row("countsTable", 1), (QStringList{"Site B", "10", "10", "20"}));

        journey.click("addFilter");
        journey.choose("filterColumn", "age");
        journey.type("filterFrom", "35");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QVERIFY(cohort.size() < 20);
        QVERIFY(std::ranges::all_of(cohort.subjects, [](const Subject& subject) {
            return subject.site() == "Site B" && subject.observation.number(kAge) >= 35;
        }));
        QVERIFY(isRepeatable(cohort));
        journey.click("removeFilter");
        journey.settle();
        QCOMPARE(journey.figure("counts").x.categories, (QStringList{"Site A", "Site B"}));
    }

    void showsAndChangesWhatAColumnMeans() {
        CohortJourney journey;
        journey.click("showColumns");
        journey.settle();
        QCOMPARE(journey.row("columnTable", 0), (QStringList{"group", "classes", "target", ""}));
        QCOMPARE(journey.text("kindOf memory"), "numbers");
        journey.choose("kindOf memory", "classes");
        journey.settle();
        QVERIFY(!findVariable(*journey.workspace.cohort(), "memory").isQuantity());
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
    }

    void aBrushIsFollowedEverywhereAndBecomesAFilter() {
        CohortJourney journey;
        const Cohort cohort = *journey.workspace.cohort();
        const std::vector<double> ages = findVariable(cohort, "age").values;
        const auto subjectAged = [&](double age) {
            return static_cast<int>(
                std::ranges::min_element(ages, {}, [&](double one) { return std::abs(one - age); }) - ages.begin());
        };
        QCOMPARE(journey.text("chartColumn1"), "age");
        auto& chart = dynamic_cast<TraitChart&>(journey.find("chart1"));
        const QImage before = journey.map().grab().toImage();
        dragThrough(chart, {chart.pixelOf(subjectAged(0)), chart.pixelOf(subjectAged(37))});
        const std::vector<int> young = journey.subjectsWhere([&](int subject) { return ages[subject] < 40; });
        QVERIFY(journey.text("pickSummary").startsWith(QStringLiteral("%1 of 40 people, age: ").arg(young.size())));
        QCOMPARE(journey.listed(), std::ssize(young));
        QVERIFY(journey.map().grab().toImage() != before);

        journey.clickTab("cohortTabs", "Table 1");
        journey.settle();
        QCOMPARE(journey.row("comparisonTable", 0)[2].toInt(),
                 std::ranges::count_if(young, [](int one) { return one % 2 == 1; }));
        journey.click("comparePick");
        journey.settle();
        QCOMPARE(journey.row("comparisonTable", 0)[2].toInt(), 40 - std::ssize(young));
        journey.clickTab("cohortTabs", "Matrix");
        journey.choose("matrixOrder", "In atlas order");
        journey.settle();
        float difference = 0;
        for (int subject = 0; subject < 40; ++subject) {
            const auto count = static_cast<float>(young.size());
            difference +=
                cohort.subjects[subject].connectivity()(0, 5) / (contains(young, subject) ? count : count - 40);
        }
        QVERIFY(std::abs(journey.figure("connectivity").heatMap->values(0, 5) - difference) < 1e-5);

        journey.click("keepPick");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), std::ssize(young));
        QCOMPARE(journey.workspace.work().subset.selection.where.at(0).column, "age");
        QVERIFY(isRepeatable(*journey.workspace.cohort()) && !journey.shows("pickSummary"));
    }

    void aLassoIsMarkedAsMadeFromTheScans() {
        CohortJourney journey;
        MapView& map = journey.map();
        QRect left(0, 0, map.width() / 2, map.height());
        while (!journey.subjectsWhere([&](int subject) { return map.pixelOf(subject).x() == left.right(); }).empty()) {
            left.setRight(left.right() + 1);
        }
        const auto inside =
            std::ssize(journey.subjectsWhere([&](int subject) { return map.pixelOf(subject).x() < left.right(); }));
        lasso(map, left);
        QCOMPARE(journey.listed(), inside);
        journey.click("comparePick");
        journey.settle();
        QCOMPARE(journey.row("comparisonTable", 0),
                 (QStringList{"People", QString::number(inside), QString::number(40 - inside)}));

        journey.click("pickToColumn");
        journey.settle();
        QCOMPARE(journey.text("mapColour"), "picked by scans");
        QCOMPARE(journey.find<QComboBox>("labelColumn").findText("picked by scans"), -1);
        dragThrough(map, {map.legendArea(1).center()});
        journey.click("keepPick");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), inside);
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
        journey.clickTab("cohortTabs", "Notes");
        QVERIFY(journey.find<QPlainTextEdit>("cohortNotes").toPlainText().contains("chooses people by their scans"));

        journey.click("showColumns");
        journey.click("remove picked by scans");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), 40);
        QCOMPARE(journey.workspace.cohort()->columns, journey.workspace.work().imported->columns);
    }

    void pointingShowsAPersonAndTheSwitchRemovesTheSite() {
        CohortJourney journey;
        Cohort cohort = demoCohort({.subjects = 60, .regions = 16});
        cohort.subjects[7].observation.covariates.set(kMotion, 0.9);
        cohort.correlations = false;
        journey.open(cohort);
        MapView& map = journey.map();
        sendMouse(map, QEvent::MouseMove, map.pixelOf(7), Qt::NoButton);
        QCOMPARE(journey.text("pointedName"), "sim-008");
        QVERIFY(journey.text("pointedFlags").contains("high motion"));
        QVERIFY(journey.text("pointedNeighbours").count("sim-") == 4 &&
                !journey.text("pointedNeighbours").contains("sim-008"));
        dragThrough(map, {map.pixelOf(7)});
        QCOMPARE(journey.workspace.selectedSubject(), "sim-008");

        QVERIFY(journey.text("mapSubheading").startsWith("Site explains"));
        journey.click("removeCovariates");
        journey.clickTab("cohortTabs", "Axes");
        journey.settle();
        QVERIFY(journey.text("mapHeadline").startsWith("Beyond the covariates") &&
                !journey.text("mapSubheading").contains("Site"));
        QVERIFY(journey.workspace.work().exploration->adjusted);
        journey.clickItem("axesTable", 1);
        QCOMPARE(journey.find<SceneView>("axisBrain").scene().title, "Where axis 2 lies");
    }

    void joinsVisitsAndCountsEachPersonOnce() {
        CohortJourney journey;
        journey.open(demoCohort({.subjects = 40, .regions = 16, .trial = true}));
        const Cohort& cohort = *journey.workspace.cohort();
        const int people = distinctCount(personNumbers(cohort));
        MapPicture picture;
        picture.placeOn(PeopleMap(std::make_shared<const Traits>(journey.workspace.cohort(), Job()), false, {}),
                        {0, 1});
        QVERIFY(people < cohort.size() && std::ssize(picture.steps) == cohort.size() - people);
        for (const auto [from, to] : picture.steps) {
            QVERIFY(cohort.subjects[from].person() == cohort.subjects[to].person());
            QCOMPARE(cohort.subjects[from].identity.visit.name, visitNames(cohort).front());
        }
        journey.clickTab("cohortTabs", "Table 1");
        journey.settle();
        QCOMPARE(journey.row("comparisonTable", 0)[1].toInt() + journey.row("comparisonTable", 0)[2].toInt(), people);

        const Texts visits = visitNames(cohort);
        journey.open(applyChoices(cohort, {.selection = {.visits = {.change = visits[0] + ',' + visits[1]}}}));
        QVERIFY(journey.text("mapHeadline").startsWith("People differ most"));
        QCOMPARE_LE(journey.window.width(), 1366);
    }

    void aRunPlacesPeopleByTheirScore() {
        CohortJourney journey;
        emit journey.workspace.trainingRequested();
        journey.settle();
        journey.goTo("cohort");
        journey.choose("mapAxes", "Trained score");
        journey.settle();
        const StudyResult& study = *journey.workspace.shownRun()->result;
        const std::vector<double> scores = heldOutScores(study, study.methods[judgedEntry(study)]);
        std::vector<int> tested = journey.subjectsWhere([&](int subject) { return !std::isnan(scores[subject]); });
        std::ranges::sort(tested, {}, [&](int subject) { return scores[subject]; });
        QVERIFY(tested.size() > 10);
        QVERIFY(std::ranges::is_sorted(tested, {}, [&](int subject) { return journey.map().pixelOf(subject).x(); }));
    }

    void theMotionThresholdShowsWhoWouldGo() {
        CohortJourney journey;
        const std::vector<double> motion = findVariable(*journey.workspace.cohort(), "motion").values;
        const std::vector<int> movers = journey.subjectsWhere([&](int subject) { return motion[subject] > 0.15; });
        journey.clickTab("cohortTabs", "Motion");
        journey.type("motionThresholdBox", "0.15");
        const auto patients = std::ranges::count_if(movers, [](int one) { return one % 2 == 1; });
        QVERIFY(journey.text("motionLosses")
                    .contains(QStringLiteral("%1 of 20 (%2%) in 'patient'").arg(patients).arg(5 * patients)));
        QVERIFY(journey.text("motionSummary").contains("of the connections go with motion"));
        journey.click("applyMotion");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), 40 - std::ssize(movers));
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
    }

    void saysWhetherThereAreSubtypes() {
        CohortJourney journey;
        journey.clickTab("cohortTabs", "Subtypes");
        journey.settle();
        QVERIFY(journey.text("subtypesHeadline").startsWith("No subtypes: the 20 people of group 'patient'"));
        QCOMPARE(journey.workspace.work().exploration->subtypesOf, "patient");

        std::vector<int> moved;
        journey.open(withPlantedSubtypes(demoCohort({.subjects = 60, .regions = 16}), PlantedPattern::OwnPattern, 4,
                                         Random(1), moved));
        journey.choose("subtypeGroup", "everybody");
        journey.settle();
        QCOMPARE(journey.text("subtypesHeadline"), "The 60 people fall into 2 subtypes.");
        journey.clickTab("subtypeViews", "Brains");
        journey.choose("shownSubtype", "Subtype 2");
        journey.settle();
        QCOMPARE(journey.find<SceneView>("subtypeBrain").scene().title, "Subtype 2");
        journey.click("subtypesToColumn");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QVERIFY(comesFromScans(cohort, "subtype by scans"));
        QVERIFY(std::abs(correlation(findVariable(cohort, "subtype by scans").values, listOf(moved))) > 0.999);
    }

    void makesColumnsAsTheCommandLineDoes() {
        CohortJourney journey;
        const auto start = [&](const char* action) {
            QMenu& menu = journey.openMenu("newColumn");
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(&journey.find<QAction>(action)).center());
        };
        start("subtractColumns");
        journey.choose("newColumnFirst", "memory");
        journey.choose("newColumnSecond", "attention");
        journey.click("addNewColumn");
        journey.settle();
        const Texts& cells = journey.workspace.cohort()->subjects[0].attributes;
        QCOMPARE(std::stoi(cells.back()), std::stoi(cells[7]) - std::stoi(cells[5]));

        start("cutScore");
        journey.choose("newColumnFirst", "memory minus attention");
        QTest::keyClicks(&journey.find("newColumnCuts"), "-5, 5");
        QTest::keyClicks(&journey.find("newColumnName"), "age");
        journey.settle();
        QVERIFY(journey.text("newColumnOutcome").contains("already") && !journey.find("addNewColumn").isEnabled());
        QTest::keyClicks(&journey.find("newColumnName"), "less gap");
        journey.click("addNewColumn");
        journey.settle();

        start("renameGroups");
        journey.choose("newColumnFirst", "ageless gap");
        QTest::keyClicks(&journey.find("newNameOf under -5"), "uneven");
        QTest::keyClicks(&journey.find("newNameOf 5 or more"), "uneven");
        journey.click("addNewColumn");
        journey.choose("labelColumn", "ageless gap renamed");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->groups, (Texts{"-5 to under 5", "uneven"}));
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
    }

    void joinsATableAndGivesItsColumnARole() {
        const LabStudy lab;
        std::string table = "id,wobble\n";
        for (const Subject& subject : lab.cohort.subjects) {
            table += fmt::format("{},{}\n", subject.id, subject.attributes[4]);
        }
        lab.write("more.csv", table);
        CohortJourney journey;
        journey.open(importCohort(recipeOf({utf8(lab.at("study/scans")), "--table", utf8(lab.at("study/subjects.csv")),
                                            "--id", "id", "--label", "group"}),
                                  {}));
        journey.tickItem("subjectTable", 0);
        journey.settle();
        journey.find<QAction>("joinTable").trigger();
        journey.chooseFile(qText(utf8(lab.at("more.csv"))));
        journey.click("showColumns");
        journey.choose("columnOfMotion", "wobble");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QCOMPARE(cohort.size(), 23);
        QCOMPARE(cohort.subjects[0].observation.number(kMotion), lab.cohort.subjects[1].observation.number(kMotion));
        QVERIFY(isRepeatable(cohort));
    }

    void refusesToLeaveOneGroup() {
        CohortJourney journey;
        journey.type("subjectSearch", "PATIENT");
        QCOMPARE(journey.find<QTableView>("subjectTable").model()->rowCount(), 20);
        journey.click("excludeListed");
        journey.settle();
        QVERIFY(journey.text("errorBanner").contains("only one group"));
        QCOMPARE(journey.workspace.cohort()->size(), 40);
    }

    void sortsByAColumn() {
        CohortJourney journey;
        const QHeaderView& header = *journey.find<QTableView>("subjectTable").horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                          {header.sectionViewportPosition(SubjectModel::kAge) + 15, 8});
        std::vector<int> ages(40);
        for (int row = 0; row < 40; ++row) {
            ages[row] = journey.row("subjectTable", row)[SubjectModel::kAge].toInt();
        }
        QVERIFY(std::ranges::is_sorted(ages) && ages.front() < ages.back());
        journey.clickItem("subjectTable", 0, SubjectModel::kAge);
        QCOMPARE(QString::fromStdString(journey.workspace.selectedSubject()), journey.row("subjectTable", 0)[0]);
    }

    void showsASubjectADifferenceAndTheCommunityOrder() {
        CohortJourney journey;
        const Cohort& cohort = *journey.workspace.cohort();
        journey.clickItem("subjectTable", 2, SubjectModel::kGroup);
        journey.clickTab("cohortTabs", "Matrix");
        journey.settle();
        QVERIFY(!journey.figure("connectivity").y.landmarks.isEmpty());
        journey.choose("matrixOrder", "In atlas order");
        journey.settle();
        QVERIFY(journey.figure("connectivity").heatMap->values == cohort.subjects[2].connectivity());

        journey.choose("matrixSource", "Group 'patient' minus 'control'");
        journey.settle();
        float difference = 0;
        for (const Subject& subject : cohort.subjects) {
            difference += (subject.group == 1 ? 1 : -1) * subject.connectivity()(0, 5) / 20;
        }
        QVERIFY(std::abs(journey.figure("connectivity").heatMap->values(0, 5) - difference) < 1e-5);

        const QStringList inAtlas = journey.figure("connectivity").y.hoverNames;
        journey.choose("matrixOrder", "In community order");
        journey.settle();
        const Figure ordered = journey.figure("connectivity");
        QCOMPARE(ordered.heatMap->dividers.size(), 3);
        QVERIFY(std::abs(ordered.heatMap->values(ordered.y.hoverNames.indexOf(inAtlas[0]),
                                                 ordered.x.hoverNames.indexOf(inAtlas[5])) -
                         difference) < 1e-5);
        journey.clickPlot("connectivity", 3, 9);
        QVERIFY(journey.text("selectionLabel").contains("Region: " + ordered.y.hoverNames[9] + " ("));
    }

    void warnsWhenExclusionsConfoundGroupWithSite() {
        CohortJourney journey;
        QVERIFY(!journey.text("confoundWarning").contains("site"));
        // The demo deals out its subjects in fours: a control and a patient at each site.
        for (int row = 0; row < 36; row += 4) {
            journey.tickItem("subjectTable", row);
            journey.tickItem("subjectTable", row + 3);
        }
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->size(), 22);
        QVERIFY(journey.text("confoundWarning").contains("site"));
    }

    void takesTheGroupsFromAnotherColumn() {
        CohortJourney journey;
        journey.choose("labelColumn", "site");
        journey.settle();
        journey.choose("positiveGroup", "Site B");
        journey.settle();
        const Cohort& cohort = *journey.workspace.cohort();
        QCOMPARE(cohort.groups[cohort.positiveGroup], "Site B");
        QCOMPARE(journey.row("subjectTable", 0)[SubjectModel::kGroup], "Site A");
        QVERIFY(isRepeatable(cohort));
    }

    void makesGroupsFromScoresAsTheCommandLineDoes() {
        CohortJourney journey;
        journey.find<QAction>("groupByScores").trigger();
        journey.settle();
        for (const int row : {2, 3}) {
            journey.tickItem("scoreColumns", row);
            journey.settle();
            QVERIFY(journey.shows("scorePlot") && !journey.shows("scoreScatter"));
        }
        const Figure flat = journey.figure("scorePlot");
        QCOMPARE(flat.x.label + ", " + flat.y.label, "attention, reasoning");
        QCOMPARE(flat.series[0].x.size() + flat.series[1].x.size(), 40);
        journey.clickPlot("scorePlot", flat.series[1].x[0], flat.series[1].y[0]);
        QCOMPARE(journey.workspace.selectedSubject(), flat.series[1].labels[0].toStdString());
        journey.workspace.selectSubject({});

        journey.tickItem("scoreColumns", 4);
        journey.type("scoreGroupCount", "3");
        journey.settle();
        auto& scatter = journey.find<SceneView>("scoreScatter");
        QCOMPARE(scatter.scene().nodes.size(), 40);
        QCOMPARE(scatter.scene().axes->at(2).title, "memory");
        QTest::mouseClick(&scatter, Qt::LeftButton, {}, scatter.nodePosition(7));
        QVERIFY(!journey.workspace.selectedSubject().empty());

        journey.click("useScoreGroups");
        journey.settle();
        QCOMPARE(journey.text("labelColumn"), "K-means on attention, reasoning, memory");
        QCOMPARE(journey.workspace.cohort()->groupCount(), 3);
        QVERIFY(isRepeatable(*journey.workspace.cohort()));

        journey.click("addFilter");
        journey.tickItem("filterValues", 0);
        journey.click("applyFilter");
        journey.settle();
        QCOMPARE(scatter.scene().nodes.size(), 20);
        QVERIFY(isRepeatable(*journey.workspace.cohort()));

        journey.choose("labelColumn", "group");
        journey.settle();
        QCOMPARE(journey.workspace.cohort()->groups, (std::vector<std::string>{"control", "patient"}));
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
    }
};

COHORTEX_TEST(CohortPageTest)

}  // namespace cohortex::test

#include "cohort_page_test.moc"
