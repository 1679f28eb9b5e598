#include "engine/core/platform.h"
#include "engine/core/roc.h"
#include "tests/support/folder_contents.h"
#include "tests/support/patience.h"
#include "tests/support/program.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QTemporaryDir>

namespace cohortex {

/// `evaluate` and `sweep`, as a user runs them.
class EvaluateTest : public QObject {
    Q_OBJECT

    using CsvRow = QMap<QString, QString>;

    static inline const QString kSmallDemo = " --demo --demo-subjects 40 --demo-regions 16 ";
    std::optional<QTemporaryDir> scratch_;

    test::Finished run(const QString& line, const QStringList& more = {}) const {
        return test::runCohortex(line.split(' ', Qt::SkipEmptyParts) + more, scratch_->path());
    }

    std::filesystem::path place(const QString& name) const { return utf8Path(scratch_->filePath(name).toStdString()); }

    QStringList linesOf(const QString& name) const {
        return QString::fromStdString(readFile(place(name))).split('\n', Qt::SkipEmptyParts);
    }

    QList<CsvRow> rowsOf(const QString& name) const {
        QStringList lines = linesOf(name);
        const QStringList header = lines.takeFirst().split(',');
        QList<CsvRow> rows;
        for (const QString& line : std::as_const(lines)) {
            const QStringList cells = line.split(',');
            CsvRow& row = rows.emplace_back();
            for (int column = 0; column < header.size(); ++column) {
                row[header[column]] = cells.value(column);
            }
        }
        return rows;
    }

    double meanSubjectAuc(const QString& method) const {
        for (const CsvRow& row : rowsOf("out/summary.csv")) {
            if (row["method"] == method && row["metric"] == "subject_auc") {
                return row["mean"].toDouble();
            }
        }
        return 0;
    }

    static QStringList realCohort(const char* name, const char* scans, const char* table) {
        const auto folder = test::realData(name);
        return {QString::fromStdString(utf8(folder / utf8Path(scans))), "--table",
                QString::fromStdString(utf8(folder / utf8Path(table)))};
    }

private slots:
    void init() { scratch_.emplace(); }

    void theFilesKeepTheirContract() {
        const auto finished = run("evaluate" + kSmallDemo + "--methods hs-gcn,pca --repeats 2 --out out");
        QVERIFY2(finished.status == 0, qPrintable(finished.err));
        QVERIFY(finished.out.contains("simulated") && finished.out.contains("the linear model"));
        QVERIFY(
            linesOf("out/metrics.csv")[0].startsWith("method,repeat,pair_auc,subject_auc,accuracy,balanced_accuracy"));
        QVERIFY(linesOf("out/subjects.csv")[0].startsWith("method,repeat,id,role,label,score,predicted"));
        const auto metrics = rowsOf("out/metrics.csv");
        const auto subjects = rowsOf("out/subjects.csv");
        QCOMPARE(metrics.size(), 4);
        QCOMPARE(subjects.size(), 4 * 40);
        const QString positive = finished.out.section('\'', 1, 1);
        for (const CsvRow& metric : metrics) {
            QCOMPARE(metric["data"], "simulated");
            std::map<bool, std::vector<float>> scores;
            double right = 0;
            for (const CsvRow& row : subjects) {
                if (row["method"] == metric["method"] && row["repeat"] == metric["repeat"] && row["role"] == "test") {
                    scores[row["label"] == positive].push_back(row["score"].toFloat());
                    right += row["label"] == row["predicted"] ? 1 : 0;
                }
            }
            QCOMPARE(metric["subject_auc"].toFloat(), static_cast<float>(areaUnderRoc(scores[true], scores[false])));
            QCOMPARE(metric["accuracy"].toDouble(), right / 16);
        }
    }

    void threadsDoNotChangeTheFiles_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("evaluate") << "evaluate --methods hs-gcn,hs-gcn-paper,se,linear --set epochs=3 --permutations 1";
        QTest::newRow("sweep") << "sweep --methods hs-gcn,s-gcn --vary window=2:3 --split kfold --search order=1,2";
    }

    void threadsDoNotChangeTheFiles() {
        QFETCH(QString, command);
        QCOMPARE(run(command + kSmallDemo + "--repeats 3 --threads 1 --out one").status, 0);
        QCOMPARE(run(command + kSmallDemo + "--repeats 3 --threads 2 --out two").status, 0);
        QVERIFY(test::folderContents(place("one")) == test::folderContents(place("two")));
    }

