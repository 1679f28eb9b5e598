#include "engine/import/subjects/scan_list.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <fmt/ranges.h>

namespace cohortex::test {

/// The ways in which labs keep their arrays, lists and tables.
class LabHabitsTest : public QObject, LabFolder {
    Q_OBJECT

    static NamedArray stackOf(const std::string& name, const std::vector<int>& subjects) {
        NamedArray array{name, {subjects.size(), kRegions, kRegions}};
        for (const int subject : subjects) {
            append(array.values, arrayOf("", correlations(subject)).values);
        }
        return array;
    }

    /// Whether everybody has the scan of the subject whose number is their age, less 20.
    static bool agesHaveTheirScans(const Cohort& cohort) {
        return cohort.size() == kSubjects && std::ranges::all_of(cohort.subjects, [](const Subject& one) {
                   const double age = one.observation.number(kAge);
                   return age >= 20 &&
                          one.connectivity().isApprox(correlations(static_cast<int>(age) - 20).cast<float>());
               });
    }

    static std::string peopleIn(const Cohort& cohort) {
        return countsText(convertAll(cohort.subjects, &Subject::identity));
    }

    /// A row of edges under headers such as "0-1".
    static std::string edgesText(std::optional<int> subject) {
        std::string text;
        for (int cell = 0; cell < kRegions * kRegions; ++cell) {
            if (const int from = cell / kRegions, to = cell % kRegions; from < to) {
                text +=
                    subject ? fmt::format(",{}", correlations(*subject)(from, to)) : fmt::format(",{}-{}", from, to);
            }
        }
        return text + '\n';
    }

private slots:
    void init() { std::filesystem::remove_all(at("")); }

    void rowsFollowTheScansOnlyWithinTheirStack() {
        write("patients.npy", npyBytes(stackOf("", {0, 1, 2})));
        write("controls.npy", npyBytes(stackOf("", {3, 4, 5, 6, 7})));
        write("demographics.csv", "group,age\npatient,20\ncontrol,23\npatient,21\npatient,22\ncontrol,24\ncontrol,"
                                  "25\ncontrol,26\ncontrol,27\n");
        QVERIFY(agesHaveTheirScans(open()));
        write("demographics.csv", "group,age\n1,20\n1,21\n1,22\n2,23\n2,24\n2,25\n2,26\n2,27\n");
        QVERIFY(agesHaveTheirScans(open()));
        QVERIFY(agesHaveTheirScans(importCohort(open().recipe, {})));
        write("patients.npy", npyBytes(stackOf("", {0, 1, 2, 3})));
        write("controls.npy", npyBytes(stackOf("", {4, 5, 6, 7})));
        write("demographics.csv", "group,age\n1,20\n1,21\n1,22\n1,23\n2,24\n2,25\n2,26\n2,27\n");
        VERIFY_REFUSED(open(), "alphabetical order, from 'controls");
    }

    void stacksOfVisitsTakeTheirOwnRowsOfALongTable() {
        write("pre.npy", npyBytes(stackOf("", {0, 2, 4, 6})));
        write("post.npy", npyBytes(stackOf("", {1, 3, 5, 7})));
        write("demographics.csv", "id,visit,group,age\na,pre,X,20\na,post,X,21\nb,pre,X,22\nb,post,X,23\nc,pre,Y,24\nc,"
                                  "post,Y,25\nd,pre,Y,26\nd,post,Y,27\n");
        QVERIFY(agesHaveTheirScans(open({"--match", "rows"})));
        QCOMPARE(peopleIn(open({"--match", "rows"})), "4 people, 4 with both visits");
    }

    void eachStackHasTheListOfIdsInItsFolder() {
        writeTable();
        write("North/fc.npy", npyBytes(stackOf("", {3, 2, 1, 0})));
        write("North/subject_ids.txt", "s04\ns03\ns02\ns01\n");
        write("South/fc.npy", npyBytes(stackOf("", {4, 5, 6, 7})));
        write("South/subject_ids.txt", "s05\ns06\ns07\ns08\n");
        VERIFY_IS_LAB_COHORT(open());
    }

