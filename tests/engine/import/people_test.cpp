#include "engine/cohort/quality.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {

/// Who is who, and who must stay together.
class PeopleTest : public QObject, LabFolder {
    Q_OBJECT

    /// Sixteen scans, each with a row of its own. "{}" stands for the person's ID.
    void writeTwice(const std::string& first, const std::string& second, const std::string& column = "note") const {
        std::string table = fmt::format("scan_id,group,{}\n", column);
        for (int subject = 0; subject < 2 * kSubjects; ++subject) {
            const std::string& pattern = subject < kSubjects ? first : second;
            const std::string name = replacedText(pattern, "{}", id(subject % kSubjects));
            table += fmt::format("{},{},unit{}\n", name, group(subject), subject % kSubjects);
            write(name + ".csv", gridText(correlations(subject)));
        }
        write("participants.csv", table);
    }

    void writeWithoutTable(const std::function<std::string(int)>& name, int scans = kSubjects) const {
        std::filesystem::remove_all(at(""));
        for (int scan = 0; scan < scans; ++scan) {
            write(name(scan), gridText(correlations(scan)));
        }
    }

private slots:
    void aCopyOfAnotherPersonsScanIsFlagged() {
        writeMatrices();
        write("scans/" + id(5) + ".csv", gridText(correlations(2)));
        const QualityReport quality = checkQuality(open());
        const auto isCopy = [&](int subject) {
            return contains(quality.subjects[subject].flags, "copy of another person's scan");
        };
        QCOMPARE(indicesWhere(kSubjects, isCopy), std::vector({2, 5}));
    }

