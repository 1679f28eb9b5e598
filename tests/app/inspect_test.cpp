#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/program.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

namespace cohortex::test {

class InspectTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path at(const char* name) const { return utf8Path(folder_.filePath(name).toStdString()); }

    Finished inspect(const QStringList& more) const {
        return runCohortex(QStringList{"inspect", "scans", "--table", "people.csv", "--id", "id", "--label", "dx"} +
                               more,
                           folder_.path(), {"LC_ALL=de_DE.UTF-8"});
    }

private slots:
    void init() {
        std::filesystem::create_directory(at("scans"));
        writeFile(at("people.csv"), "id;dx\n001;=1+1\n002;TD\n003;TD\n004;n/a\n");
        writeFile(at("scans/sub-1.csv"), "0;0,5;0,25\n0,5;0;-0,125\n0,25;-0,125;0\n");
        for (const char* name : {"scans/sub-2.csv", "scans/sub-3.csv", "scans/sub-4.csv"}) {
            writeFile(at(name), "1 0.1 0.2\n0.1 1 0.3\n0.2 0.3 1\n");
        }
    }

    void printsTheAccountAndExports() {
        const Finished run = inspect({"--json", "--export", "out"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const QJsonDocument account = QJsonDocument::fromJson(run.out.toUtf8());
        QCOMPARE(account["subjects"].toInt(), 3);
        QCOMPARE(account["regions"].toInt(), 3);
        QCOMPARE(account["groups"].toObject(), QJsonObject({{"=1+1", 1}, {"TD", 2}}));
        QCOMPARE(account["excluded"][0]["name"].toString(), "004");
        QCOMPARE(readFile(at("out/001.csv")), "1,0.5,0.25\n0.5,1,-0.125\n0.25,-0.125,1\n");
        QVERIFY(inspect({}).out.contains("002 = 003"));
    }

    void writesAScanListThatOpens() {
        QCOMPARE(inspect({"--write-scans", "list.csv"}).status, 0);
        const Finished run = runCohortex({"inspect", "--scans", "list.csv", "--json"}, folder_.path());
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const QJsonDocument account = QJsonDocument::fromJson(run.out.toUtf8());
        QCOMPARE(account["people"].toInt(), 3);
        QCOMPARE(account["groups"].toObject(), QJsonObject({{"=1+1", 1}, {"TD", 2}}));
        writeFile(at("list.csv"), "file,person\nscans/sub-1.csv,corrected\n");
        QVERIFY(inspect({"--write-scans", "list.csv"}).err.contains("--overwrite"));
    }

    void exportKeepsOtherFiles() {
        std::filesystem::create_directory(at("mine"));
        writeFile(at("mine/003.csv"), "notes");
        QCOMPARE(inspect({"--export", "mine"}).status, 1);
        QCOMPARE(QDir(folder_.filePath("mine")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 {"003.csv"});
        QCOMPARE(readFile(at("mine/003.csv")), "notes");
        QCOMPARE(inspect({"--export", "mine", "--overwrite"}).status, 0);
    }

    void failureLeavesNoOutput() {
        QCOMPARE(inspect({"--site", "nowhere"}).status, 2);
        writeFile(at("scans/sub-3.csv"), "1 0.1 0.2\n0.1 1\n0.2 0.3 1\n");
        const Finished run = inspect({"--json", "--export", "none"});
        QCOMPARE(run.status, 1);
        QVERIFY2(run.err.contains("sub-3.csv, line 2, column 3"), qPrintable(run.err));
        QVERIFY(run.out.isEmpty() && !std::filesystem::exists(at("none")));
    }

    void demoExportIsMarkedSimulated() {
        QCOMPARE(runCohortex({"inspect", "--demo", "--demo-subjects", "8", "--export", "demo"}, folder_.path()).status,
                 0);
        QVERIFY(std::filesystem::exists(at("demo/SIMULATED.txt")));
    }
};

COHORTEX_TEST(InspectTest)

}  // namespace cohortex::test

#include "inspect_test.moc"