    void aListOfIdsMayBeAnArrayOrNamedAfterItsStack() {
        writeTable();
        write("fc.npy", npyBytes(stackOf("", {7, 6, 5, 4, 3, 2, 1, 0})));
        write("participants.csv", replacedText(tableText(), "s0", ""));
        write("subject_ids.npy", npyBytes({"", {kSubjects}, {8, 7, 6, 5, 4, 3, 2, 1}}));
        VERIFY_IS_LAB_COHORT(open());
        init();
        writeTable();
        write("ASD_fc.npy", npyBytes(stackOf("", {6, 4, 2, 0})));
        write("ASD_ids.txt", "s07\ns05\ns03\ns01\n");
        write("TD_fc.npy", npyBytes(stackOf("", {1, 3, 5, 7})));
        write("TD_ids.txt", "s02\ns04\ns06\ns08\n");
        VERIFY_IS_LAB_COHORT(open());
    }

    void aShortenedGroupFindsItsOwnRow() {
        std::string table = "id,group,age\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            table += fmt::format("{},{},{}\n", 1 + subject / 2, subject % 2 == 0 ? "patient" : "control", 20 + subject);
            write(fmt::format("{}0{}.csv", subject % 2 == 0 ? "PAT" : "CON", 1 + subject / 2),
                  gridText(correlations(subject)));
        }
        write("participants.csv", table);
        const Cohort cohort = open({"--pattern", answersTo(questionOf([&] { open(); })).front()});
        QVERIFY(agesHaveTheirScans(cohort));
        QCOMPARE(peopleIn(cohort), "8 people");
    }

    void aFourthAxisIsAskedAbout() {
        writeTable();
        const std::vector<int> subjects =
            convertAll(indicesBelow(2 * kSubjects), [](int scan) { return scan / 2 + (scan % 2 == 0 ? 20 : 0); });
        NamedArray bands = stackOf("fc", subjects);
        bands.shape = {kSubjects, 2, kRegions, kRegions};
        write("all.npy", npyBytes(bands));
        const Ambiguity question = questionOf([&] { open(); });
        QVERIFY(contains(answersTo(question), "all.npy/{measure}/{person}"));
        QVERIFY(QString(question.what()).contains("8 x 2 x 7 x 7") &&
                !QString(question.what()).contains("--visit all"));
        VERIFY_IS_LAB_COHORT(open({"--pattern", "all.npy/{measure}/{person}", "--measure", "2", "--match", "rows"}));
        const Cohort visits = open({"--pattern", "all.npy/{visit}/{person}", "--match", "rows"});
        QCOMPARE(peopleIn(visits), "8 people, 8 with both visits");
    }

    void aListOfAgesJoinsByOrderWhereThereIsOne() {
        writeNpz(at("all.npz"), {stack("fc", true), {"group", {kSubjects}, {1, 2, 1, 2, 1, 2, 1, 2}}});
        write("ages.txt", "20\n21\n22\n23\n24\n25\n26\n27\n");
        VERIFY_IS_LAB_COHORT(open({"--table", "./ages.txt"}));
        QVERIFY(agesHaveTheirScans(open({"--table", "./ages.txt"})));
        const Words both = {"--table", "./groups.csv", "--table", "./ages.txt"};
        write("groups.csv", "id,group\na,X\nb,Y\nc,X\nd,Y\ne,X\nf,Y\ng,X\nh,Y\n");
        QVERIFY(agesHaveTheirScans(open(both)));
        write("ages.txt", "20\n21\n22\n");
        VERIFY_REFUSED(open(both), "3 values for 8 rows");
        write("groups.csv", "id,group\nb,Y\na,X\nc,X\n");
        VERIFY_REFUSED(open(both), "not sorted by ID");
    }

    void labelsMayBeAVectorBesideTheStack() {
        write("X.npy", npyBytes(stack("", true)));
        write("y.npy", npyBytes({"", {kSubjects}, {0, 1, 0, 1, 0, 1, 0, 1}}));
        VERIFY_IS_LAB_COHORT(open({"--table", answersTo(questionOf([&] { open(); })).at(0)}));
    }

