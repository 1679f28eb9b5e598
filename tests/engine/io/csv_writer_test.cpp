#include "engine/io/csv_writer.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex::test {

class CsvWriterTest : public QObject {
    Q_OBJECT

private slots:
    void streamedRowsGiveTheSameTextAsAWholeTable() {
        Table table{.columns = {{"id"}, {"", "For people"}, {"auc"}, {"age"}}};
        const std::vector<std::vector<TableCell>> rows{
            {"a,\"b\"", "hidden", Estimate{.mean = 0.5, .low = 0.25, .high = 1}, 30.0},
            {Label{"=1+1", "Sum"}, "hidden", Estimate{.mean = 1, .low = 1, .high = 1}, std::nan("")}};
        CsvStream stream(table);
        for (const auto& row : rows) {
            stream.add(row);
        }
        table.rows = rows;
        QCOMPARE(csvText(table), "id,auc,auc_low,auc_high,age\n\"a,\"\"b\"\"\",0.5,0.25,1,30\n'=1+1,1,1,1,\n");
        QCOMPARE(std::move(stream).finish(), csvText(table));
    }

    void simulatedDataSaysSoEvenWithoutRows() {
        QCOMPARE(csvText({.columns = {{"id"}}, .simulated = true}), "id,data\n");
        QCOMPARE(csvText({.columns = {{"id"}}, .rows = {{1.0}}, .simulated = true}), "id,data\n1,simulated\n");
    }
};

COHORTEX_TEST(CsvWriterTest)

}  // namespace cohortex::test

#include "csv_writer_test.moc"
