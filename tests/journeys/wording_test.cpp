#include "engine/analysis/findings/terms.h"
#include "engine/cohort/value_titles.h"
#include "engine/io/files.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"
#include "ui/figures/qt_text.h"
#include "ui/shell/page_table.h"

#include <QComboBox>
#include <QLabel>
#include <QTemporaryDir>

namespace cohortex::test {
namespace {

/// Sex and scanner are numbers, as in ABIDE's and CNP's tables, and both go with the group.
Cohort codedCohort(const Texts& columns) {
    Cohort cohort = demoCohort({.subjects = 60, .regions = 16});
    cohort.columns = columns;
    cohort.recipe.source.sexColumn = "SEX";
    for (int index = 0; Subject & subject : cohort.subjects) {
        const bool first = (subject.group == 0) != (index++ % 5 == 0);
        Covariates& covariates = subject.observation.covariates;
        covariates.set(kSex, first ? "1" : "2");
        covariates.set(kSite, first ? "35343.0" : "35426.0");
        subject.attributes = {subject.id, covariates.className(kSite), cohort.groups[subject.group],
                              covariates.className(kSex)};
    }
    return cohort;
}

/// Of every label, box and figure on every page.
QString windowText(Journey& journey) {
    for (const PageEntry& page : pageTable()) {
        journey.goTo(page.id);
        journey.settle();
    }
    QStringList texts;
    for (const QLabel* label : journey.window.findChildren<QLabel*>()) {
        texts.append(label->text());
    }
    for (const QComboBox* box : journey.window.findChildren<QComboBox*>()) {
        for (int item = 0; item < box->count(); ++item) {
            texts.append(box->itemText(item));
        }
    }
    for (const Plot* plot : journey.window.findChildren<Plot*>()) {
        const Figure& figure = plot->figure();
        texts << figure.title << figure.caption << figure.x.categories << figure.y.categories << figure.x.hoverNames;
    }
    return texts.join('\n');
}

}  // namespace

class WordingTest : public QObject {
    Q_OBJECT

private slots:
    void methodsAndSettingsGoByTheirTitles() {
        Journey journey;
        journey.openSmallCohort();
        journey.goTo("train");
        journey.choose("harmonise", "ComBat");
        journey.click("train");
        journey.settle();
        journey.goTo("sweep");
        journey.click("sweepLayersPreset");
        journey.settle();
        const QString text = windowText(journey);
        QVERIFY(text.contains("people, HS-GCN ") && text.contains("GCN does best with Layers "));
        for (const char* key : {"s-gcn", "combat", "layers=", "both-log", "Tubes"}) {
            QVERIFY2(!text.contains(key), key);
        }
    }

    void codesAreSpelledOutInTheWindowAndTheReport() {
        Journey journey;
        journey.openSmallCohort();
        journey.workspace.open(std::make_shared<const Cohort>(codedCohort({"SUB_ID", "SITE_ID", "DX_GROUP", "SEX"})));
        emit journey.workspace.trainingRequested();
        journey.settle();
        const QString shown = windowText(journey);
        const QStringList row = journey.row("subjectTable", 0);
        QVERIFY(row[2].size() == 5 && QString("MF").contains(row[4]));

        const QTemporaryDir folder;
        journey.click("previewReport");
        journey.click("saveReport");
        journey.chooseFile(folder.filePath("report.html"));
        const QString report = qText(readFile(chosenPath(folder.filePath("report.html"))));
        for (const QString& text : {shown, report}) {
            QVERIFY(text.contains(QRegularExpression("% of the (fe)?males")) && text.contains("35343"));
            QVERIFY(!text.contains(QRegularExpression(R"(sex \d|35343\.0|35426\.0)")));
        }
    }

    void aGroupHasOneColourOnEveryPage() {
        Journey journey;
        Cohort cohort = demoCohort({.subjects = 40, .regions = 16});
        cohort.positiveGroup = 0;
        journey.workspace.open(std::make_shared<const Cohort>(cohort));
        journey.goTo("findings");
        journey.settle();
        const Figure& people = journey.figure("findingsPeople");
        QCOMPARE(people.x.categories[0], qText(cohort.groups[0]));
        QCOMPARE(people.series[0].colour, 0);
    }

    void anUnknownCodeIsNotGuessed() {
        const Cohort cohort = codedCohort({"id", "scanner", "group", "SEX"});
        QCOMPARE(findTerm(cohort, "SEX").classTitles, (Texts{"people with sex code 1", "people with sex code 2"}));
        QCOMPARE(sexTitle(cohort, "Female"), "females");
        QCOMPARE(convertAll(Texts{"-3.0", "3.05", "v1.0", ".0", "10"}, plainValue),
                 (Texts{"-3", "3.05", "v1.0", ".0", "10"}));
    }
};

COHORTEX_TEST(WordingTest)

}  // namespace cohortex::test

#include "wording_test.moc"