    void anEdgeTableKeepsItsVisitsBesideAnotherTable() {
        writeTable();
        std::string text = "id,timepoint" + edgesText({});
        for (int scan = 0; scan < 2 * kSubjects; ++scan) {
            text += fmt::format("{},{}{}", id(scan % kSubjects), 1 + scan / kSubjects, edgesText(scan));
        }
        write("edges.csv", text);
        QCOMPARE(peopleIn(open()), "8 people, 8 with both visits");
        VERIFY_IS_LAB_COHORT(open({"--visit", "1"}));
    }

    void aLongTableHasARowForEachEdgeOfEachScan() {
        std::string text = "subject,group,roi1,roi2,r\n";
        for (int cell = 0; cell < kSubjects * kRegions * kRegions; ++cell) {
            const int subject = cell % kSubjects;
            const int edge = cell / kSubjects;
            text += fmt::format("{},{},{},{},{}\n", id(subject), cell == 20 ? "asd" : group(subject),
                                1 + edge / kRegions, 1 + edge % kRegions, correlations(subject)(edge));
        }
        write("edges.csv", text);
        VERIFY_IS_LAB_COHORT(open());
    }

    void aTallTableHasEverybodysRowsOneBelowTheOther() {
        const auto writeTall = [&](const std::function<Eigen::MatrixXd(int)>& values, bool timed) {
            std::string text =
                fmt::format("subject,{}group,{},age\n", timed ? "time," : "", fmt::join(regionNames(), ","));
            for (int subject = 0; subject < kSubjects; ++subject) {
                const Eigen::MatrixXd own = values(subject);
                for (int row = 0; row < own.rows(); ++row) {
                    text += fmt::format("{},{}{},{},{}\n", id(subject), timed ? fmt::format("{},", 2 * row) : "",
                                        group(subject), fmt::join(own.row(row), ","), 20 + subject);
                }
            }
            write("all.csv", text);
        };
        writeTall([](int subject) { return series(subject); }, true);
        VERIFY_IS_LAB_COHORT(open());
        QCOMPARE(open().subjects[3].observation.number(kAge), 23);
        VERIFY_IS_LAB_COHORT(importCohort(open().recipe, {}));
        writeTall(correlations, false);
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_IS_LAB_COHORT(importCohort(open().recipe, {}));
    }

    void aTallTableMayBeSavedByRAndTypedLoosely() {
        const auto writeTall = [&](const std::function<std::string(int, int)>& person) {
            std::string text = fmt::format("\"\",subject,group,{},\n", fmt::join(regionNames(), ","));
            for (int subject = 0, line = 1; subject < kSubjects; ++subject) {
                const Eigen::MatrixXd own = series(subject);
                for (int row = 0; row < own.rows(); ++row) {
                    text += fmt::format("{},{},{},\n", line++, person(subject, row), fmt::join(own.row(row), ","));
                }
            }
            write("all.csv", text);
        };
        writeTall([](int subject, int row) { return row == 0 ? id(subject) + "," + group(subject) : ","; });
        VERIFY_IS_LAB_COHORT(open());
        writeTall([](int subject, int row) { return id(subject) + "," + group(subject) + (row == 3 ? "." : ""); });
        VERIFY_IS_LAB_COHORT(open());
        writeTall([](int subject, int row) { return id(subject) + "," + (row == 9 ? "other" : group(subject)); });
        VERIFY_REFUSED(open(), "line 12: 'group' changes from 'other'");
    }

    void aLastColumnOfTimesIsNoRegion() {
        writeTable();
        Words header = regionNames();
        header.emplace_back("Time");
        writeEach("{}.csv", [&](int subject) {
            Eigen::MatrixXd values(series(subject).rows(), kRegions + 1);
            values << series(subject), Eigen::VectorXd::LinSpaced(values.rows(), 0, 60);
            return gridText(values, {",", header});
        });
        VERIFY_IS_LAB_COHORT(open());
    }

    void eachGroupMayHaveAWorkbookWithASheetForEachPerson() {
        std::map<std::string, std::vector<std::pair<std::string, std::string>>> sheets;
        for (int subject = 0; subject < kSubjects; ++subject) {
            sheets[subject < 6 ? "ASD" : "TD"].emplace_back(id(subject), gridText(correlations(subject)));
        }
        for (const auto& [name, own] : sheets) {
            writeWorkbook(at(name + ".xlsx"), own);
        }
        const Cohort cohort = open();
        QCOMPARE(cohort.groups, Words({"ASD", "TD"}));
        QCOMPARE(cohort.groupSizes(), std::vector({6, 2}));
    }

