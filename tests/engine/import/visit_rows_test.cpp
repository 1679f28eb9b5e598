#include "engine/cohort/columns.h"
#include "engine/cohort/dates.h"
#include "engine/cohort/visit_names.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <fmt/format.h>

namespace cohortex::test {

/// How the scans' visits meet the table's rows, and in which order they come.
class VisitRowsTest : public QObject {
    Q_OBJECT

    static constexpr int kPeople = LabFolder::kSubjects;
    static inline const Words kByVisit = {"--pattern", "{person}_{visit}.csv"};

    static Words with(Words words, const Words& more) {
        append(words, more);
        return words;
    }

    /// The first connection is a hundredth of the `mark` in the scan's own row, and rises by 0.1 at each visit.
    static int markOf(int person, int visit) { return 10 * visit + person; }

    static void writeScans(const LabFolder& lab, const std::function<std::string(int, int)>& name, int visits) {
        for (int scan = 0; scan < kPeople * visits; ++scan) {
            Eigen::MatrixXd matrix = LabFolder::correlations(scan);
            matrix(0, 1) = matrix(1, 0) = 0.01 * markOf(scan / visits, scan % visits);
            lab.write(name(scan / visits, scan % visits), gridText(matrix));
        }
    }

    static void writeScans(const LabFolder& lab, const Words& visits) {
        writeScans(
            lab, [&](int person, int visit) { return fmt::format("{}_{}.csv", LabFolder::id(person), visits[visit]); },
            static_cast<int>(visits.size()));
    }

    /// The last visit's rows come first, so that taking the first row is wrong.
    static std::string longTable(const std::string& heading, int visits,
                                 const std::function<std::string(int, int)>& cells) {
        std::string text = fmt::format("id,{},mark\n", heading);
        for (int row = kPeople * visits - 1; row >= 0; --row) {
            const int person = row % kPeople;
            text += fmt::format("{},{},{}\n", LabFolder::id(person), cells(person, row / kPeople),
                                markOf(person, row / kPeople));
        }
        return text;
    }

    static void writeRows(const LabFolder& lab, const std::string& column, const Words& values) {
        lab.write("participants.csv",
                  longTable(column + ",group", static_cast<int>(values.size()),
                            [&](int person, int visit) { return values[visit] + ',' + LabFolder::group(person); }));
    }

    static int scansWithOwnRow(const Cohort& cohort) {
        const int column = requireColumn(cohort.columns, "mark");
        return static_cast<int>(std::ranges::count_if(cohort.subjects, [&](const Subject& scan) {
            return std::to_string(std::lround(100 * scan.connectivity()(0, 1))) == scan.attributes[column];
        }));
    }

    static Words words(const QString& text) { return splitText(text.toStdString(), ','); }

private slots:
    void eachScanTakesTheRowOfItsVisit_data() {
        QTest::addColumn<QString>("ofScans");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("ofRows");
        QTest::addColumn<bool>("asked");
        QTest::newRow("a unit in the heading") << "M0,M6,M12" << "month" << "0,6,12" << false;
        QTest::newRow("an unknown heading") << "V1,V2" << "Zeitpunkt" << "1,2" << false;
        QTest::newRow("short forms") << "BL,FU" << "visit" << "Baseline,Follow-up" << false;
        QTest::newRow("ADNI") << "M00,M06,M12" << "VISCODE" << "bl,m06,m12" << false;
        QTest::newRow("spelled out") << "w0,w8" << "when" << "baseline,8 weeks" << false;
        QTest::newRow("counted from 0 and 1") << "T1,T2" << "time" << "0,1" << true;
        QTest::newRow("other words") << "01,02" << "phase" << "pre,post" << true;
    }

    void eachScanTakesTheRowOfItsVisit() {
        QFETCH(QString, ofScans);
        QFETCH(QString, column);
        QFETCH(QString, ofRows);
        QFETCH(bool, asked);
        const LabFolder lab;
        writeScans(lab, words(ofScans));
        writeRows(lab, column.toStdString(), words(ofRows));
        Words options = kByVisit;
        if (asked) {
            const Ambiguity question = questionOf([&] { lab.open(options); });
            QCOMPARE(question.option, "visit-rows");
            append(options, {"--visit-rows", question.choices.front().value});
        }
        const Cohort cohort = lab.open(options);
        QCOMPARE(scansWithOwnRow(cohort), kPeople * std::ssize(words(ofScans)));
        const auto firstPerson = std::span(cohort.subjects).first(words(ofScans).size());
        QVERIFY(std::ranges::is_sorted(firstPerson, {}, [](const Subject& scan) { return scan.connectivity()(0, 1); }));
    }

