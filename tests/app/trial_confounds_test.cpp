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
        std::string name;  ///< Empty if it was missed.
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
            if (!visit.name.empty()) {
                list += fmt::format("trial/{}.csv,p{},{},{}\n", scan, scan / visits, visit.name, visit.cells);
            }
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
        for (const char* column : {"period", "study_period", "order", "sequence", "drug_order", "seq", "acq_time"}) {
            QTest::newRow(column) << column;
        }
    }

    void theOrderOfACrossOverIsNoEffect() {
        QFETCH(QString, column);
        writeTrial(column.toStdString(), 2, [&](int person, int visit) {
            const bool drugFirst = person >= 8;
            const int period = (visit == 0) == drugFirst ? 1 : 2;
            const std::map<QString, std::string> cells{
                {"period", std::to_string(period)},
                {"study_period", fmt::format("P{}", period)},
                {"order", std::to_string(period)},
                {"sequence", drugFirst ? "drug-placebo" : "placebo-drug"},
                {"drug_order", drugFirst ? "drug_first" : "placebo_first"},
                {"seq", drugFirst ? "AB" : "BA"},
                {"acq_time", fmt::format("2021-0{}-{}", period, 10 + person % 15)}};
            return Visit{arm(visit), cells.at(column), 0.2 * period};
        });
        for (const QString words : {"--label visit", "--ungrouped --change placebo,drug --effect change"}) {
            QCOMPARE_GT(largestT(words + " --adjust none"), 4);
            QCOMPARE_LT(largestT(words), 3.5);
            VERIFY_DONE(lab_.run("report found --overwrite --out found.html"));
        }
    }

    void aModelOfTheOrderOfACrossOverTellsNothingBeyondIt() {
        writeTrial("treatment", 2, [](int person, int visit) {
            return Visit{fmt::format("visit{}", visit + 1), arm(person < 6 ? visit : visit + 1), 0.2 * visit};
        });
        VERIFY_DONE(lab_.run("evaluate --scans trial.csv --label treatment --methods linear --out run"));
        QVERIFY(lab_.read("run/verdict.csv").contains("chance,yes") &&
                lab_.read("run/verdict.csv").contains("covariates,no"));
        VERIFY_DONE(lab_.run("report run --out run.html"));
        QVERIFY(lab_.read("run.html").contains("80 scans of 40 people"));
    }

    /// Connection and score change in everybody by week 4, and then stay. Half of one arm leaves after that.
    void leavingEarlyIsNoEffectOnASlope() {
        Random random(2);
        writeTrial("group,score", 3, [&](int person, int visit) {
            return Visit{visit == 2 && person % 4 == 0 ? "" : fmt::format("week{}", std::array{0, 4, 24}[visit]),
                         fmt::format("{},{:.2f}", arm(person), (visit > 0 ? 14 : 24) + random.normal()),
                         visit > 0 ? 0.3 : 0};
        });
        for (const QString words : {"--change slope", "--change slope --effect score"}) {
            QCOMPARE_GT(largestT(words + " --adjust none"), 4);
            QCOMPARE_LT(largestT(words), 3.5);
        }
        QCOMPARE(largestT("--change slope --classical"), largestT("--change slope --classical --adjust none"));
    }

    void aLongerWaitIsNoLinkBetweenTwoChanges() {
        Random random(2);
        writeTrial("group,months,score", 2, [&](int person, int visit) {
            const int months = visit * (3 + person % 13);
            return Visit{stage(visit),
                         fmt::format("{},{},{:.2f}", arm(person), months, 30 - months + 2 * random.normal()),
                         0.02 * months};
        });
        QCOMPARE_GT(largestT("--change pre,post --effect score --adjust none"), 4);
        QCOMPARE_LT(largestT("--change pre,post --effect score"), 3.5);
        QCOMPARE_GT(largestT("--change pre,post --effect change"), 10);
        QCOMPARE_GT(largestT("--change pre,post --effect months"), 6);
    }

    void armsThatWaitedALittleLongerGetACaution() {
        writeTrial("group,months", 2, [&](int person, int visit) {
            const int months = visit * (person % 2 == 0 ? 12 : 15);
            return Visit{stage(visit), fmt::format("{},{}", arm(person), months), 0.02 * months};
        });
        QVERIFY(run("--change pre,post").out.contains("differ too much in their time between scans"));
    }

    /// The one slope over two days is some hundred times as noisy as the others.
    void oneEarlyLeaverMakesNoChangeOfEverybody() {
        writeTrial("group", 3, [&](int person, int visit) {
            return Visit{person == 0 && visit == 2 ? "" : fmt::format("day{}", std::array{0, 2, 700}[visit]),
                         arm(person)};
        });
        QCOMPARE_LT(largestT("--change slope --effect change"), 3.5);
    }

    void manyWaysOfMissingVisitsLeaveTheEffect() {
        writeTrial("group", 8, [&](int person, int visit) {
            const bool missed = visit > 0 && visit < 7 && (person >> (visit - 1)) % 2 == 1;
            return Visit{missed ? "" : fmt::format("week{}", visit), arm(person), person % 2 == 0 ? 0.02 * visit : 0};
        });
        QCOMPARE_GT(largestT("--change slope"), 6);
    }

    void aFailedSecondScanIsLeftOutOfAChange() {
        writeTrial("group,rest_qc,SNRI", 2, [&](int person, int visit) {
            const bool failed = visit == 1 && person % 2 == 0 && person < 30;
            return Visit{stage(visit),
                         fmt::format("{},{},{}", arm(person), failed ? "fail" : "pass", failed ? "yes" : "no"),
                         failed ? 0.4 : 0};
        });
        QCOMPARE_LT(largestT("--change pre,post --where rest_qc=pass"), 3.5);
        QCOMPARE_GT(largestT("--change pre,post --where SNRI=no"), 6);
        QVERIFY(run("--change pre,post --where SNRI=no").err.contains("set it on 'SNRI@post' too"));
    }

    void theDatesThatThereAreCount() {
        writeTrial("group,scan_date", 2, [&](int person, int visit) {
            const int month = visit * (1 + person / 2 % 7 + 3 * (person % 2));
            return Visit{stage(visit),
                         fmt::format("{},{}", arm(person),
                                     visit == 1 && person < 10 ? "" : fmt::format("2021-{:02}-15", month + 1)),
                         0.04 * month};
        });
        QCOMPARE_GT(largestT("--change pre,post --adjust none"), 3.5);
        QCOMPARE_LT(largestT("--change pre,post"), 3);
    }

    void missingDatesRefuseNothing() {
        writeTrial("group,scan_date", 2, [&](int person, int visit) {
            const std::string date = fmt::format("2021-{:02}-15", 1 + visit * (1 + person % 7));
            return Visit{stage(visit), fmt::format("{},{}", arm(person), visit == 1 && person % 2 == 1 ? "" : date)};
        });
        const Finished done = run("--change pre,post");
        QVERIFY(done.out.contains("40 people") && done.err.contains("too many lack it"));
    }

    void aParallelTrialHasNoPeriod() {
        Random random(2);
        writeTrial("group,thought_disorder,time,sequence,scan_date", 2, [&](int person, int visit) {
            return Visit{visit == 0 ? "intake" : "exit",
                         fmt::format("{},{},{:.0f},{},{}-03-01", arm(person), 1 + (person + visit) % 2,
                                     60 + 9 * random.normal(), person < 2 ? "multiband" : "EPI",
                                     person == 5 ? 2021 - visit : 2021 + visit),
                         0.1 * visit};
        });
        const QString words = "--change intake,exit --effect change";
        QCOMPARE(largestT(words), largestT(words + " --adjust group"));
    }

    void aWordAmongRatingsIsAMissingValue() {
        writeTrial("group,CGI", 1, [&](int person, int) {
            return Visit{"pre", fmt::format("{},{}", arm(person), person < 2 ? "ND" : std::to_string(1 + person % 7))};
        });
        QCOMPARE(largestT("--effect CGI"), largestT("--effect CGI --where CGI!=ND"));
    }

    void aGroupOutsideTheContrastDoesNotChooseItsCovariates() {
        writeTrial("group,months", 2, [&](int person, int visit) {
            const int months = visit * (person < 8 ? 60 : 1 + person / 2 % 7 + 3 * (person % 2));
            return Visit{stage(visit), fmt::format("{},{}", person < 8 ? "healthy" : arm(person), months),
                         0.02 * months};
        });
        QCOMPARE(largestT("--change pre,post --contrast drug,placebo"),
                 largestT("--change pre,post --where group=drug,placebo"));
    }

    void thePeriodIsNoLinkWithAScore() {
        Random random(2);
        writeTrial("period,score", 2, [&](int person, int visit) {
            const int period = 1 + (person + visit) % 2;
            return Visit{arm(visit), fmt::format("{},{:.2f}", period, 5 * period + random.normal()), 0.2 * period};
        });
        for (const QString words : {"--target score --visit all", "--ungrouped --change placebo,drug --effect score",
                                    "--target score --change placebo,drug"}) {
            QCOMPARE_GT(largestT(words + " --adjust none"), 6);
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
        const Finished done = run("--change slope");
        QVERIFY(done.err.contains("comes from the column '" + columns.section(',', -1)));
        QVERIFY(done.out.contains("differ too much in their time between scans"));
    }
};

COHORTEX_TEST(TrialConfoundsTest)

}  // namespace cohortex::test

#include "trial_confounds_test.moc"