    void groupsMayBeListsOfIdsOrSheets() {
        writeOwn("scans/{}.csv");
        write("ASD.txt", "s01\ns03\ns05\ns07\n");
        write("TD.txt", "s02\ns04\ns06\ns08\n");
        VERIFY_IS_LAB_COHORT(open());
        writeWorkbook(at("people.xlsx"), {{"ASD", "id,age\ns01,20\ns03,22\ns05,24\ns07,26"},
                                          {"TD", "id,age\ns02,21\ns04,23\ns06,25\ns08,27"}});
        VERIFY_IS_LAB_COHORT(open({"--table", "./people.xlsx"}));
        QVERIFY(agesHaveTheirScans(open({"--table", "./people.xlsx"})));
    }

    void filesOfUnlikeNamesAreOfferedByKind() {
        writeTable();
        writeOwn("{}/fc_{}.csv");
        writeOthers("{}/{} other data v2.csv");
        const Ambiguity question = questionOf([&] { open(); });
        QCOMPARE(question.option, "glob");
        QVERIFY(std::ranges::any_of(question.choices, [&](const Ambiguity::Choice& choice) {
            return errorOf(open({"--glob", choice.value})) < 1e-5;
        }));
    }

    void namesThatCountFromZeroAreNotShifted() {
        write("participants.csv", replacedText(tableText(), "s0", ""));
        for (int subject = 0; subject < kSubjects; ++subject) {
            write(fmt::format("fc_{}.csv", subject), gridText(correlations(subject)));
        }
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"rows", "ids"}));
        VERIFY_IS_LAB_COHORT(open({"--match", "rows"}));
    }

    void aMeanAndOldCopiesAreNobody() {
        writeOwn("{}_fc.csv");
        write("mean_fc.csv", gridText(correlations(30)));
        QCOMPARE(open({"--ungrouped"}).size(), kSubjects);
        writeTable();
        write("old/s02_fc.csv", gridText(correlations(31)));
        write("old/s03_fc.csv", gridText(correlations(32)));
        VERIFY_IS_LAB_COHORT(open({"--pattern", answersTo(questionOf([&] { open(); })).back()}));
    }

    void manyIdsWithALetterAreAskedAbout() {
        writeTable();
        writeOwn("{}.csv");
        for (int subject = 0; subject < 6; ++subject) {
            write(id(subject) + "b.csv", gridText(correlations(20 + subject)));
        }
        QVERIFY(contains(answersTo(questionOf([&] { open(); })), "{person}{person}[{visit}].csv"));
    }

    void baselineBesideANumberedWeekIsAVisit() {
        writeOwn("{}_baseline.csv");
        writeOthers("{}_week8.csv");
        std::string table = "record_id,redcap_event_name,group,age\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            table += fmt::format("{0},week_8_arm_1,{1},60\n{0},baseline_arm_1,{1},{2}\n", id(subject), group(subject),
                                 20 + subject);
        }
        write("export.csv", table);
        QCOMPARE(peopleIn(open()), "8 people, 8 with both visits");
        QVERIFY(agesHaveTheirScans(open({"--visit", "baseline"})));
    }

    void letterCaseMeansNothingAndAnAcquisitionIsNoRun() {
        writeTable();
        for (int subject = 0; subject < kSubjects; ++subject) {
            write(id(subject) + (subject < 3 ? "_FC.csv" : "_fc.csv"), gridText(correlations(subject)));
        }
        VERIFY_IS_LAB_COHORT(open());
        init();
        writeTable();
        writeOwn("sub-{}_acq-bold.csv");
        writeOthers("sub-{}_acq-meg.csv");
        VERIFY_IS_LAB_COHORT(open({"--glob", answersTo(questionOf([&] { open(); })).at(0)}));
    }
};

COHORTEX_TEST(LabHabitsTest)

}  // namespace cohortex::test

#include "lab_habits_test.moc"
