#include "engine/cohort/choices.h"
#include "engine/core/platform.h"
#include "engine/import/proposal.h"
#include "engine/import/subjects/id_matching.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <algorithm>
#include <set>

namespace cohortex::test {

/// Who is in the cohort, and in which group.
class SubjectsTest : public QObject, LabFolder {
    Q_OBJECT

    static Words summary(const Cohort& cohort) {
        Words lines = {fmt::format("{} {}", cohort.regionCount(), cohort.groups[cohort.positiveGroup])};
        for (const Subject& subject : cohort.subjects) {
            lines.push_back(fmt::format("{} {} {} {}", subject.id, subject.unit, cohort.groups[subject.group],
                                        subject.connectivity()(0, 1)));
        }
        return lines;
    }

    void changeTable(const std::string& from, const std::string& to) const {
        write("participants.csv", replacedText(tableText(), from, to));
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeMatrices();
    }

    void idsAreMatchedAsWholeWords() {
        QCOMPARE(matchIds({"sub10_rest", "sub1_rest", "sub100_rest"}, {"sub1", "sub10"}).rows, std::vector({1, 0, -1}));
        QCOMPARE(matchIds({"sub-03_ses-1_run-2", "sub-02_ses-2_run-1"}, {"1", "2"}).rows, std::vector({-1, 1}));
        QCOMPARE(matchIds({"A113_fc", "A113B_fc"}, {"A113"}).rows, std::vector({0, -1}));
        QCOMPARE(matchIds({"7_cc200", "8_cc200"}, {"200", "7"}).rows, std::vector({1, -1}));
        QCOMPARE(matchIds({"sub-01", "sub-1"}, {"1", "01"}).rows, std::vector({1, 0}));
        QCOMPARE(matchIds({"A100rest", "A101rest"}, {"A101", "A100"}).rows, std::vector({1, 0}));
        QCOMPARE(matchIds({"scan_1", "scan_2"}, {"2", "1"}).rows, std::vector({1, 0}));
        QCOMPARE(matchIds({"A1", "A2"}, {"B1", "B2"}).people, 0);
        QCOMPARE(matchIds({"C02T1/fc", "C02T2/fc", "P02T1/fc"}, {"P02", "C02"}).rows, std::vector({1, 1, 0}));
        QCOMPARE(matchIds({"site1/3", "site1/9", "site2/1", "site2/2"}, {"1", "2", "3"}).rows,
                 std::vector({2, -1, 0, 1}));
        QCOMPARE(matchIds({"NYU_007", "UCLA_1_008", "UCLA_2_009"}, {"7", "8", "9"}).rows, std::vector({0, 1, 2}));
        QCOMPARE(matchIds({"a/s1.csv", "b/s1.csv"}, {"b/s1.csv", "a/s1.csv"}).rows, std::vector({1, 0}));
        QCOMPARE(matchIds({"sub-pilot01", "sub-pilot02"}, {"sub-01", "sub-02"}).people, 0);
        QCOMPARE(matchIds({"sub-NDARINV7K_fc", "sub-NDARINVA1_fc"}, {"NDAR_INVA1", "NDAR_INV7K"}).rows,
                 std::vector({1, 0}));
        QCOMPARE(matchIds({"s1", "s2"}, {"2", "1"}).rows, std::vector({1, 0}));
        const IdMatching padded = matchIds({"sub-0050772", "sub-0050773"}, {"50773.0", "50772"});
        QCOMPARE(padded.rows, std::vector({1, 0}));
        QVERIFY(padded.rule.text.find("leading zeros") != std::string::npos && padded.collision.empty());
    }

    void collidingIdsAreRefused() {
        QVERIFY(!matchIds({"1_2", "2_1"}, {"1", "2"}).collision.empty());
        QVERIFY(!matchIds({"sub-001", "sub-002"}, {"1", "01", "2"}).collision.empty());
        write("scans/patient_s01.csv", gridText(correlations(9)));
        VERIFY_REFUSED(open(), "Nothing explains");
        std::filesystem::remove(at("scans/patient_s01.csv"));
        write("scans/s1.csv", gridText(correlations(9)));
        VERIFY_REFUSED(open(), "Both 's01' and 's1' would be the ID 's01'");
    }

    void subjectsAreInTheOrderOfTheirIdsAsSpelled() {
        changeTable("s08", "S08");
        QCOMPARE(open().subjects.front().id, "S08");
    }

    void rowOrderIsUsedOnlyWhenAsked() {
        changeTable("\ns0", "\nperson");
        VERIFY_REFUSED(open({"--id", "id"}), "--match rows");
        VERIFY_IS_LAB_COHORT(open({"--match", "rows"}));
    }

    void everyoneLeftOutIsListed() {
        for (const char* missing : {"", "n/a", "NA", "-9999"}) {
            changeTable("s02,TD", fmt::format("s77,TD,1,North\ns02,{}", missing));
            write("scans/s99.csv", "not even read");
            const Cohort cohort = open();
            QCOMPARE(cohort.groupSizes(), std::vector({4, 3}));
            VERIFY_STATED(cohort, "s02: Has no label in 'group'");
            VERIFY_STATED(cohort, "s99.csv: Has no row");
            VERIFY_STATED(cohort, "s77: Is in the subject table, but has no scan");
        }
    }

    void aDamagedScanCanBeLeftOut() {
        write("scans/s01.csv", "1,0.5\n0.5\n");
        write("scans/s04.csv", gridText(correlations(3).topRows(5)));
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words{"s01,s04"});
        QCOMPARE(open({"--exclude", "s01,s04"}).size(), kSubjects - 2);
    }

