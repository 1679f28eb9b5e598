#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/result_folder.h"
#include "tests/journeys/journey.h"
#include "tests/support/test_registry.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QTemporaryDir>

namespace cohortex::test {
namespace {

struct ResultsJourney : Journey {
    explicit ResultsJourney(const QString& permutations = "0") {
        openSmallCohort();
        goTo("train");
        type("permutations", permutations);
        train();
    }

    void train() {
        click("train");
        settle();
        click("seeResults");
    }

    const StudyResult& result() { return *workspace.shownRun()->result; }
    void openTab(const QString& title) { clickTab("resultTabs", title); }
    void openView(const QString& tab, const QString& button) {
        openTab(tab);
        click(button);
    }
};

}  // namespace

class ResultsPageTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheStudysNumbersOnEveryTab() {
        ResultsJourney journey("3");
        const MethodSummary& linear = journey.result().find("linear")->summary;
        const Estimate& auc = linear.metrics[Metric::SubjectAuc];
        const Estimate& within = journey.result().methods.front().summary.metrics[Metric::WithinSiteAuc];
        QCOMPARE(journey.text("chanceAnswer"), journey.result().answers.chance == Answer::Yes ? "Yes" : "Not clearly");
        QVERIFY(journey.text("chanceFigure").contains(numberText(within.low)));
        QVERIFY(journey.shows("covariatesTile") && journey.shows("linearTile") && !journey.shows("verdict"));
        journey.click("verdictSentence");
        QVERIFY(journey.shows("verdict") && journey.text("verdict").contains("chance"));
        QCOMPARE(journey.row("metricsTable", 1)[0], "Linear model");
        QVERIFY(journey.row("metricsTable", 1)[1].startsWith(numberText(auc.mean)));
        QVERIFY(journey.row("metricsTable", 1)[1].contains(numberText(auc.low)));
        QCOMPARE(journey.figure("aucBars").series[1].high[0], auc.high);
        QCOMPARE(journey.figure("accuracyBars").series[1].y[2], linear.metrics[Metric::Sensitivity].mean);

        journey.openView("Predictions", "rocView");
        QCOMPARE(journey.figure("subjectRoc").series[1].y, linear.subjectRoc.mean);
        QCOMPARE(journey.figure("pairRoc").series[1].low, linear.pairRoc.low);
        QCOMPARE(journey.figure("pairRoc").guides.at(0).name, "Chance");

        journey.openView("Predictions", "scoresView");
        journey.choose("methodChoice", "Linear model");
        QVERIFY(journey.figure("pairScores").title.endsWith("Linear model"));
        const float recognised = journey.figure("confusionMatrix").heatMap->values(1, 1);
        QVERIFY(std::abs(recognised - 100 * linear.metrics[Metric::Sensitivity].mean) < 0.01);

        journey.openView("Checks", "evidenceView");
        QCOMPARE(journey.figure("differences").x.categories[0], "HS-GCN − Linear model");
        QCOMPARE(journey.figure("permutationTest").guides.at(0).value, auc.mean);

        journey.openView("Checks", "sitesView");
        QCOMPARE(journey.figure("siteResults").series[0].x[0], linear.sites[1].metrics[Metric::SubjectAuc].mean);
        QCOMPARE(journey.figure("siteResults").series[1].low[1], linear.metrics[Metric::WithinSiteAuc].low);

        journey.openView("Predictions", "columnView");
        journey.choose("againstColumn", "memory");
        journey.settle();
        const Series patients = journey.figure("scoreAgainst").series.at(1);
        const int first = subjectIndex(*journey.workspace.cohort(), patients.labels[0].toStdString());
        QCOMPARE(patients.x[0], std::stod(journey.workspace.cohort()->subjects[first].attributes.back()));
        QCOMPARE(patients.y[0], heldOutScores(journey.result(), *journey.result().find("linear"))[first]);

        journey.openView("What would help", "learningCurveView");
        journey.click("learningCurveStart");
        journey.settle();
        QCOMPARE(journey.figure("learningCurve").series.at(1).y.back(), auc.mean);
        QCOMPARE(journey.figure("learningCurve").series.at(1).x, std::vector<double>({6, 12, 18, 24}));

        journey.openView("Checks", "splitsView");
        const Figure& splits = journey.figure("splits");
        QCOMPARE((splits.heatMap->values.row(1).array() > 0).count(), journey.result().splits[1].test.size());
        const std::string& tested = journey.result().roster->ids[journey.result().splits[1].test[0]];
        QVERIFY(splits.heatMap->values(1, splits.x.hoverNames.indexOf(qText(tested))) > 0);
    }

    void comparesTheLosses() {
        ResultsJourney journey;
        journey.openView("What would help", "lossesView");
        journey.click("lossBarsStart");
        journey.settle();
        QVERIFY(journey.shows("lossBars"));
        const Figure& losses = journey.figure("lossBars");
        QCOMPARE(losses.series.size(), 1);
        const MethodResult& trained = journey.result().methods.front();
        QCOMPARE(losses.series[0].y.at(losses.x.categories.indexOf(qText(trained.settings.text("loss")))),
                 trained.summary.metrics[Metric::Accuracy].mean);
    }

    void marksStaleResultsAndRestoresARun() {
        ResultsJourney journey;
        QVERIFY(!journey.shows("staleResults"));
        journey.goTo("train");
        journey.type("windowBox", "7");
        journey.goTo("results");
        QVERIFY(journey.text("staleResults").contains("settings"));
        journey.goTo("train");
        journey.train();

        journey.openTab("History");
        QCOMPARE(journey.row("history", 0)[2], "Current");
        QCOMPARE(journey.row("history", 1)[2], "Other settings");
        journey.click("copyCommand");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("cohortex evaluate --demo"));
        QVERIFY(QGuiApplication::clipboard()->text().contains("--set window=7"));
        journey.clickItem("history", 1);
        QVERIFY(journey.text("runChoice").startsWith("Run 1"));
        journey.click("restoreSettings");
        QVERIFY(!journey.shows("staleResults") && !journey.workspace.plan().overrides.contains("window"));

        journey.goTo("cohort");
        journey.tickItem("subjectTable", 0);
        journey.settle();
        journey.goTo("results");
        QVERIFY(journey.text("staleResults").contains("subjects"));
    }

    void exportsAFolderATableAndAFigure() {
        ResultsJourney journey;
        const QTemporaryDir folder;
        const auto pathOf = [&](const char* name) { return utf8Path(folder.filePath(name).toStdString()); };
        journey.click("exportResults");
        journey.chooseFile(folder.filePath("run"));
        QCOMPARE(readResultFolder(pathOf("run"))->verdict, journey.result().verdict);

        journey.click("exportTable");
        journey.chooseFile(folder.filePath("table"));
        QVERIFY(qText(readFile(pathOf("table.csv"))).contains("\nlinear,subject_auc,0."));

        for (const char* action : {"exportPng", "exportPdf", "exportCsv"}) {
            journey.find("aucBars").findChild<QAction*>(action)->trigger();
            journey.chooseFile(folder.filePath("bars"));
        }
        QVERIFY(QImage(folder.filePath("bars.png")).width() > 3000);
        QVERIFY(readFile(pathOf("bars.pdf")).starts_with("%PDF"));
        QVERIFY(readFile(pathOf("bars.csv")).ends_with("simulated\n"));
    }
};

COHORTEX_TEST(ResultsPageTest)

}  // namespace cohortex::test

#include "results_page_test.moc"
