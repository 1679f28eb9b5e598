#include "engine/store/project/rows.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class RowsTest : public QObject {
    Q_OBJECT

private slots:
    void trimmingRemovesTheOldestButNeverTheNewest() {
        Database database({});
        database.query("CREATE TABLE analyses (key TEXT PRIMARY KEY NOT NULL, record BLOB NOT NULL)");
        for (const char* key : {"c", "a", "d", "b"}) {
            putRow(database, "analyses", key, std::string(100, 'x'));
        }
        trimTable(database, "analyses", 300);
        QCOMPARE(keysIn(database, "analyses"), Texts({"a", "b", "d"}));
        trimTable(database, "analyses", 10);
        QCOMPARE(keysIn(database, "analyses"), Texts{"b"});
    }

    void longContentsSpanRows() {
        Database database({});
        database.query("CREATE TABLE runs (key TEXT PRIMARY KEY NOT NULL, record BLOB NOT NULL)");
        putRow(database, "runs", "10", "other");
        for (const std::size_t size : {2 * kRowBytes + 5, kRowBytes, std::size_t{7}}) {
            const std::string bytes = std::string(size - 1, 'a') + 'z';
            putRow(database, "runs", "1", bytes);
            QVERIFY(findRow(database, "runs", "1") == bytes);
            QCOMPARE(keysIn(database, "runs"), Texts({"1", "10"}));
            QVERIFY(std::stoul(database.query("SELECT max(length(record)) FROM runs").at(0)) <= kRowBytes);
        }
        removeRow(database, "runs", "1");
        QCOMPARE(database.query("SELECT key FROM runs"), Texts{"10"});
    }
};

COHORTEX_TEST(RowsTest)

}  // namespace cohortex::test

#include "rows_test.moc"
