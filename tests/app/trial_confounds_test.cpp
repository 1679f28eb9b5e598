#include "engine/core/random.h"
#include "tests/app/lab_study.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// In each trial the first connection follows something other than the treatment.
class TrialConfoundsTest : public QObject {
    Q_OBJECT

    static constexpr int kPeople = 40;

    struct Visit {
        std::string name;
        std::string cells;
        double shift = 0;
    };

    const LabStudy lab_;

    void writeTrial(const std::string& columns, int visits, const std::function<Visit(int, int)>& visitOf) const {
        Random random(1);
        std::string list = fmt::format("file,person,visit,{}\n", columns);
        for (int scan = 0; scan < kPeople * visits; ++scan) {
            const Visit visit = visitOf(scan / visits, scan % visits);
            Matrix matrix = Matrix::NullaryExpr(5, 5, [&] { return static_cast<float>(0.02 * random.normal()); });
            matrix(0, 1) += static_cast<float>(visit.shift);
            matrix = (matrix + matrix.transpose()).array().tanh().matrix().eval();
            matrix.diagonal().setOnes();
            lab_.writeMatrix(fmt::format("trial/{}.csv", scan), matrix);
            list += fmt::format("trial/{}.csv,p{},{},{}\n", scan, scan / visits, visit.name, visit.cells);
        }
        lab_.write("trial.csv", list);
    }

    Finished run(const QString& words) const {
        return lab_.run("findings --scans trial.csv --permutations 19 --no-graph-measures --overwrite --out found " +
                        words);
    }

    /// The largest of any connection; NaN if the run fails.
    double largestT(const QString& words) const {
        if (const Finished done = run(words); done.status != 0) {
            qWarning() << done.err;
            return NAN;
        }
        double largest = 0;
        for (const QString& line : lab_.read("found/connections.csv").split('\n').mid(1)) {
            largest = std::max(largest, std::abs(line.split(',').value(2).toDouble()));
        }
        return largest;
    }

    static const char* arm(int person) { return person % 2 == 0 ? "drug" : "placebo"; }
    static const char* stage(int visit) { return visit == 0 ? "pre" : "post"; }

private slots:
    void aNewScannerIsNoEffectOfTheDrugOrOfTime() {
        writeTrial("group,scanner", 2, [](int person, int visit) {
            const bool moved = visit == 1 && (person % 2 == 0) != (person < 8);
            return Visit{stage(visit), fmt::format("{},{}", arm(person), moved ? "Prisma" : "Trio"), moved ? 0.3 : 0};
        });
        QCOMPARE_GT(largestT("--change pre,post --adjust none"), 4);
        QCOMPARE_LT(largestT("--change pre,post"), 3.5);
        QCOMPARE_LT(largestT("--change pre,post --effect change"), 3.5);
    }

    void namingMotionBringsItsChange() {
        writeTrial("group,fd", 2, [](int person, int visit) {
            const double motion = 0.1 + 0.01 * (person % 7) + visit * 0.02 * (person % 11);
            return Visit{stage(visit), fmt::format("{},{:.2f}", arm(person), motion), 2 * motion};
        });
        QCOMPARE_GT(largestT("--change pre,post --effect change --adjust none"), 6);
        QCOMPARE_LT(largestT("--change pre,post --effect change --adjust motion"), 3.5);
    }

    void theOrderOfACrossOverIsNoEffect_data() {
        QTest::addColumn<QString>("column");
        for (const char* column : {"period", "sequence", "acq_time"}) {
            QTest::newRow(column) << column;
        }
    }

    void theOrderOfACrossOverIsNoEffect() {
        QFETCH(QString, column);
        writeTrial(column.toStdString(), 2, [&](int person, int visit) {
            const bool drugFirst = person >= 8;
            const int period = (visit == 0) == drugFirst ? 1 : 2;
            const std::string cell = column == "period"     ? std::to_string(period)
                                     : column == "sequence" ? drugFirst ? "drug-placebo" : "placebo-drug"
                                                            : fmt::format("2021-0{}-{}", period, 10 + person % 15);
            return Visit{arm(visit), cell, 0.2 * period};
        });
        for (const QString words : {"--label visit", "--ungrouped --change placebo,drug --effect change"}) {
            QCOMPARE_GT(largestT(words + " --adjust none"), 4);
            QCOMPARE_LT(largestT(words), 3.5);
        }
    }

    void anUnknownOrderIsSaidToBe() {
        writeTrial("age", 2, [](int person, int visit) { return Visit{arm(visit), std::to_string(20 + person)}; });
        QVERIFY(run("--label visit").out.contains("Nothing says in which order"));
    }

    void aSlopeRunsOverTheTimeOfTheScans_data() {
        QTest::addColumn<QString>("columns");
        QTest::newRow("months") << "months";
        QTest::newRow("dates") << "date_entered,scan_date";
    }

    /// Both arms change by as much each month, but one was scanned for longer.
    void aSlopeRunsOverTheTimeOfTheScans() {
        QFETCH(QString, columns);
        writeTrial("group," + columns.toStdString(), 3, [&](int person, int visit) {
            const int month = visit * (person % 2 == 0 ? 5 : 2);
            const std::string cells = columns == "months" ? std::to_string(month)
                                                          : fmt::format("2023-01-1{},2021-{:02}-15", visit, month + 1);
            return Visit{fmt::format("T{}", visit + 1), fmt::format("{},{}", arm(person), cells), 0.04 * month};
        });
        QCOMPARE_LT(largestT("--change slope"), 3.5);
        QVERIFY(run("--change slope").err.contains("comes from the column '" + columns.section(',', -1)));
    }
};

COHORTEX_TEST(TrialConfoundsTest)

}  // namespace cohortex::test

#include "trial_confounds_test.moc"
