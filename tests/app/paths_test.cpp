#include "tests/app/lab_study.h"
#include "tests/support/test_registry.h"

#include <QDir>

namespace cohortex::test {

class PathsTest : public QObject {
    Q_OBJECT

private slots:
    void aPatternTakesEitherSlash() {
        const LabStudy lab;
        lab.writeMatrix("study/other/stray.csv", Matrix::Identity(5, 5));
        for (const QString line : {"inspect study/ --table study/subjects.csv --glob scans/*.csv --json",
                                   "inspect study/ --table study/subjects.csv --pattern scans/{person}.csv --json"}) {
            for (const QString& spelt : {line, QDir::toNativeSeparators(line)}) {
                const Finished run = lab.run(spelt);
                QVERIFY2(run.out.contains(R"("subjects": 24)"), qPrintable(spelt + "\n" + run.err));
            }
        }
    }

    void aStudyRunsInLongPaths() {
        const LabStudy lab;
        std::string deep = "Zürich";
        while (deep.size() < 300) {
            deep += "/" + std::string(60, 'd');
        }
        makeFolder(lab.at(deep));
        std::filesystem::rename(lab.at("study"), lab.at(deep + "/study"));
        for (const QString line : {"evaluate %1/study --methods linear --repeats 2 --out %1/run",
                                   "project %1/study --results %1/run --out %1/all.cohortex",
                                   "report %1/all.cohortex --out %1/report.html"}) {
            VERIFY_DONE(lab.run(line.arg(QString::fromStdString(deep))));
        }
        QVERIFY(lab.read(deep + "/report.html").contains("Table 1"));
    }

    void resultsFindTheCohortThatMovedWithThem() {
        const LabStudy lab;
        VERIFY_DONE(
            lab.run("evaluate study/scans --table study/subjects.csv --methods linear --repeats 2 --out a/run"));
        VERIFY_DONE(lab.run("findings study --no-graph-measures --permutations 100 --out a/findings"));
        makeFolder(lab.at("copy"));
        for (const std::string name : {"study", "a"}) {
            std::filesystem::rename(lab.at(name), lab.at("copy/" + name));
        }
        const auto report = [&](const QString& folder) { return lab.run("report --overwrite --out r.html " + folder); };
        QCOMPARE(report("copy/a/run").err, "");
        VERIFY_DONE(report("copy/a/findings"));

        // Files of the same names need not be the same cohort.
        lab.writeMatrix("copy/study/scans/" + lab.cohort.subjects[0].id + ".csv",
                        demoCohort({.subjects = 26, .regions = 8}).subjects.back().connectivity());
        QVERIFY(report("copy/a/run").err.contains("have moved or changed"));
        VERIFY_FAILED(report("copy/a/findings"), "have moved or changed");
    }
};

COHORTEX_TEST(PathsTest)

}  // namespace cohortex::test

#include "paths_test.moc"