    void spellingsOfAGroupAreOne() {
        write("participants.csv", replacedText(replacedText(tableText(), "s03,ASD", "s03,asd"), "s05,ASD", "s05,ASD "));
        const Cohort cohort = open();
        QCOMPARE(cohort.groups, Words({"ASD", "TD"}));
        VERIFY_STATED(cohort, "'asd' and 'ASD' are taken as one group");
    }

    void groupsCanBeNamed() {
        write("participants.csv", replacedText(replacedText(tableText(), "ASD", "1"), "TD", "2.0"));
        const Cohort cohort = open({"--group-name", "1=autism", "--group-name", "2=other", "--positive", "2"});
        QCOMPARE(cohort.groups, Words({"autism", "other"}));
        QCOMPARE(cohort.positiveGroup, 1);
    }

    void wrongChoicesNameTheirCause() {
        VERIFY_REFUSED(open({"--label", "grup"}), "Did you mean 'group'?");
        VERIFY_REFUSED(open({"--where", "group=ASD"}), "all 4 subjects are 'ASD'");
        VERIFY_REFUSED(open({"--where", "age=60:70"}), "None of the 8 scans is left");
        VERIFY_REFUSED(open({"--positive", "ADHD"}), "none of the groups: ASD, TD");
        VERIFY_REFUSED(open({"--exclude", "s09"}), "no subject");
        VERIFY_REFUSED(open({"./absent"}), "no such file");
        changeTable("s02,", "s01,TD,1,North\ns02,");
        VERIFY_REFUSED(open(), "'s01' on line 2 as 'ASD' and on line 3 as 'TD'");
    }

    void relativesAndDuplicatesShareAUnit() {
        write("scans/s06.csv", gridText(correlations(0), {";"}));
        const Cohort cohort = open();
        QCOMPARE(cohort.subjects[5].unit, "s01");
        QCOMPARE(cohort.subjects[4].unit, "s05");
        VERIFY_STATED(cohort, "s01 = s06");
        QCOMPARE(open({"--family", "site"}).subjects[7].unit, "s01");
    }

    void filtersTakeValuesAndRanges() {
        QCOMPARE(open({"--where", "site=north"}).size(), 4);
        QCOMPARE(open({"--where", "age=21.5:25", "--exclude", "s02,s03"}).size(), 2);
        QCOMPARE(open({"--where", "age!=:21", "--where", "site=*"}).size(), 7);
    }

    void argumentsGiveTheSameCohortAgain() {
        // Region 5 is missing in over a fifth of all, but not of those selected; one label is missing too.
        for (const int subject : {0, 1}) {
            Eigen::MatrixXd matrix = correlations(subject);
            matrix.row(4).setZero();
            matrix.col(4).setZero();
            write(fmt::format("scans/{}.csv", id(subject)), gridText(matrix));
        }
        changeTable("s08,TD", "s08,");
        const Cohort all = open();
        const Selection selection{{{"age", "21:"}}, {"s02"}};
        for (const Cohort& cohort :
             {all, applyChoices(all, {.selection = selection}), applyChoices(all, {{.positive = "TD"}}),
              applyChoices(all, {{.labelColumn = "site", .positive = "South"}, selection}),
              applyChoices(all, {{.scores = {{"age"}}}, selection}),
              applyChoices(importCohort({.source = {.demo = true, .demoSubjects = 12, .demoRegions = 10}}, {}),
                           {.selection = {{{"age", "*"}}}})}) {
            QCOMPARE(summary(importCohort(recipeOf(recipeArguments(cohort.recipe)), {})), summary(cohort));
            QVERIFY(restoreRecipe(recipeRecord(cohort.recipe)) == cohort.recipe);
        }
        QCOMPARE(applyChoices(all, {.selection = selection}).size(), 5);
    }

    void proposalShowsTheMatch() {
        const ImportProposal proposal = proposeImport(options(), {});
        QVERIFY(proposal.scansHoldTable && !proposal.fieldsAreOpen);
        QCOMPARE(proposal.recipe,
                 options({"--table", "./participants.csv", "--id", "id", "--label", "group", "--site", "site"}));
        QCOMPARE(proposal.scans.rows.at(1).at(ScanTable::OwnColumnCount), "TD");
        QCOMPARE(proposal.matrix.rows(), kRegions);
        VERIFY_IS_LAB_COHORT(importCohort(proposal.recipe, {}));
    }

    void importCanBeCancelled() {
        std::stop_source stop;
        const Job job{stop.get_token(),
                      [&](const Progress& progress) { progress.fraction > 0 && stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, importCohort(options(), job));
    }

    void realCohortsOpenAsTheyAre() {
        SKIP_WITHOUT_REAL_DATA();
        const auto real = [](const std::string& name) {
            return importCohort({.source = {.path = realData(name)}}, {});
        };
        const auto sizes = [](const Cohort& cohort) {
            std::vector<int> counts = cohort.groupSizes();
            counts.push_back(cohort.regionCount());
            return counts;
        };
        QCOMPARE(sizes(real("abide_ho")), std::vector({403, 468, 110}));
        QCOMPARE(sizes(real("ucla_autism")), std::vector({42, 37, 264}));
        QCOMPARE(sizes(real("nbs_schizophrenia")), std::vector({12, 15, 74}));
        const Cohort cnp = real("cnp_bipolar");
        QCOMPARE(sizes(cnp), std::vector({49, 122, 110}));
        QCOMPARE(cnp.atlas->name, "harvard-oxford-110-fsl");
        const Cohort cobre = real("cobre");
        QCOMPARE(sizes(cobre), std::vector({76, 13, 76, 39}));
        std::set<std::string> units;
        std::ranges::transform(cobre.subjects, std::inserter(units, units.end()), &Subject::unit);
        QCOMPARE(units.size(), 153);
    }
};

COHORTEX_TEST(SubjectsTest)

}  // namespace cohortex::test

#include "subjects_test.moc"