    void twoNumberedColumnsAreAQuestion() {
        const LabFolder lab;
        writeScans(lab, {"V1", "V2"});
        lab.write("participants.csv", longTable("dose,period,group", 2, [](int person, int visit) {
                      return fmt::format("{},{},{}", 1 + (person + visit) % 2, visit + 1, LabFolder::group(person));
                  }));
        QCOMPARE(answersTo(questionOf([&] { lab.open(kByVisit); })),
                 Words({"dose:V1=1,V2=2", "period:V1=1,V2=2", "first"}));
        QCOMPARE(scansWithOwnRow(lab.open(with(kByVisit, {"--visit-rows", "period:V1=1,V2=2"}))), 2 * kPeople);
        QCOMPARE(scansWithOwnRow(lab.open(with(kByVisit, {"--visit-rows", "first"}))), kPeople);
        QCOMPARE(scansWithOwnRow(lab.open(with(kByVisit, {"--visit-rows", "row:V1=2,V2=1"}))), 2 * kPeople);
        VERIFY_REFUSED(lab.open(with(kByVisit, {"--visit-rows", "period"})), "COLUMN:VISIT=VALUE");
    }

    void aLongTableJoinsInEitherOrder() {
        const LabFolder lab;
        writeScans(lab, {"pre", "post"});
        lab.writeTable();
        lab.write("table_of_visits.csv",
                  longTable("visit", 2, [](int, int visit) { return visit == 0 ? "pre" : "post"; }));
        for (const Words& tables :
             {Words{"./participants.csv", "./table_of_visits.csv"}, {"./table_of_visits.csv", "./participants.csv"}}) {
            const Cohort cohort = lab.open(with(kByVisit, {"--table", tables[0], "--table", tables[1]}));
            QCOMPARE(scansWithOwnRow(cohort), 2 * kPeople);
            QCOMPARE(cohort.groupSizes(), std::vector({kPeople, kPeople}));
        }
    }

    void aJoinedTableMayLackVisitsOrHaveMore() {
        const LabFolder lab;
        writeScans(lab, {"baseline", "week8"});
        const Words both = with(kByVisit, {"--table", "./participants.csv", "--table", "./table_of_scores.csv"});
        lab.write("table_of_scores.csv", "id,week,score\ns01,0,1\ns01,8,2\ns01,24,3\ns02,0,4\ns02,24,5\n");
        for (const bool ofVisits : {false, true}) {
            if (ofVisits) {
                writeRows(lab, "visit", {"baseline", "week8"});
            } else {
                lab.writeTable();
            }
            const Cohort cohort = lab.open(both);
            QCOMPARE(cohort.groupSizes(), std::vector({kPeople, kPeople}));
            QCOMPARE(cohort.subjects[1].attributes[requireColumn(cohort.columns, "score")], "2");
            QCOMPARE(cohort.subjects[3].attributes[requireColumn(cohort.columns, "score")], "");
            QCOMPARE(cohort.subjects[2].attributes[requireColumn(cohort.columns, "score@24")], "5");
        }
        writeRows(lab, "visit", {"1", "2"});
        lab.write("table_of_scores.csv", "id,visit,score\ns01,0,1\ns01,1,2\n");
        VERIFY_REFUSED(lab.open(both), "Name the visits alike");
    }

    void theScansOfOneVisitTakeItsRows() {
        const LabFolder lab;
        writeScans(lab, {"pre", "post"});
        writeRows(lab, "visit", {"pre", "post"});
        QCOMPARE(scansWithOwnRow(lab.open({"--glob", "*_pre.csv"})), kPeople);
        writeRows(lab, "visit", {"0", "1"});
        QCOMPARE(answersTo(questionOf([&] { lab.open({"--glob", "*_pre.csv", "--target", "mark"}); })),
                 Words({"visit=0", "visit=1"}));
        writeScans(lab, {"ses-1"});
        QCOMPARE(questionOf([&] { lab.open({"--glob", "*_ses-1.csv"}); }).option, "visit-rows");
        QCOMPARE(scansWithOwnRow(lab.open({"--glob", "*_ses-1.csv", "--visit-rows", "visit:1=0"})), kPeople);
        QCOMPARE(lab.open({"--glob", "*_ses-1.csv", "--visit-rows", "visit:1=1"}).size(), kPeople);
    }

    void aMarkAtOneVisitStaysThere() {
        const LabFolder lab;
        writeScans(lab, {"pre", "post"});
        lab.write("participants.csv", longTable("visit,group,failed", 2, [](int person, int visit) {
                      return fmt::format("{},{},{}", visit == 0 ? "pre" : "post", LabFolder::group(person),
                                         visit == 1 && person < 3 ? "yes" : "");
                  }));
        QCOMPARE(lab.open({"--visit", "pre", "--where", "failed!=yes"}).size(), kPeople);
        QCOMPARE(lab.open({"--visit", "post", "--where", "failed!=yes"}).size(), kPeople - 3);
    }

