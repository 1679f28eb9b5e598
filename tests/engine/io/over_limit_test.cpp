#include "engine/core/platform.h"
#include "engine/io/array_file.h"
#include "engine/io/binary/numbers.h"
#include "engine/io/files.h"
#include "engine/io/text/number_grid.h"
#include "engine/io/volume_file.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <QFile>
#include <QTemporaryDir>

namespace cohortex::test {

class OverLimitTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path at(const char* name) const { return utf8Path(folder_.filePath(name).toStdString()); }

    static NamedArray zeros(const std::string& name, const std::vector<std::size_t>& shape) {
        return {name, shape, std::vector<double>(static_cast<std::size_t>(elementCount(shape)))};
    }

    static NumberGrid gridOfOnes(int rows, int columns, std::string text = {}) {
        const std::string row = QByteArray("1,").repeated(columns).chopped(1).toStdString() + "\n";
        text += QByteArray::fromStdString(row).repeated(rows).toStdString();
        return readNumberGrid(DelimitedText("a.csv", text));
    }

    static void addMatlabVersions() {
        QTest::addColumn<MatVersion>("version");
        QTest::newRow("plain") << MatVersion::Plain5;
        QTest::newRow("compressed") << MatVersion::Compressed5;
        QTest::newRow("7.3") << MatVersion::Hdf73;
    }

private slots:
    void theHeaderAloneDecides_data() {
        QTest::addColumn<QString>("cause");
        const QString regions = "5000 regions, and the limit is 2000";
        const QString scans = "60000 scans, and the limit is 50000";
        const QString timePoints = "200000 time points, and the limit is 100000";
        for (const char* shape : {"10, 5000, 5000", "5000, 5000, 10", "5000, 5000", "1, 5000, 5000", "6000, 5000",
                                  "10, 25000000", "10, 12497500", "12497500,"}) {
            QTest::newRow(shape) << regions;
        }
        for (const char* shape : {"60000, 100, 100", "100, 100, 60000", "60000, 4950"}) {
            QTest::newRow(shape) << scans;
        }
        for (const char* shape : {"200000, 90", "200000, 100", "90, 200000", "10, 200000, 90", "90, 200000, 10"}) {
            QTest::newRow(shape) << timePoints;
        }
        // A legal shape gets as far as the values, which these files lack.
        for (const char* shape :
             {"2000, 2000", "100000, 2000", "2000, 100000", "50000, 2000, 2000", "2000, 2000, 50000", "30, 100000, 200",
              "100000, 200, 30", "3000, 200, 3000", "50000, 4000000", "50000, 1999000", "10, 2001000", "4000000,",
              "4950, 4950", "60000, 10, 10"}) {
            QTest::newRow(shape) << "cut off";
        }
    }

    void theHeaderAloneDecides() {
        QFETCH(QString, cause);
        const std::string header = rawNpy("'<f4'", QTest::currentDataTag(), "");
        writeFile(at("a.npy"), header);
        VERIFY_REFUSED(readArrays(at("a.npy")), cause);
        writeZip(at("a.npz"), {{"fc.npy", header}, {"tr.npy", npyBytes(zeros("", {1}))}});
        VERIFY_REFUSED(readArrays(at("a.npz")), cause);
    }

    void aFileLargerThanTheMemoryIsNeverRead() {
        writeFile(at("a.npy"), rawNpy("'<f4'", "10000, 5000, 5000", ""));
        QVERIFY(QFile(at("a.npy")).resize(1'000'000'001'000));
        VERIFY_REFUSED(readArrays(at("a.npy")), "10000 x 5000 x 5000 values. That is 5000 regions");
    }

    void matlabIsCheckedInsideCellsAndStructures_data() { addMatlabVersions(); }

    void matlabIsCheckedInsideCellsAndStructures() {
        QFETCH(MatVersion, version);
        const NamedArray series = zeros("bold", {100001, 5});
        const NamedArray positions = zeros("xyz", {5, 3});
        const QString cause = "100001 x 5 values. That is 100001 time points, and the limit is 100000.";
        writeMat(at("a.mat"), {positions, series}, version);
        VERIFY_REFUSED(readArrays(at("a.mat")), "'bold' holds " + cause);
        writeMat(at("a.mat"), {{.name = "all", .shape = {1, 2}, .cells = {zeros("", {9, 5}), series}}}, version);
        VERIFY_REFUSED(readArrays(at("a.mat")), "'all' holds a cell of " + cause);
        writeMatStructures(at("a.mat"), "study", 1, {positions, series}, version);
        VERIFY_REFUSED(readArrays(at("a.mat")), "'study.bold' holds " + cause);
        writeMatStructures(at("a.mat"), "study", 2, {zeros("age", {1, 1}), series}, version);
        VERIFY_REFUSED(readArrays(at("a.mat")), "'study.bold' holds a cell of " + cause);
    }

    void tooManyCellsAreRefused() {
        writeMat(at("a.mat"), {{.name = "all", .shape = {1, 50001}, .cells = {50001, zeros("", {2, 2})}}});
        VERIFY_REFUSED(readArrays(at("a.mat")), "50001 scans, and the limit is 50000");
    }

    void anOversizedVariableBesideTheScansBlocksNothing_data() { addMatlabVersions(); }

    void anOversizedVariableBesideTheScansBlocksNothing() {
        QFETCH(MatVersion, version);
        const std::vector arrays{zeros("breathing", {100001, 5}), zeros("fc", {8, 8})};
        writeMat(at("a.mat"), arrays, version);
        QVERIFY(readArrays(at("a.mat")) == arrays);
        writeNpz(at("a.npz"), arrays);
        QVERIFY(readArrays(at("a.npz")) == arrays);
    }

    void imagesAreRefusedWithoutTheirValues() {
        writeCifti(at("a.pconn.nii"), zeros("", {2001, 1}), std::vector<std::string>(2001, "parcel"));
        VERIFY_REFUSED(readArrays(at("a.pconn.nii")), "2001 parcels, and the limit is 2000");
        writeCifti(at("a.ptseries.nii"), zeros("", {100001, 1}), {"parcel"});
        VERIFY_REFUSED(readArrays(at("a.ptseries.nii")), "100001 time points, and the limit is 100000");
        writeVolume(at("a.nii"), {.shape = {600, 600, 600}});
        VERIFY_REFUSED(VolumeFile(at("a.nii")).volumeCount(), "600 x 600 x 600 voxels, and the limit is");
    }

    void textIsMeasuredBeforeItsNumbersAreRead() {
        VERIFY_REFUSED(gridOfOnes(2100, 2100),
                       "2100 rows of 2100 numbers. That is 2100 regions, and the limit is 2000");
        VERIFY_REFUSED(gridOfOnes(5, 200000), "200000 time points, and the limit is 100000");
        QCOMPARE(gridOfOnes(2000, 2100, "Run 1\nSession 2\n").values.rows(), 2000);
        QCOMPARE(gridOfOnes(2100, 2000).values.cols(), 2000);
        QCOMPARE(gridOfOnes(2100, 65 * 64 / 2).values.rows(), 2100);
        QCOMPARE(gridOfOnes(3, 400 * 400).values.rows(), 3);
    }
};

COHORTEX_TEST(OverLimitTest)

}  // namespace cohortex::test

#include "over_limit_test.moc"
