#include "engine/io/spreadsheet.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {

/// What the subject tables hold, and what is made of it.
class TablesTest : public QObject, LabFolder {
    Q_OBJECT

    /// The scans, and a table with a further column.
    void writeWith(const std::string& column, const std::function<std::string(int)>& cell,
                   const std::string& name = "participants.csv", bool grouped = true) const {
        std::string table = fmt::format("id,{}{}\n", column, grouped ? ",group" : "");
        for (int subject = kSubjects - 1; subject >= 0; --subject) {
            table += fmt::format("{},{}{}\n", id(subject), cell(subject), grouped ? "," + group(subject) : "");
        }
        write(name, table);
        writeOwn("scans/{}.csv");
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void impossibleAgesAreNamedAndMissing() {
        writeWith("age", [](int subject) { return subject == 0 ? "999" : subject == 1 ? "-1" : "40"; });
        const Cohort cohort = open();
        QVERIFY(std::isnan(cohort.subjects[0].observation.number(kAge)) &&
                std::isnan(cohort.subjects[1].observation.number(kAge)));
        QCOMPARE(cohort.subjects[2].observation.number(kAge), 40);
        VERIFY_STATED(cohort, "count as missing: -1, 999");
    }

    void aValueThatNoRowHasIsNamed() {
        writeMatrices();
        VERIFY_REFUSED(open({"--where", "site=North,Suoth"}), "No row has 'Suoth'");
        VERIFY_REFUSED(open({"--where", "site!=Nord"}), "North, South");
    }

    void aScoreIsNoLabel() {
        writeWith("iq", [](int subject) { return std::to_string(90 + 3 * subject); });
        VERIFY_REFUSED(open({"--label", "iq"}), "--target");
    }

    void sitesAreFoundUnderTheirUsualSpellings() {
        for (const char* name :
             {"Site Name", "study_center", "Centre-ID", "MRI scanner", "hospital_code", "tumour_site"}) {
            writeWith(name, [](int subject) { return subject < 4 ? "a" : "b"; });
            QCOMPARE(open().siteColumn, name == std::string("tumour_site") ? "" : name);
        }
    }

    void thePositiveGroupIsNeverTheEvidentControl() {
        for (const auto& pair :
             std::vector<Words>{{"CTL", "TBI"}, {"absent", "present"}, {"HV", "OCD"}, {"-1", "1"}, {"no", "yes"}}) {
            writeWith("arm", [&](int subject) { return pair[subject % 2]; });
            const Cohort cohort = open({"--label", "arm"});
            QCOMPARE(cohort.groups[cohort.positiveGroup], pair[1]);
        }
    }

    void severalTablesJoinById() {
        writeWith("age", [](int subject) { return std::to_string(30 + subject); }, "participants.csv", false);
        writeWith("score", [](int) { return "1"; }, "clinical.csv");
        for (const Words& words : {Words(), Words{"--table", "./participants.csv", "--table", "./clinical.csv"}}) {
            VERIFY_IS_LAB_COHORT(open(words));
            QCOMPARE(open(words).subjects[3].observation.number(kAge), 33);
        }
        writeWith("age", [](int) { return "30"; }, "clinical.csv");
        VERIFY_REFUSED(open(), "in the column 'age'");
    }

    void aTableOfUnusualNamesIsFoundByItsIds() {
        std::filesystem::remove(at("participants.csv"));
        writeWith("arm", group, "info.csv", false);
        VERIFY_IS_LAB_COHORT(open());
    }

    void datesAreDates() {
        writeWith("scanned", [](int subject) { return fmt::format("2020-{:02}-15", 3 + subject); });
        QCOMPARE(open({"--where", "scanned=2020-04-15:2020-08-31"}).size(), 5);
        writeWith("scanned", [](int subject) { return fmt::format("{}/02/2020", 1 + subject); });
        VERIFY_REFUSED(open({"--where", "scanned=2020-01-01:"}), "dates written as");
    }

    void aSpreadsheetsDateIsNoNumber() {
        writeZip(at("dates.xlsx"),
                 {{"xl/workbook.xml", R"(<workbook xmlns:r="r"><sheet name="A" r:id="a"/></workbook>)"},
                  {"xl/_rels/workbook.xml.rels",
                   R"(<R><Relationship Id="a" Target="a.xml"/><Relationship Type="t/styles" Target="s.xml"/></R>)"},
                  {"xl/s.xml", R"(<s><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></s>)"},
                  {"xl/a.xml", R"(<w><row><c s="1"><v>43861</v></c><c s="0"><v>43861</v></c></row></w>)"}});
        QCOMPARE(readSpreadsheet(at("dates.xlsx")).front().rows.front(), Words({"2020-01-31", "43861"}));
    }

    void everyRowWithoutAScanIsCounted() {
        writeMatrices();
        write("participants.csv", tableText() + "none,TD,30,North\nnone,ASD,31,North\nnone,TD,32,South\n");
        QCOMPARE(open().excluded.size(), 3);
    }

    void labelsInABareListMayHaveSpaces() {
        std::filesystem::remove(at("participants.csv"));
        write("fc.npy", npyBytes(stack("", true)));
        write("labels.txt", "mild impairment\nno impairment at all\nmild impairment\nno impairment at all\n"
                            "mild impairment\nno impairment at all\nmild impairment\nno impairment at all\n");
        const Cohort cohort = open({"--table", "./labels.txt"});
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cohort.groups, Words({"mild impairment", "no impairment at all"}));
    }
};

COHORTEX_TEST(TablesTest)

}  // namespace cohortex::test

#include "tables_test.moc"