    void datesOverruleNames() {
        const Words visits = {"baseline", "endtreatment", "followup"};
        const LabFolder lab;
        writeScans(lab, visits);
        lab.write("participants.csv", longTable("visit,group,day", 3, [&](int person, int visit) {
                      return fmt::format("{},{},202{}-01-1{}", visits[visit], LabFolder::group(person), visit, person);
                  }));
        QCOMPARE(visitNames(lab.open()), visits);
    }

    void aGroupThatIsWrittenOnceHoldsForEveryVisit() {
        for (const int written : {0, 2}) {
            const LabFolder lab;
            writeScans(lab, {"baseline", "month6"});
            const Words events = {"baseline_arm_1", "month_6_arm_1", "enrolment_arm_1"};
            lab.write("participants.csv", longTable("redcap_event_name,group", 3, [&](int person, int visit) {
                          return events[visit] + ',' + (visit == written ? LabFolder::group(person) : "");
                      }));
            QCOMPARE(lab.open().groupSizes(), std::vector({kPeople, kPeople}));
        }
    }

    void theVisitsOfACrossOverAreItsPeriods() {
        const LabFolder lab;
        const auto treatment = [](int person, int period) {
            return (person < 2) == (period == 0) ? "drug" : "placebo";
        };
        writeScans(
            lab,
            [&](int person, int period) {
                return fmt::format("{}_{}.csv", LabFolder::id(person), treatment(person, period));
            },
            2);
        lab.write("participants.csv", longTable("period,treatment", 2, [&](int person, int period) {
                      return fmt::format("{},{}", period + 1, treatment(person, period));
                  }));
        const Cohort cohort = lab.open({"--label", "treatment"});
        QCOMPARE(scansWithOwnRow(cohort), 2 * kPeople);
        QCOMPARE(visitNames(cohort), Words({"1", "2"}));
        QVERIFY(isCrossOver(cohort));
        QCOMPARE(visitNames(lab.open({"--label", "treatment", "--change", "placebo,drug"})),
                 Words({"drug", "placebo"}));
    }

    void scansOfDifferentDaysAreNotPooled() {
        const LabFolder lab;
        writeScans(lab, [](int person, int visit) { return fmt::format("MR{}.csv", 900 - markOf(person, visit)); }, 2);
        lab.write("participants.csv",
                  replacedText(longTable("scan,day,group", 2,
                                         [](int person, int visit) {
                                             return fmt::format("MR{},{}/03/{},{}", 900 - markOf(person, visit),
                                                                10 + person, 2020 + visit, LabFolder::group(person));
                                         }),
                               "id,", "subject,"));
        QVERIFY(lacksVisitChoice(lab.open({"--id", "scan"})));
        const Cohort change = lab.open({"--id", "scan", "--change", "slope"});
        QCOMPARE(change.visitSummary->timeUnit, "year");
        QCOMPARE_LT(std::abs(change.subjects.front().connectivity()(0, 1) - 0.1), 0.005);
    }

    void aColumnOfMonthsGivesVisitsOfSeveralRuns() {
        const LabFolder lab;
        writeScans(lab, [](int person, int scan) { return fmt::format("MR{}.csv", 900 - markOf(person, scan)); }, 4);
        lab.write("participants.csv",
                  replacedText(longTable("scan,month,group", 4,
                                         [](int person, int scan) {
                                             return fmt::format("MR{},{},{}", 900 - markOf(person, scan), scan / 2 * 6,
                                                                LabFolder::group(person));
                                         }),
                               "id,", "subject,"));
        QCOMPARE(visitNames(lab.open({"--id", "scan"})), Words({"0", "6"}));
    }

    void aVisitHasOneSpelling() {
        const LabFolder lab;
        lab.writeTable();
        writeScans(
            lab,
            [](int person, int visit) {
                return fmt::format("{}_ses-{}{}.csv", LabFolder::id(person), person < 3 ? "" : "0", visit + 1);
            },
            2);
        QCOMPARE(visitNames(lab.open()), Words({"01", "02"}));
        QCOMPARE(lab.open({"--change", "1,2"}).size(), kPeople);
    }