    void aSweepsCellEqualsAnEvaluation() {
        QCOMPARE(run("sweep" + kSmallDemo + "--vary order=1:2 --vary window=2,5 --repeats 2 --out grid").status, 0);
        QCOMPARE(run("evaluate" + kSmallDemo + "--set order=2 --set window=5 --repeats 2 --out cell").status, 0);
        const QStringList grid = linesOf("grid/sweep.csv");
        const QStringList cell = linesOf("cell/metrics.csv");
        QCOMPARE(grid.size(), 1 + 8);
        QCOMPARE(grid.front(), "order,window," + cell[0]);
        QCOMPARE(grid.back(), "2,5," + cell[2]);
    }

    void aKilledSweepGoesOnToTheSameFiles() {
        const QString line = "sweep" + kSmallDemo + "--vary walk-length=30:100:10 --vary window=1:5 --repeats 2 --out ";
        const auto process = test::startCohortex((line + "broken").split(' ', Qt::SkipEmptyParts), scratch_->path());
        const QString work = scratch_->filePath("broken/cohortex-unfinished");
        QVERIFY(
            QTest::qWaitFor([&] { return !QDir(work).entryList({"*.bin"}).isEmpty(); }, test::kPatienceMilliseconds));
        process->kill();
        test::waitFor(*process);
        QCOMPARE(run(line + "broken").status, 0);
        QCOMPARE(run(line + "whole").status, 0);
        QVERIFY(test::folderContents(place("broken")) == test::folderContents(place("whole")));
    }

    void aMistakeGetsOneMessageAndNoOutput_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const QString evaluate = "evaluate" + kSmallDemo;
        QTest::newRow("missing folder") << "evaluate nowhere --label group" << 1 << "nowhere";
        QTest::newRow("method") << evaluate + "--methods hsgcn" << 2 << "hs-gcn";
        QTest::newRow("parameter") << evaluate + "--set windw=3" << 2 << "window";
        QTest::newRow("range") << evaluate + "--set order=0" << 2 << "from 1 to";
        QTest::newRow("fraction") << evaluate + "--test-fraction 1" << 2 << "between 0 and 1";
        QTest::newRow("too few") << evaluate + "--test-fraction 0.97" << 1 << "too few people";
        QTest::newRow("no axis") << "sweep" + kSmallDemo << 2 << "--vary";
        QTest::newRow("set and varied") << "sweep" + kSmallDemo + "--vary order=1,2 --set order=3" << 2 << "both";
    }

    void aMistakeGetsOneMessageAndNoOutput() {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const auto finished = run(line + " --out out");
        QTEST(finished.status, "status");
        QVERIFY2(finished.err.contains(cause) && finished.err.count("cohortex: ") == 1, qPrintable(finished.err));
        QCOMPARE(finished.out, "");
        QVERIFY(!std::filesystem::exists(place("out")));
    }

    void nyuMeetsItsFloors() {
        SKIP_WITHOUT_REAL_DATA();
        const auto finished =
            run("evaluate --id FILE_ID --label DX_GROUP --positive 1 --where SITE_ID=NYU --repeats 10 "
                "--methods hs-gcn,linear,hs-gcn-paper --out out",
                realCohort("abide_ho", "timeseries", "Phenotypic_V1_0b_preprocessed1.csv"));
        QVERIFY2(finished.out.contains("HS-GCN is better than chance"), qPrintable(finished.out + finished.err));
        QVERIFY(meanSubjectAuc("linear") >= 0.68);
        QVERIFY(meanSubjectAuc("hs-gcn") >= 0.66);
        QVERIFY(meanSubjectAuc("hs-gcn-paper") >= 0.60);
    }

    void onCnpTheScannerIsPointedOut() {
        SKIP_WITHOUT_REAL_DATA();
        const auto finished = run("evaluate --label diagnosis --methods linear --out out",
                                  realCohort("cnp_bipolar", "timeseries", "participants.tsv"));
        QVERIFY2(finished.out.contains("Group is confounded with site (ScannerSerialNumber)"),
                 qPrintable(finished.out + finished.err));
    }

    void onUclaTheVerdictIsNo() {
        SKIP_WITHOUT_REAL_DATA();
        const auto finished =
            run("evaluate --label diagnosis --methods linear --set connectivity=correlation --out out",
                realCohort("ucla_autism", "matrices", "participants.csv"));
        QVERIFY2(finished.out.contains("is not clearly better than chance"), qPrintable(finished.out + finished.err));
    }
};

COHORTEX_TEST(EvaluateTest)

}  // namespace cohortex

#include "evaluate_test.moc"
