#include "engine/cohort/scores.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/test_registry.h"

#include <fmt/format.h>

namespace cohortex::test {

/// What tables write in place of a blank.
class MissingCodesTest : public QObject, LabFolder {
    Q_OBJECT

    Cohort openWith(const std::string& heading, const Words& cells) const {
        writeMatrices();
        std::string text = "id," + heading + '\n';
        for (int subject = 0; subject < kSubjects; ++subject) {
            text += fmt::format("{},{}\n", id(subject), cells[subject]);
        }
        write("participants.csv", text);
        return open();
    }

private slots:
    void aCodeIsNoScore() {
        const auto blanked = [](std::vector<double> values) { return blankCodes(values); };
        using Codes = std::set<std::string>;
        QCOMPARE(blanked({10, 14, 22, 27, 30, 998, -1, -4}), Codes({"998", "-1", "-4"}));
        QCOMPARE(blanked({-3, -1, 0, 1, 2, 4, 5}), Codes());
        QCOMPARE(blanked({-1, 1, 3, 5, 8, 12}), Codes());
        QCOMPARE(blanked({-1, 1, -1, 1}), Codes());
        QCOMPARE(blanked({-2, -1, 3, 4, 6, 7, 9}), Codes());
        QCOMPARE(blanked({420, 555, 666, 730, 998, 1100}), Codes());
    }

    void aCodeIsNoGroup() {
        for (const char* code : {"-99", "999", "#NULL!", "missing"}) {
            const Cohort cohort = openWith("group", {"1", "2", "1", "2", "1", "2", code, code});
            QCOMPARE(cohort.groupSizes(), std::vector({3, 3}));
        }
        QCOMPARE(openWith("group", {"0", "99", "0", "99", "0", "99", "0", "99"}).groupSizes(), std::vector({4, 4}));
    }

    void aCodeIsNoFamily() {
        for (const std::string code : {"0", "-9", "none"}) {
            const Cohort cohort = openWith("group,family_id", {"a,1", "b,2", "a,3", "b," + code, "a," + code,
                                                               "b," + code, "a," + code, "b," + code});
            QCOMPARE(unitCount(cohort), kSubjects);
        }
        QCOMPARE(unitCount(openWith("group,family_id", {"a,0", "b,0", "a,0", "b,1", "a,1", "b,2", "a,3", "b,4"})), 5);
    }
};

COHORTEX_TEST(MissingCodesTest)

}  // namespace cohortex::test

#include "missing_codes_test.moc"
