#include "engine/store/output.h"
#include "engine/store/project/project.h"
#include "tests/app/lab_study.h"
#include "tests/support/test_registry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace cohortex::test {

class SafetyTest : public QObject {
    Q_OBJECT

    const QString quick_ = " --methods linear --repeats 2";

private slots:
    void noCommandHarmsItsInputs_data() {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"evaluate study --table study/subjects.csv --out study", "evaluate study --out study/scans",
              "evaluate study --table link.csv --out study/scans/..",
              "explain study --atlas atlas/regions.csv --repeats 1 --out atlas", "inspect study --export study/scans",
              "inspect study --export study/copies", "train study --out study/subjects.csv",
              "train study --out study/model.txt", "project study.cohortex --out study.cohortex",
              "train study.cohortex --out study.cohortex", "evaluate study.cohortex --out study",
              "score model new/scores.csv --out new"}) {
            QTest::newRow(line) << QString(line);
        }
    }

    void noCommandHarmsItsInputs() {
        QFETCH(QString, line);
        const LabStudy lab;
        lab.write("atlas/regions.csv", "name\na\nb\nc\nd\ne\nf\ng\nh\n");
        lab.writeMatrix("new/scores.csv", lab.cohort.subjects[0].connectivity());
#ifdef _WIN32
        std::filesystem::create_hard_link(lab.at("study/subjects.csv"), lab.at("link.csv"));
#else
        std::filesystem::create_symlink(lab.at("study/subjects.csv"), lab.at("link.csv"));
#endif
        VERIFY_DONE(lab.run("project study --out study.cohortex"));
        VERIFY_DONE(lab.run("train study --methods linear --out model"));
        const auto before = lab.files();
        VERIFY_FAILED(lab.run(line + " --overwrite"), "Write somewhere else");
        QVERIFY(lab.files() == before);
    }

    void noLibraryIsTakenFromTheCurrentFolder() {
        const LabStudy lab;
        lab.write("libz.so.1", "This is no library, and loading it would stop the program.");
        VERIFY_DONE(lab.run("inspect study"));
    }

    void resultsBesideTheScansAreNotReadWithThem() {
        const LabStudy lab;
        std::filesystem::rename(lab.at("study/subjects.csv"), lab.at("study/people.csv"));
        const QString before = lab.run("inspect study --json").out;
        QVERIFY(before.contains("\"subjects\": 24"));
        VERIFY_DONE(lab.run("explain study --out study --overwrite" + quick_));
        VERIFY_DONE(lab.run("evaluate study --out study/results" + quick_));
        QCOMPARE(lab.run("inspect study --json").out, before);
        VERIFY_DONE(lab.run("evaluate study --out study --overwrite" + quick_));
        QCOMPARE(lab.run("inspect study --json").out, before);
    }

    void aSecondRunIsKeptOutWhileTheFirstWrites() {
        const LabStudy lab;
        {
            const FolderClaim folder(lab.at("out"));
            const OutputFile file(lab.at("out.cohortex"), false);
            for (const char* command :
                 {"evaluate study --out out", "communities study --out out", "inspect study --export out",
                  "project study --out out.cohortex", "train study --out out.cohortex"}) {
                VERIFY_FAILED(lab.run(QString(command) + " --overwrite"), "Another run is writing");
            }
        }
        QVERIFY(!std::filesystem::exists(lab.at("out")));
        VERIFY_DONE(lab.run("evaluate study --out out" + quick_));
    }

    void ofTwoRunsAtOnceOneLeavesItsResults() {
        const LabStudy lab;
        for (int start = 0; start < 10; ++start) {
            const QString line = QString("evaluate study --out out%1").arg(start) + quick_;
            const auto first = lab.start(line);
            const int second = lab.run(line).status;
            QVERIFY(waitFor(*first).status == 0 || second == 0);
            QCOMPARE(lab.read(fmt::format("out{}/metrics.csv", start)).count('\n'), 3);
        }
    }

    void aReportNamesNobodyUnlessAsked() {
        const LabStudy lab;
        QString table = lab.read("study/subjects.csv");
        lab.write("study/subjects.csv",
                  table.replace(QRegularExpression("(Name-of-sim-003,\\w+),\\d+"), "\\1,1887-03-14").toStdString());
        lab.write("study/Secret-notes.txt", "seen on Monday\n");
        VERIFY_DONE(lab.run("evaluate study --where name!=Name-of-sim-001 --where sex=F,M --exclude sim-002 --out out" +
                            quick_));
        VERIFY_DONE(lab.run("report out --out plain.html"));
        VERIFY_DONE(lab.run("report out --identify --out named.html"));
        const auto text = [&](const char* name) { return lab.read(name).remove(QRegularExpression("base64,[^\"]*")); };
        for (const char* secret : {"Name-of", "sim-00", "1887-03-14", "Secret", "subjects.csv"}) {
            QVERIFY2(!text("plain.html").contains(secret) && text("named.html").contains(secret), secret);
        }
        QVERIFY(text("plain.html").contains("sex=F,M") && text("plain.html").contains("count as missing"));
    }

    void aRunOnAProjectRepeatsAfterTheWindowHasMovedOn() {
        const LabStudy lab;
        VERIFY_DONE(lab.run("project study --out p.cohortex"));
        const auto choose = [&](const Choices& choices) {
            Project project(lab.at("p.cohortex"), Project::Access::Write);
            Work work = project.load({});
            work.subset = makeSubset(work.imported, choices);
            project.save(work);
        };
        choose({.selection = {.exclude = {"sim-001"}}});
        VERIFY_DONE(lab.run("evaluate p.cohortex --exclude sim-002 --out first" + quick_));
        choose({{.labelColumn = "site"}, {.exclude = {"sim-005"}}});
        const QStringList words =
            QJsonDocument::fromJson(lab.read("first/run.json").toUtf8())["arguments"].toVariant().toStringList();
        VERIFY_DONE(lab.run("evaluate " + words.join(' ') + " --out again"));
        QCOMPARE(lab.read("again/subjects.csv"), lab.read("first/subjects.csv"));
        QVERIFY(!lab.read("first/subjects.csv").contains("sim-001") &&
                lab.read("first/subjects.csv").contains("sim-005"));
    }

    void aReportShowsTheCommunitiesThatTheCommandFound() {
        const LabStudy lab;
        VERIFY_DONE(lab.run("evaluate study --repeats 2 --out run"));
        VERIFY_DONE(lab.run("communities study --set communities=3 --out found"));
        VERIFY_DONE(lab.run("project study --results found --results run --out p.cohortex"));
        for (const char* sources : {"run found", "p.cohortex"}) {
            VERIFY_DONE(lab.run(QString("report %1 --out r.html --overwrite").arg(sources)));
            QVERIFY(lab.read("r.html").contains("into 3 communities"));
        }
        VERIFY_DONE(lab.run("communities study --set embedding=trained --seed 2 --out other"));
        VERIFY_FAILED(lab.run("report run other --out other.html"), "other models");
    }
};

COHORTEX_TEST(SafetyTest)

}  // namespace cohortex::test

#include "safety_test.moc"
