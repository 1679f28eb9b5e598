#include "engine/cohort/demo.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/store/project/project.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <fmt/ranges.h>

namespace cohortex::test {

/// On a cohort whose IDs, paths and names are all that a report must either hide or keep as text.
class ReportCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QStringList cohort_{"secret place/pilot",
                              "--table",
                              "ward list.csv",
                              "--id",
                              "id",
                              "--label",
                              "dx",
                              "--site",
                              "site",
                              "--positive",
                              "<b>x</b>",
                              "--exclude",
                              "Doe 70003",
                              "--where",
                              "chart!=70004"};

    Finished run(const QStringList& arguments) const { return runCohortex(arguments, folder_.path()); }

    QString report(const QStringList& arguments) const {
        const Finished finished = run(QStringList{"report", "--out", "report.html", "--overwrite"} + arguments);
        return finished.status == 0
                   ? QString::fromStdString(readFile(utf8Path(folder_.filePath("report.html").toStdString())))
                   : finished.err;
    }

    static QString withoutPictures(QString html) { return html.remove(QRegularExpression("base64,[^\"]*")); }

    void writeCohort() const {
        const std::filesystem::path root = utf8Path(folder_.path().toStdString());
        std::filesystem::create_directories(root / "secret place/pilot");
        std::string table = "id,chart,dx,site\nNoscan 80001,80001,=1+1,<i>A</i>\n";
        int chart = 70000;
        for (const Subject& subject : demoCohort({.subjects = 40, .regions = 10}).subjects) {
            Matrix matrix = subject.connectivity();
            if (++chart == 70007) {
                matrix.row(2).setZero();
                matrix.col(2).setZero();
            }
            std::string text;
            for (const auto row : matrix.rowwise()) {
                text += fmt::format("{}\n", fmt::join(row.begin(), row.end(), ","));
            }
            writeFile(root / "secret place/pilot" / utf8Path(fmt::format("Doe {}.csv", chart)), text);
            const char* group = subject.group == 0 ? "<b>x</b>" : "=1+1";
            table += fmt::format("Doe {0},{0},{1},{2}\n", chart, chart == 70009 ? "" : group,
                                 chart % 3 == 0 ? "<i>A</i>" : "B & C");
        }
        writeFile(root / "ward list.csv", table);
    }

private slots:
    void initTestCase() {
        writeCohort();
        const QStringList plan{"--repeats", "2", "--set", "members=2", "--set", "walk-length=17"};
        for (const QStringList& study : {QStringList{"evaluate", "--set", "harmonise=combat", "--out", "run"},
                                         {"sweep", "--methods", "hs-gcn", "--vary", "order=1,2", "--out", "sweep"}}) {
            const Finished finished = run(study + cohort_ + plan);
            QVERIFY2(finished.status == 0, qPrintable(finished.err));
        }
    }

    void aFolderOfCommunitiesReportsAlone() {
        VERIFY_DONE(run(QStringList{"communities", "--set", "members=2", "--out", "communities"} + cohort_));
        QVERIFY(report({"communities"}).contains("consensus communities"));
    }

    void holdsEveryPartAndNeedsNoOtherFile() {
        const QString html = report({"run", "sweep"});
        for (const char* part :
             {"Cohort</h2>", "were excluded (4)", "Methods</h2>", "Linear model", "Covariates only", "95% interval",
              "ROC curves", "Sweep: Filter order K", "consensus communities", "cohortex evaluate COHORT",
              "cohortex sweep COHORT", "not for diagnosis", "The participants by group", "Findings</h2>"}) {
            QVERIFY2(html.contains(part), part);
        }
        QVERIFY(html.count("<img") > 5);
        QCOMPARE(html.count("src=\"data:image/png"), html.count("src="));
        const QString text = withoutPictures(html);
        QVERIFY(!text.contains("href") && !text.contains("<script") && !text.contains("imulated"));
    }

    void theMethodsFollowTheSettings() {
        const QString evaluation = report({"run"});
        for (const char* words : {"walks of length 17", "scores of 2 networks", "harmonised by ComBat", "Johnson WE",
                                  "arXiv:1811.02662", "split at random 2 times", "K = 3,"}) {
            QVERIFY2(evaluation.contains(words), words);
        }
        const QString sweep = report({"sweep"});
        QVERIFY(sweep.contains("K = 1 or 2,"));
        QVERIFY(!sweep.contains("ComBat") && !sweep.contains("Johnson"));
    }

    void theMethodsClaimOnlyWhatTookEffect() {
        const QStringList demo{"--demo",    "--demo-subjects", "60", "--demo-regions", "10", "--set",
                               "members=1", "--permutations",  "1"};
        VERIFY_DONE(run(QStringList{"evaluate", "--repeats", "1", "--where", "site=Site A", "--out", "plain"} + demo));
        VERIFY_DONE(run(QStringList{"evaluate", "--repeats", "3", "--set", "batch=16", "--set", "connectivity=log",
                                    "--out", "other"} +
                        demo));
        const QString plain = withoutPictures(report({"plain"}));
        const QString other = withoutPictures(report({"other"}));
        for (const char* words :
             {"all of its training subjects per step", "One model was fitted to each of the two forms"}) {
            QVERIFY2(plain.contains(words) && !other.contains(words), words);
        }
        // With three splits of 40%, the factor is 1 + 0.48 / 1.48.
        for (const char* words : {"at most 16 subjects per step", "variance was multiplied by 1.32",
                                  "shuffled within site", "matched on the site", "stratified by group and site"}) {
            QVERIFY2(other.contains(words) && !plain.contains(words), words);
        }
        const QRegularExpression ofSites("(adjusted for|given|within)[a-z, ]* site\\b",
                                         QRegularExpression::CaseInsensitiveOption);
        QVERIFY(other.contains(ofSites));
        QVERIFY2(!plain.contains(ofSites), qPrintable(ofSites.match(plain).captured()));
    }