    void twinsWhoShareTheirFamilysNumberAreTwoPeople() {
        std::string table = "family,twin,group\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            table += fmt::format("{},{},{}\n", 100 + subject / 2, 1 + subject % 2, group(subject));
            write(fmt::format("{}_{}.csv", 100 + subject / 2, 1 + subject % 2), gridText(correlations(subject)));
        }
        write("participants.csv", table);
        QCOMPARE(questionOf([&] { open({"--match", "rows"}); }).option, "pattern");
        VERIFY_IS_LAB_COHORT(open({"--id", "family", "--pattern", "{person}_{twin+person}.csv"}));
    }

    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void visitsInIdsStayTogether() {
        for (const auto& [first, second] :
             std::vector<std::pair<std::string, std::string>>{{"{}_ses-a", "{}_ses-b"},
                                                              {"{}_day1", "{}_day30"},
                                                              {"{}a", "{}b"},
                                                              {"{}", "{}_2"},
                                                              {"{}_1_fc", "{}_2_fc"},
                                                              {"{}_m0", "{}_m12"},
                                                              {"visit1_{}", "visit2_{}"},
                                                              {"{}_20200131", "{}_20210615"}}) {
            init();
            writeTwice(first, second);
            const Cohort cohort = open({"--glob", "*s0*.csv", "--mismatch", "accept"});
            QCOMPARE(cohort.size(), 2 * kSubjects);
            QVERIFY2(unitCount(cohort) == kSubjects, second.c_str());
        }
    }

    void rareNumbersThatRecurStayTogetherAsDifferentPeople() {
        std::string table = "id,group\n";
        for (int scan = 0; scan < 2 * kSubjects; ++scan) {
            const std::string name = fmt::format("{}_{}", scan % 2 == 0 ? "intact" : "resected", 900 + 13 * (scan / 2));
            table += fmt::format("{},{}\n", name, group(scan));
            write(name + ".csv", gridText(correlations(scan)));
        }
        write("participants.csv", table);
        QCOMPARE(unitCount(open()), kSubjects);
        QCOMPARE(open().subjects[0].person().name, "intact_900");
    }

    void columnsOfPeopleAndFamiliesAreFound() {
        for (const char* column : {"note", "Subject", "patient_no", "Family ID", "Mother_ID", "twin_pair"}) {
            writeTwice("a{}", "b{}", column);
            QCOMPARE(unitCount(open()), column == std::string("note") ? 2 * kSubjects : kSubjects);
        }
        QCOMPARE(unitCount(open({"--family", "none"})), 2 * kSubjects);
    }

    void nearCopiesStayTogether() {
        writeTwice("a{}", "b{}");
        write("bs03.csv", gridText((correlations(0) * 100).array().round() / 100));
        write("bs06.csv", gridText(0.98 * correlations(3) + 0.02 * correlations(40)));
        QCOMPARE(unitCount(open()), 2 * kSubjects - 2);
        VERIFY_STATED(open(), "as01 = bs03, as04 = bs06");
    }

    void sessionsPairWithTheirOwnRows() {
        for (const auto& [cells, names] :
             std::vector<std::pair<Words, Words>>{{{"1", "2"}, {"ses-01", "ses-02"}},
                                                  {{"V1", "V2"}, {"visit1", "visit2"}},
                                                  {{"baseline", "followup"}, {"baseline", "followup"}},
                                                  {{"1", "2"}, {"1", "2"}}}) {
            init();
            std::string table = "id,visit,group\n";
            for (int subject = 0; subject < kSubjects; ++subject) {
                table += fmt::format("{0},{1},{2}\n{0},{3},{4}\n", id(subject), cells[0], group(subject + 1), cells[1],
                                     group(subject));
            }
            write("participants.csv", table);
            writeOthers("{}_" + names[0] + ".csv");
            writeOwn("{}_" + names[1] + ".csv");
            VERIFY_IS_LAB_COHORT(open({"--glob", "*.csv", "--where", "visit=" + cells[1]}));
        }
    }

    void aListOfIdsBeatsTheOrderOfTheRows() {
        const auto backwards = [](int subject) { return correlations(kSubjects - 1 - subject); };
        write("fc.npy", npyBytes(stack("", true, backwards)));
        write("sub_list.txt", "subject\ns08\ns07\ns06\ns05\ns04\ns03\ns02\ns01\n");
        VERIFY_IS_LAB_COHORT(open({"--table", "./participants.csv"}));
    }

    void sessionFoldersAreNoGroups() {
        writeWithoutTable([](int scan) { return fmt::format("session{}/{}.csv", 1 + scan / 8, id(scan % 8)); }, 16);
        VERIFY_REFUSED(open(), "Nothing says which group");
        writeWithoutTable(
            [](int scan) { return fmt::format("visit{}/{}/{}.csv", 1 + scan / 8, group(scan), id(scan % 8)); }, 16);
        QCOMPARE(open().groups, Words({"ASD", "TD"}));
        QCOMPARE(unitCount(open()), kSubjects);
    }

    void aFolderOfScansSetAsideIsAskedAbout() {
        const Words folders{"controls", "stroke", "excluded"};
        writeWithoutTable([&](int scan) { return fmt::format("{}/{}.csv", folders[scan % 3], id(scan)); }, 12);
        const Words answers = answersTo(questionOf([&] { open(); }));
        QCOMPARE(open({"--where", answers.front()}).groups, Words({"controls", "stroke"}));
        QCOMPARE(open({"--where", answers.back()}).size(), 12);
    }

    void conditionsOfTheSamePeopleStayTogether() {
        writeWithoutTable(
            [](int scan) { return fmt::format("{}/{}.csv", scan < 8 ? "drug" : "placebo", id(scan % 8)); }, 16);
        QCOMPARE(questionOf([&] { open(); }).option, "pattern");
        QCOMPARE(open({"--label", "folder"}).groupSizes(), std::vector({8, 8}));
        QCOMPARE(unitCount(open({"--label", "folder"})), kSubjects);
        QCOMPARE(open({"--label", "folder"}).subjects[1].identity.visit.name, "placebo");
    }

    void groupsAndSitesComeFromNames() {
        for (const char* pattern : {"{1}_{0}.csv", "fc_{0}_{1}.csv", "{2}/{1}/{0}.csv", "{2}/{0}-{1}.csv"}) {
            writeWithoutTable([&](int scan) {
                return fmt::format(fmt::runtime(pattern), id(scan), group(scan), scan < 4 ? "siteA" : "siteB");
            });
            const Cohort cohort = open();
            QCOMPARE(cohort.groups, Words({"ASD", "TD"}));
            QCOMPARE(cohort.subjects.back().site(), pattern[1] == '2' ? "siteB" : "");
            QCOMPARE(importCohort(cohort.recipe, {}).groups, cohort.groups);
        }
        writeWithoutTable([](int scan) {
            return fmt::format("{}/{}/{}.csv", scan < 4 ? "Oslo" : "Rome", scan % 2 == 0 ? "mild" : "severe", id(scan));
        });
        QVERIFY(contains(answersTo(questionOf([&] { open(); })), "{site}/{group}/{person}.csv"));
        QCOMPARE(open({"--label", "subfolder", "--site", "folder"}).subjects[0].site(), "Oslo");
    }

    void aTableWithoutGroupsStillGivesItsCovariates() {
        writeWithoutTable([](int scan) { return fmt::format("{}/{}.csv", group(scan), id(scan)); });
        write("participants.csv",
              replacedText(replacedText(replacedText(tableText(), ",group", ""), ",ASD", ""), ",TD", ""));
        VERIFY_IS_LAB_COHORT(open());
        QCOMPARE(open().subjects[1].observation.number(kAge), 21.5);
        VERIFY_IS_LAB_COHORT(importCohort(open().recipe, {}));
    }
};

COHORTEX_TEST(PeopleTest)

}  // namespace cohortex::test

#include "people_test.moc"
