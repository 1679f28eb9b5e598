#include "engine/import/regions/region_file.h"

#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace cohortex::test {

class RegionFileTest : public QObject {
    Q_OBJECT

    static Atlas regionsOf(std::string_view contents) {
        const QTemporaryDir folder;
        const std::filesystem::path path = utf8Path(folder.filePath("regions.txt").toStdString());
        writeFile(path, contents);
        return readRegionFile(path);
    }

private slots:
    void namesMayStandInOneRow() {
        const Atlas atlas = regionsOf("Left Superior Frontal Gyrus,Right Superior Frontal Gyrus,Brain Stem\n");
        QCOMPARE(atlas.size(), 3);
        QCOMPARE(atlas.regions[1].name, "Right Superior Frontal Gyrus");
    }

    void aRowMayHaveMoreNumbersThanTheOthers() {
        const Atlas atlas = regionsOf("-9 29 2 3\n-9 2 61\n");
        QCOMPARE(atlas.size(), 2);
        QVERIFY(atlas.regions[1].position == (Position{-9, 2, 61}));
    }
};

COHORTEX_TEST(RegionFileTest)

}  // namespace cohortex::test

#include "region_file_test.moc"