    void aSlopeNeedsTheOrderOfTheVisits() {
        const Words visits = {"acute", "subacute", "chronic"};
        const LabFolder lab;
        writeScans(lab, visits);
        lab.writeTable();
        VERIFY_STATED(lab.open(kByVisit), "do not show their order");
        const Words slope = with(kByVisit, {"--change", "slope"});
        QVERIFY(contains(answersTo(questionOf([&] { lab.open(slope); })), "acute,subacute,chronic"));
        const Cohort ordered = lab.open(with(slope, {"--visit-order", "acute,subacute,chronic"}));
        QCOMPARE_LT(std::abs(ordered.subjects.front().connectivity()(0, 1) - 0.1), 0.005);
        VERIFY_REFUSED(lab.open(with(slope, {"--visit-order", "acute,chronic"})), "each visit once");

        lab.write("participants.csv", longTable("visit,age,group", 3, [&](int person, int visit) {
                      return fmt::format("{},{}.{},{}", visits[visit], 40 + person, visit, LabFolder::group(person));
                  }));
        QCOMPARE(visitNames(lab.open(kByVisit)), visits);
    }

    void namesGiveAnOrderOnlyIfTheyMeanOne() {
        for (const char* known :
             {"pre,post", "pre,mid,post", "T2,T10", "baseline,week2,month12", "BL,6M,24M", "D0,D7,M6",
              "screening,baseline,V4,final", "fu1,fu2", "2020-01-31,2021-01-01", "d0129,d1200"}) {
            Words shuffled = words(known);
            std::ranges::reverse(shuffled);
            std::ranges::sort(shuffled, visitPrecedes, [](const std::string& name) { return VisitId{name}; });
            QCOMPARE(shuffled, words(known));
            QVERIFY2(namesGiveOrder(shuffled), known);
        }
        for (const char* unknown :
             {"exit,intake", "BL,SC,V04", "preop,3m,postop", "Feb,Jan", "evening,morning", "01-02-21,01-03-20"}) {
            QVERIFY2(!namesGiveOrder(words(unknown)), unknown);
        }
    }

    void eachPersonsOwnDaysAreNumbered() {
        const LabFolder lab;
        writeScans(
            lab,
            [](int person, int visit) {
                return fmt::format("{}_d{:04}.csv", LabFolder::id(person), 900 * visit + 31 * person);
            },
            2);
        lab.writeTable();
        QCOMPARE(visitNames(lab.open(kByVisit)), words("1,2"));
    }

    void aSlopeGoesByTimesInMixedUnits() {
        const LabFolder lab;
        writeScans(lab, {"D0", "D7", "W2"});
        lab.writeTable();
        const Cohort cohort = lab.open(with(kByVisit, {"--change", "slope"}));
        QCOMPARE(cohort.visitSummary->timeUnit, "day");
        QCOMPARE_LT(std::abs(7 * cohort.subjects.front().connectivity()(0, 1) - 0.1), 0.005);
    }

    void datesAreReadByTheirWholeColumn() {
        const Words iso = {"2021-03-31", "", "2019-02-01"};
        for (const char* spelled : {"31/03/2021,,01/02/2019", "3/31/21,,2/1/19", "31.03.2021,,1.2.2019",
                                    "31-Mar-21,,01-FEB-19", "31MAR2021,,01FEB2019", "2021/3/31,,2019/2/1"}) {
            QCOMPARE(isoDates(words(spelled)), iso);
        }
        for (const char* other :
             {"01/02/2021,03/04/2021", "31/03/2021,03/31/2021", "1.2.10,1.3.12", "31032021,01022019"}) {
            QCOMPARE(isoDates(words(other)), words(other));
        }
        QCOMPARE(isoDates(words("31032021,,01022019"), DateForms::AlsoBareDigits), iso);
    }

    void datedFilesAreNumberedByDay() {
        const LabFolder lab;
        lab.writeTable();
        writeScans(
            lab,
            [](int person, int visit) {
                return fmt::format("{}_{}-0{}-202{}.csv", LabFolder::id(person), 28 - 10 * visit, person + 1, visit);
            },
            2);
        QCOMPARE_LT(std::abs(lab.open(with(kByVisit, {"--change", "1,2"})).subjects.front().connectivity()(0, 1) - 0.1),
                    0.005);
    }

    void aNumberMayTellTheScansOfALongTableApart() {
        const LabFolder lab;
        std::string text = "subject,group,month,roi1,roi2,r\n";
        for (int scan = 0; scan < 2 * kPeople; ++scan) {
            const Eigen::MatrixXd matrix = LabFolder::correlations(scan);
            for (int from = 0; from < LabFolder::kRegions; ++from) {
                for (int to = 0; to < from; ++to) {
                    text += fmt::format("{},{},{},R{},R{},{}\n", LabFolder::id(scan / 2), LabFolder::group(scan / 2),
                                        scan % 2 * 6, from, to, matrix(from, to));
                }
            }
        }
        lab.write("edges.csv", text);
        QCOMPARE(visitNames(lab.open()), Words({"0", "6"}));
    }
};

COHORTEX_TEST(VisitRowsTest)

}  // namespace cohortex::test

#include "visit_rows_test.moc"
