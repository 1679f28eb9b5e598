#include "engine/cohort/columns.h"
#include "engine/cohort/visits.h"
#include "engine/import/draft_cohort.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <fmt/format.h>

namespace cohortex::test {

/// What a lab knows of its people lies in several sheets, blocks, variables or files.
class ScatteredTablesTest : public QObject {
    Q_OBJECT

    static constexpr int kPeople = LabFolder::kSubjects;

    /// A line for each of these people, with their ID, group, age and index in place of {0} to {3}.
    static std::string rows(const char* form, int first = 0, int end = kPeople) {
        std::string text;
        for (int person = first; person < end; ++person) {
            text +=
                fmt::format(fmt::runtime(form), LabFolder::id(person), LabFolder::group(person), 20 + person, person);
            text += '\n';
        }
        return text;
    }

    static Words cellsOf(const Cohort& cohort, const std::string& column) {
        const int place = requireColumn(cohort.columns, column);
        return convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[place]; });
    }

    static Words countingFrom(int first) {
        return convertAll(indicesBelow(kPeople), [&](int person) { return std::to_string(first + person); });
    }

    static void verifyAges(const Cohort& cohort) {
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cellsOf(cohort, cohort.recipe.source.ageColumn), countingFrom(20));
    }

    /// Scans before and after, with a score at those visits and at a later one.
    static void writeTrial(const LabFolder& lab) {
        lab.writeOwn("{}_pre.csv");
        lab.writeOthers("{}_post.csv");
        lab.write("participants.csv", "id,visit,group,score\n" + rows("{0},pre,{1},1{3}") + rows("{0},post,{1},{2}") +
                                          rows("{0},followup,{1},3{3}"));
    }