    void leavesOutIdsAndPathsUnlessAsked() {
        const QString discreet = withoutPictures(report({"run", "sweep"}));
        const QString frank = withoutPictures(report({"run", "sweep", "--identify"}));
        for (const QString& secret : QStringList{"Doe", "Noscan", "70003", "70004", "70007", "70009", "ward list",
                                                 "secret place", folder_.path()}) {
            QVERIFY2(!discreet.contains(secret), qPrintable(secret));
            QVERIFY2(frank.contains(secret), qPrintable(secret));
        }
    }

    void namesStayText() {
        const QString html = report({"run", "--identify"});
        QVERIFY(html.contains("<th>&lt;b&gt;x&lt;/b&gt;</th>") && html.contains("<th>=1+1</th>"));
        QVERIFY(html.contains("B &amp; C") && html.contains("&lt;i&gt;A"));
        QVERIFY(!html.contains("<b>x") && !html.contains("<i>"));
    }

    void writesAPdfWithTheSameText() {
#ifdef _WIN32
        QSKIP("Wine cannot run pdftotext. packaging/prove.sh reads the PDF instead");
#endif
        QCOMPARE(run({"report", "run", "--out", "report.pdf"}).status, 0);
        QProcess reader;
        reader.start("pdftotext", {folder_.filePath("report.pdf"), "-"});
        const QString text = waitFor(reader).out.remove(' ');
        for (const char* words : {"<b>x</b>", "=1+1", "B&C", "ROCcurves", "References", "1/"}) {
            QVERIFY2(text.contains(words), words);
        }
        QVERIFY(!text.contains("Doe"));
    }

    void marksSimulatedData() {
        const QStringList demo{"--demo", "--demo-subjects", "30", "--demo-regions", "10"};
        QCOMPARE(run(QStringList{"evaluate", "--methods", "linear", "--repeats", "2", "--out", "demo"} + demo).status,
                 0);
        QVERIFY(report({"demo"}).contains("Simulated data: no real people"));
        QVERIFY(report({"demo", "run"}).contains("different subjects"));
    }

    void refusesBadRequestsAndWritesNothing() {
        QCOMPARE(run({"report", "run", "--out", "report.docx"}).status, 2);
        QCOMPARE(run({"report", "run", "--run", "4", "--out", "new.pdf"}).status, 2);
        QVERIFY(run({"report", "secret place", "--out", "new.pdf"}).err.contains("not a folder written by"));
        QVERIFY(!QFile::exists(folder_.filePath("new.pdf")));
        writeFile(utf8Path(folder_.filePath("mine.html").toStdString()), "mine");
        QCOMPARE(run({"report", "run", "--out", "mine.html"}).status, 1);
        QCOMPARE(readFile(utf8Path(folder_.filePath("mine.html").toStdString())), "mine");
    }

    void aProjectStandsInForTheFilesOnceTheyAreGone() {
        const QStringList pack{"project", "--results", "run", "--results", "sweep", "--out", "study.cohortex"};
        QCOMPARE(run(pack + cohort_).status, 0);
        const QStringList linear{"evaluate", "--methods", "linear", "--repeats", "2", "--out"};
        QCOMPARE(run(linear + QStringList{"from files"} + cohort_).status, 0);
        QVERIFY(QDir(folder_.filePath("secret place")).removeRecursively());

        QVERIFY(report({"run"}).contains("communities are not shown"));
        const QString html = report({"study.cohortex"});
        QVERIFY(html.contains("consensus communities") && html.contains("Sweep: Filter order K"));

        QCOMPARE(run(linear + QStringList{"from project", "study.cohortex"}).status, 0);
        QCOMPARE(readFile(utf8Path(folder_.filePath("from project/subjects.csv").toStdString())),
                 readFile(utf8Path(folder_.filePath("from files/subjects.csv").toStdString())));
        QVERIFY(report({"from project"}).contains("consensus communities"));
        QVERIFY(run({"inspect", "study.cohortex", "--json", "--where", "chart=70010:70029"})
                    .out.contains(QRegularExpression("\"subjects\": ?20\\b")));
        QCOMPARE(run({"inspect", "study.cohortex", "--glob", "*.csv"}).status, 2);

        const std::filesystem::path project = utf8Path(folder_.filePath("study.cohortex").toStdString());
        const Project holder(project, Project::Access::Write);
        // Reading the file here drops the system's lock on it, and the project must stay held all the same.
        const std::string before = readFile(project);
        QVERIFY(report({"study.cohortex"}).contains("open in another window"));
        QVERIFY(readFile(project) == before);
    }
};

COHORTEX_TEST(ReportCommandTest)

}  // namespace cohortex::test

#include "report_test.moc"
