#include "engine/cohort/column_titles.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class ColumnTitlesTest : public QObject {
    Q_OBJECT

private slots:
    void theColumnsOfVisitsAreSpelledOut() {
        QCOMPARE(spokenColumns({"age", "HAMD total@change", "HAMD@week 6", "diagnosis@course"}),
                 "age, change in HAMD total, HAMD at week 6 and course of diagnosis");
        QCOMPARE(quotedColumn("HAMD@change"), "change in HAMD");
    }

    void otherNamesStay() {
        for (const std::string name : {"HAMD", "@home", "dose@"}) {
            QCOMPARE(columnTitle(name), name);
            QCOMPARE(quotedColumn(name), "'" + name + "'");
        }
    }
};

COHORTEX_TEST(ColumnTitlesTest)

}  // namespace cohortex::test

#include "column_titles_test.moc"
