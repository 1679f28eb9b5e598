#include "engine/store/project/loading.h"
#include "tests/app/stored_scores.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {

/// Every later release must pass this on the files as release 0.2.1 wrote them.
class Version2Test : public QObject {
    Q_OBJECT

    const LabStudy lab_;

private slots:
    void initTestCase() {
        std::filesystem::copy(fixture("version-2"), lab_.at("old"), std::filesystem::copy_options::recursive);
    }

    void everyResultFolderReports_data() {
        QTest::addColumn<QString>("part");
        QTest::newRow("old/evaluation") << "Subject AUC";
        QTest::newRow("old/score-evaluation") << "memory";
        QTest::newRow("old/sweep") << "Sweep:";
        QTest::newRow("old/evaluation old/communities") << "The consensus communities";
        QTest::newRow("old/evaluation old/explain") << "What the model uses";
        QTest::newRow("old/findings") << "Findings</h2>";
    }

    void everyResultFolderReports() {
        QFETCH(QString, part);
        VERIFY_DONE(lab_.run(QString("report %1 --out folder.html --overwrite").arg(QTest::currentDataTag())));
        QVERIFY(lab_.read("folder.html").contains(part, Qt::CaseInsensitive));
    }

    void theProjectOpensWholeAndIsOnlyRead() {
        const std::string before = readFile(lab_.at("old/study.cohortex"));
        const Work work = loadWork(lab_.at("old/study.cohortex"), {});
        QCOMPARE(work.runs.size(), 2);
        QCOMPARE(work.models.size(), 1);
        for (const RunPtr& run : work.runs) {
            QVERIFY(run->result->finished());
            QCOMPARE(run->result->roster->fingerprint, makeRoster(*run->cohort).fingerprint);
        }
        VERIFY_DONE(lab_.run("report old/study.cohortex --out project.html"));
        QVERIFY(readFile(lab_.at("old/study.cohortex")) == before);
    }

    void modelsGiveTheSameScores_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("study.cxmodel") << "scores";
        QTest::newRow("study.cohortex") << "scores";
        QTest::newRow("memory.cxmodel") << "memory";
    }

    void modelsGiveTheSameScores() {
        QFETCH(QString, expected);
        VERIFY_DONE(lab_.run(QString("score old/%1 old/new --same-scanner --pages 0 --out scores --overwrite")
                                 .arg(QTest::currentDataTag())));
        compareScores(lab_, "old/expected-" + expected.toStdString() + ".csv");
    }

    void aDamagedAnalysisIsNamed() {
        std::filesystem::copy(lab_.at("old/findings"), lab_.at("damaged"));
        lab_.write("damaged/analysis.bin", readFile(lab_.at("damaged/analysis.bin")).substr(0, 500));
        VERIFY_FAILED(lab_.run("report damaged --out damaged.html"), "analysis.bin");
    }
};

COHORTEX_TEST(Version2Test)

}  // namespace cohortex::test

#include "version_2_test.moc"