private slots:
    void sheetsOfTopicsAreJoined() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        writeWorkbook(lab.at("people.xlsx"), {{"Demographics", "id,age\n" + rows("{0},{2}", 3) + rows("{0},{2}", 0, 3)},
                                              {"Clinical", "id,group\n" + rows("{0},{1}")}});
        verifyAges(lab.open());
    }

    void sheetsOfSitesMayNameAColumnOtherwise() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        writeWorkbook(lab.at("people.xlsx"), {{"Oslo", "id,group,Age\n" + rows("{0},{1},{2}", 0, 4)},
                                              {"Rome", "Subject,Age (years),Diagnosis\n" + rows("{0},{2},{1}", 4)}});
        verifyAges(lab.open());
    }

    void aSheetOfTheExcludedIsAskedAbout() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        writeWorkbook(lab.at("people.xlsx"), {{"Included", "id,group\n" + rows("{0},{1}", 0, 6)},
                                              {"Excluded", "id,group\n" + rows("{0},{1}", 6)}});
        const Words answers = answersTo(questionOf([&] { lab.open(); }));
        QCOMPARE(lab.open({"--where", answers.front()}).size(), 6);
        QCOMPARE(lab.open({"--where", answers.back()}).size(), 8);
    }

    void eachBlockGoesByItsOwnHeader() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        lab.write("participants.csv", "id,group,age,school\n" + rows("{0},{1},{2},{3}", 0, 3) +
                                          "\nid,group,school,age\n" + rows("{0},{1},{3},{2}", 3));
        verifyAges(lab.open());
        QVERIFY(lab.open().excluded.empty());
    }

    void aSummaryAboveTheTableIsPassedOver() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        lab.write("participants.csv", "group,n,mean age\nASD,4,23\nTD,4,24\n\nid,group,age\n" + rows("{0},{1},{2}"));
        verifyAges(lab.open());
        // An empty line between two people begins no table.
        lab.write("participants.csv",
                  "id,group,age\n" + rows("{0},{1},{2}", 0, 1) + "\ns02,TD,unknown\n" + rows("{0},{1},{2}", 2));
        VERIFY_IS_LAB_COHORT(lab.open());
    }

    void eachStackTakesItsOwnVectors() {
        const LabFolder lab;
        const Eigen::MatrixXd counts = Eigen::VectorXd::LinSpaced(kPeople, 0, kPeople - 1);
        writeMat(lab.at("study.mat"), {LabFolder::stack("fc_controls", false),
                                       LabFolder::stack("fc_patients", false,
                                                        [](int one) { return LabFolder::correlations(one + kPeople); }),
                                       arrayOf("age_controls", counts.array() + 20),
                                       arrayOf("age_patients", counts.array() + 60), arrayOf("dose", counts)});
        const Cohort cohort = lab.open();
        Words ages = countingFrom(20);
        append(ages, countingFrom(60));
        QCOMPARE(cellsOf(cohort, "age"), ages);
        QVERIFY(!findColumn(cohort.columns, "dose"));
    }

    void aScanInTheOtherGroupsFolderIsNamed() {
        const LabFolder lab;
        lab.writeTable();
        for (int person = 0; person < kPeople; ++person) {
            lab.write(fmt::format("{}/{}.csv", person == 2 ? "TD" : LabFolder::group(person), LabFolder::id(person)),
                      gridText(LabFolder::correlations(person)));
        }
        VERIFY_STATED(lab.open({"--pattern", "{folder}/{person}.csv"}), "The table is believed: TD/s03.csv");
    }

    void aDesignWithAnInterceptOffersAllItsGroups() {
        const LabFolder lab;
        writeMat(lab.at("matrices.mat"), {LabFolder::stack("fc", false)});
        lab.write("design.txt", "1 0 0\n1 0 0\n1 0 0\n1 1 0\n1 1 0\n1 0 1\n1 0 1\n1 0 1\n");
        const Words answers = answersTo(questionOf([&] { lab.open({"--table", "./design.txt"}); }));
        const Cohort cohort = lab.open({"--table", "./design.txt", "--label", answers.back()});
        QCOMPARE(cohort.groupSizes(), std::vector({3, 2, 3}));
        QVERIFY(cohort.recipe.target.covariates.empty());
    }

    void bidsTablesOfSessionsAreJoined() {
        const LabFolder lab;
        lab.writeOwn("sub-{}/ses-1/func/sub-{}_ses-1_task-rest_relmat.csv");
        lab.writeOthers("sub-{}/ses-2/func/sub-{}_ses-2_task-rest_relmat.csv");
        lab.write("participants.tsv", "participant_id\tgroup\tage\n" + rows("sub-{0}\t{1}\t{2}"));
        lab.writeEach("sub-{}/sub-{}_sessions.tsv", [](int person) {
            return fmt::format("session_id\tage\tscore\nses-2\t3{0}\t5{0}\nses-1\t2{0}\t4{0}\nses-3\tn/a\t6{0}\n",
                               person);
        });
        lab.write("phenotype/iq.tsv", "participant_id\tiq\n" + rows("sub-{0}\t9{3}"));
        const Cohort cohort = lab.open({"--visit", "2"});
        QCOMPARE(visitNames(cohort), Words({"1", "2"}));
        QCOMPARE(cellsOf(cohort, "iq"), countingFrom(90));
        QCOMPARE(cellsOf(cohort, "score"), countingFrom(50));
        QCOMPARE(cellsOf(cohort, "age"), countingFrom(30));
        QCOMPARE(cellsOf(cohort, "score@03"), countingFrom(60));
    }

    void sheetsOfVisitsAreStacked() {
        const LabFolder lab;
        lab.writeOwn("{}_pre.csv");
        lab.writeOthers("{}_post.csv");
        writeWorkbook(lab.at("people.xlsx"), {{"People", "id,group\n" + rows("{0},{1}")},
                                              {"post", "id,score\n" + rows("{0},{2}")},
                                              {"pre", "id,score\n" + rows("{0},0")}});
        QCOMPARE(cellsOf(lab.open({"--change", "pre,post"}), "score@change"), countingFrom(20));
    }

    void aWideTableNamesEachVisitsScanAndScore() {
        const LabFolder lab;
        for (int person = 0; person < kPeople; ++person) {
            lab.write(fmt::format("MR7{}.csv", person), gridText(LabFolder::correlations(person)));
            lab.write(fmt::format("MR3{}.csv", person), gridText(LabFolder::correlations(person + kPeople)));
        }
        lab.write("participants.csv",
                  "id,group,scan_pre,scan_post,HAMD_pre,HAMD_post,post_age,pre_age\n,,,,,,years,years\n" +
                      rows("{0},{1},MR7{3},MR3{3},10,3{3},4{3},{2}"));
        const Cohort first = lab.open({"--visit", "pre"});
        QCOMPARE(cellsOf(first, "HAMD@change"), countingFrom(20));
        QCOMPARE(cellsOf(first, first.recipe.source.ageColumn), countingFrom(20));
        QCOMPARE(first.subjects.back().person().name, "s08");
        QVERIFY(first.subjects.back().connectivity().isApprox(LabFolder::correlations(7).cast<float>(), 1e-5F));
        QCOMPARE(importCohort(first.recipe, {}).size(), kPeople);
        QCOMPARE(lab.open({"--change", "pre,post"}).size(), kPeople);
    }

    void redcapsRowsOfAdverseEventsAreNoVisits() {
        const LabFolder lab;
        lab.writeOwn("{}_ses-baseline.csv");
        lab.writeOthers("{}_ses-week8.csv");
        lab.write("participants.csv", "record_id,redcap_event_name,redcap_repeat_instrument,group,score\n" +
                                          rows("{0},screening_arm_1,,{1},") + rows("{0},baseline_arm_1,,,0") +
                                          rows("{0},week_8_arm_1,,,{2}") +
                                          rows("{0},week_8_arm_1,adverse_event,,", 0, 3));
        QCOMPARE(cellsOf(lab.open({"--change", "baseline,week8"}), "score@change"), countingFrom(20));
        // The screening has no score, so the change begins after it.
        QCOMPARE(cellsOf(lab.open({"--visit", "baseline"}), "score@change"), countingFrom(20));
    }

    void aTableThatNobodyNamedTakesNoRole() {
        const LabFolder lab;
        lab.writeOwn("sub-{}/ses-1/func/sub-{}_ses-1_task-rest_relmat.csv");
        lab.writeOthers("sub-{}/ses-2/func/sub-{}_ses-2_task-rest_relmat.csv");
        lab.write("participants.tsv", "participant_id\tgroup\tdiagnosis_1\tdiagnosis_2\n" + rows("sub-{0}\t{1}\ta\tb"));
        lab.write("phenotype/scid.tsv", "participant_id\tdiagnosis\thospital\n" + rows("sub-{0}\tMDD\tOslo", 4));
        lab.write("phenotype/mood.tsv",
                  "participant_id\tvisit\tmood\n" + rows("sub-{0}\tscreen\t1") + rows("sub-{0}\tfollowup\t{2}"));
        const Cohort cohort = lab.open();
        QCOMPARE(cohort.groupSizes(), std::vector({kPeople, kPeople}));
        QVERIFY(cohort.siteColumn.empty() && contains(cohort.columns, "hospital in scid"));
        VERIFY_STATED(cohort, "A further table is not read");
    }

    void aShortFirstBlockIsNoSummary() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        lab.write("participants.csv",
                  "Subject,group,age\n" + rows("{0},{1},{2}", 0, 2) + "\nID,age,group\n" + rows("{0},{2},{1}", 2));
        verifyAges(lab.open());
    }

    void aLoneScanTakesTheEarliestRow() {
        const LabFolder lab;
        lab.writeOwn("scans/{}.csv");
        lab.write("participants.csv", "id,month,group,age\n" + rows("{0},12,{1},3{3}") + rows("{0},0,{1},{2}"));
        verifyAges(lab.open());
    }

    void aDraftedListKeepsOutcomesOfVisitsWithNoScan() {
        const LabFolder lab;
        writeTrial(lab);
        writeScanList(lab.options(), lab.at("list.csv"), false, {});
        Recipe recipe{.source = {.scanList = lab.at("list.csv")}, .selection = {.visits = {.visit = "pre"}}};
        QCOMPARE(cellsOf(importCohort(recipe, {}), "score@followup"), countingFrom(30));
    }

    void aVisitWithOnlyAnotherMeasureKeepsItsOutcome() {
        const LabFolder lab;
        lab.writeOwn("eeg/{}_pre.csv");
        lab.writeOwn("fmri/{}_pre.csv");
        lab.writeOthers("fmri/{}_post.csv");
        lab.write("participants.csv", "id,visit,group,score\n" + rows("{0},pre,{1},1{3}") + rows("{0},post,{1},{2}"));
        const Cohort cohort =
            lab.open({"--pattern", "{measure}/{person}_{visit}.csv", "--visit", "pre", "--target", "score@post"});
        QCOMPARE(cellsOf(cohort, "score@post"), countingFrom(20));
        QVERIFY(cohort.excluded.empty());
    }

    void pooledVisitsAreNoForecast() {
        const LabFolder lab;
        writeTrial(lab);
        VERIFY_STATED(lab.open({"--visit", "all", "--target", "score@pre"}), "no forecast");
        QVERIFY(!accountOf(lab.open({"--visit", "all", "--target", "score@followup"})).contains("no forecast"));
    }

    void aChangeInAScoreNeedsTheOrderOfTheVisits() {
        const LabFolder lab;
        lab.writeOwn("{}_well.csv");
        lab.writeOthers("{}_ill.csv");
        lab.write("participants.csv", "id,visit,score\n" + rows("{0},well,0") + rows("{0},ill,{2}"));
        Words words = {"--visit", "well", "--target", "score@change"};
        QCOMPARE(questionOf([&] { lab.open(words); }).option, "visit-order");
        append(words, {"--visit-order", "well,ill"});
        QCOMPARE(cellsOf(lab.open(words), "score@change"), countingFrom(20));
    }

    void oneMistypedGroupMakesNoThirdArm() {
        const LabFolder lab;
        writeTrial(lab);
        lab.write("participants.csv",
                  "id,visit,group\n" + rows("{0},pre,{1}") + "s01,post,TD\n" + rows("{0},post,{1}", 1));
        const Ambiguity question = questionOf([&] { lab.open({"--change", "pre,post"}); });
        QVERIFY(question.question.find("s01: ASD to TD") != std::string::npos);
        QCOMPARE(lab.open({"--change", "pre,post", "--label", answersTo(question).front()}).groupSizes(),
                 std::vector({4, 4}));
        QCOMPARE(lab.open({"--change", "pre,post", "--label", answersTo(question).back()}).groupCount(), 3);
    }
};

COHORTEX_TEST(ScatteredTablesTest)

}  // namespace cohortex::test

#include "scattered_tables_test.moc"
