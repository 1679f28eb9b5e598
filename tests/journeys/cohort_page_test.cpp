#include "engine/cohort/variables.h"
#include "engine/import/import_cohort.h"
#include "tests/journeys/journey.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"
#include "ui/brain/scene_view.h"
#include "ui/pages/cohort/subject_model.h"

#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTableView>

namespace cohortex::test {
namespace {

struct CohortJourney : Journey {
    CohortJourney() {
        openSmallCohort();
        goTo("cohort");
        settle();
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

}  // namespace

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
        journey.clickTab("cohortTabs", "Counts");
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
        QCOMPARE(journey.row("columnTable", 0), (QStringList{"group", "classes", "target"}));
        QCOMPARE(journey.text("kindOf memory"), "numbers");
        journey.choose("kindOf memory", "classes");
        journey.settle();
        QVERIFY(!findVariable(*journey.workspace.cohort(), "memory").isQuantity());
        QVERIFY(isRepeatable(*journey.workspace.cohort()));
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
        QVERIFY(!journey.figure("connectivity").y.landmarks.isEmpty());
        journey.choose("matrixOrder", "In atlas order");
        journey.clickItem("subjectTable", 2, SubjectModel::kGroup);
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
        QVERIFY(journey.text("selectionLabel").endsWith("Region: " + ordered.y.hoverNames[9]));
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
        journey.clickTab("cohortTabs", "Groups from scores");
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
