#include "engine/core/parallel.h"
#include "engine/core/platform.h"
#include "engine/io/array_file.h"
#include "engine/io/files.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <QtEndian>
#include <algorithm>
#include <numeric>
#include <rapidcheck.h>

namespace cohortex::test {
namespace {

using Shape = std::vector<std::size_t>;
using Texts = std::vector<std::string>;

NamedArray countingArray(const std::string& name, const Shape& shape) {
    NamedArray array{name, shape, std::vector<double>(std::reduce(shape.begin(), shape.end(), 1, std::multiplies()))};
    std::iota(array.values.begin(), array.values.end(), 0.5);
    return array;
}

NamedArray arbitraryArray(const std::string& name, int rank) {
    NamedArray array = countingArray(name, *rc::gen::container<Shape>(rank, rc::gen::inRange<std::size_t>(1, 6)));
    for (double& value : array.values) {
        value = *rc::gen::arbitrary<float>();
    }
    return array;
}

NamedArray variableOf(const std::vector<NamedArray>& arrays, const std::string& name) {
    const auto found = std::ranges::find(arrays, name, &NamedArray::name);
    return found == arrays.end() ? NamedArray{} : *found;
}

}  // namespace

class ArrayFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path at(const std::string& name) const {
        return utf8Path(folder_.filePath(name.c_str()).toStdString());
    }

    std::vector<NamedArray> readBytesAs(const std::string& name, const std::string& bytes) const {
        writeFile(at(name), bytes);
        return readArrays(at(name));
    }

private slots:
    void numpyRoundTrips() {
        QVERIFY(rc::check([&](bool single, bool fortranOrder, bool bigEndian) {
            const NamedArray array = arbitraryArray("", *rc::gen::inRange(1, 5));
            RC_ASSERT(readBytesAs("a.npy", npyBytes(array, {single, fortranOrder, bigEndian})).at(0) == array);
        }));
    }

    void archivesRoundTrip() {
        QVERIFY(rc::check([&] {
            const std::vector<NamedArray> arrays{arbitraryArray("fc", *rc::gen::inRange(2, 4)),
                                                 {.name = "ids", .shape = {1, 2}, .texts = {"sub-01", "Müller"}}};
            writeMat(at("a.mat"), arrays,
                     *rc::gen::element(MatVersion::Plain5, MatVersion::Compressed5, MatVersion::Hdf73));
            RC_ASSERT(readArrays(at("a.mat")) == arrays);
            writeNpz(at("a.npz"), arrays);
            RC_ASSERT(readArrays(at("a.npz")).at(0) == arrays[0]);
            RC_ASSERT(readArrays(at("a.npz")).at(1).texts == arrays[1].texts);
        }));
    }

    void ciftiRoundTrips() {
        QVERIFY(rc::check([&] {
            const NamedArray series = arbitraryArray("timeseries", 2);
            Texts parcels(series.shape[1], "L_V1");
            parcels.back() = "<b>&";
            writeCifti(at("a.ptseries.nii"), series, parcels);
            RC_ASSERT(readArrays(at("a.ptseries.nii")).at(0) == series);
            RC_ASSERT(readArrays(at("a.ptseries.nii")).at(1).texts == parcels);
        }));
        writeCifti(at("a.pconn.nii"), countingArray("", {2, 2}), {"a", "b"});
        QVERIFY(readArrays(at("a.pconn.nii")).at(0) == countingArray("connectivity", {2, 2}));
    }

    void numpyIntegersAndBytesAreRead() {
        QCOMPARE(readBytesAs("a.npy", rawNpy("'>i2'", "2,", "\xFF\xFE\x01\x02")).at(0).values,
                 (std::vector{-2.0, 258.0}));
        QCOMPARE(readBytesAs("a.npy", rawNpy("'|u1'", "", "\xFF")).at(0).values, std::vector{255.0});
        QCOMPARE(readBytesAs("a.npy", rawNpy("'|S2'", "2L,", std::string("a\0bc", 4))).at(0).texts, (Texts{"a", "bc"}));
    }

    void cellsKeepTheirPlacesOnManyThreads() {
        const NamedArray cells{.name = "subjects",
                               .shape = {1, 3},
                               .cells = {countingArray("", {4, 3}), {.shape = {0, 0}}, countingArray("", {5, 3})}};
        for (const auto version : {MatVersion::Plain5, MatVersion::Compressed5, MatVersion::Hdf73}) {
            writeMat(at("cells.mat"), {cells}, version);
            std::vector<NamedArray> results(16);
            parallelFor(16, [&](int index) { results[index] = readArrays(at("cells.mat")).at(0); });
            for (const NamedArray& result : results) {
                QVERIFY(result.cells == (std::vector{cells.cells[0], NamedArray{}, cells.cells[2]}));
            }
        }
    }

    void unsupportedContentsAreNamed() {
        VERIFY_REFUSED(readBytesAs("a.npy", rawNpy("'|O'", "3,", "pickle")), "pickled Python objects");
        VERIFY_REFUSED(readBytesAs("a.npy", rawNpy("'<c16'", "1,", std::string(16, 0))), "complex numbers");
        VERIFY_REFUSED(readBytesAs("a.npy", "1,2\n3,4\n5,6\n7,8"), "a.npy. It does not begin as a NumPy array");
        VERIFY_REFUSED(readBytesAs("a.mat", "/NumWaves 2\n/Matrix\n1 0\n"), "not a binary MATLAB file");
        VERIFY_REFUSED(readArrays(at("absent.mat")), "No such file");
        writeCifti(at("a.dtseries.nii"), countingArray("", {3, 2}), {});
        VERIFY_REFUSED(readArrays(at("a.dtseries.nii")), "dense CIFTI");
        writeCifti(at("a.pconn.nii"), countingArray("", {2, 2}), {"only"});
        VERIFY_REFUSED(readArrays(at("a.pconn.nii")), "states 2 parcels, and it names 1");
    }

    void noCutOffFileIsRead() {
        const NamedArray array = countingArray("fc", {30, 30});
        writeFile(at("whole.npy"), npyBytes(array));
        writeNpz(at("whole.npz"), {array});
        writeMat(at("plain.mat"), {array}, MatVersion::Plain5);
        writeMat(at("packed.mat"), {array}, MatVersion::Compressed5);
        writeMat(at("hdf.mat"), {array}, MatVersion::Hdf73);
        writeCifti(at("whole.pconn.nii"), array, Texts(30, "parcel"));
        for (const std::string name :
             {"whole.npy", "whole.npz", "plain.mat", "packed.mat", "hdf.mat", "whole.pconn.nii"}) {
            const std::string bytes = readFile(at(name));
            for (const std::size_t kept : {std::size_t{0}, std::size_t{20}, bytes.size() / 2, bytes.size() - 9}) {
                VERIFY_REFUSED(readBytesAs("cut-" + name, bytes.substr(0, kept)), ("cut-" + name).c_str());
            }
        }
    }

    void damagedCompressedDataIsRefused() {
        writeNpz(at("a.npz"), {countingArray("fc", {30, 30})});
        writeMat(at("a.mat"), {countingArray("fc", {30, 30})});
        for (const std::string name : {"a.npz", "a.mat"}) {
            const std::string whole = readFile(at(name));
            for (std::size_t place = 300; place < whole.size() - 200; place += 50) {
                std::string bytes = whole;
                bytes[place] ^= 4;
                VERIFY_REFUSED(readBytesAs(name, bytes), "damaged");
            }
        }
    }

    void falseClaimsAreRefusedWithTheirSize() {
        VERIFY_REFUSED(readBytesAs("a.npy", rawNpy("'<f8'", "1000, 100000, 100", "")),
                       "1000 x 100000 x 100 values (80.0 GB)");
        VERIFY_REFUSED(readBytesAs("a.npy", rawNpy("'<f8'", "4294967296, 4294967296, 2, 2", "")), "cut off");
        VERIFY_REFUSED(readBytesAs("a.npy", rawNpy("'<U0'", "1000000000,", "")), "claims to hold");

        writeNpz(at("a.npz"), {countingArray("fc", {2, 2})});
        std::string archive = readFile(at("a.npz"));
        const std::size_t inflatedSize = archive.find("PK\1\2") + 24;
        qToLittleEndian<quint32>(4'000'000'000, &archive[inflatedSize]);
        VERIFY_REFUSED(readBytesAs("a.npz", archive), "claims to hold 4.0 GB");
        qToLittleEndian<quint32>(10, &archive[inflatedSize]);
        VERIFY_REFUSED(readBytesAs("a.npz", archive), "does not match its stated size");

        writeMat(at("a.mat"), {countingArray("fc", {2, 2}), countingArray("next", {9, 9})}, MatVersion::Plain5);
        std::string matlab = readFile(at("a.mat"));
        constexpr std::size_t rowCount = 160;
        qToLittleEndian<quint32>(1'000'000'000, &matlab[rowCount]);
        VERIFY_REFUSED(readBytesAs("a.mat", matlab), "1000000000 x 2 values");
        qToLittleEndian<quint32>(3, &matlab[rowCount]);
        VERIFY_REFUSED(readBytesAs("a.mat", matlab), "does not hold what its header claims");
    }

    // The expected values are those of NumPy, SciPy, h5py and nibabel.
    void realFilesAgreeWithPython_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<double>("weightedSum");
        QTest::newRow("npy") << "Fnetmats_corr.npy" << "" << Shape{12, 3969} << 26940.8627;
        QTest::newRow("npz") << "sub1_fc_matrix.npz" << "x" << Shape{200, 200} << 10131.3932;
        QTest::newRow("v5") << "BOLD_rsfMRI.mat" << "tc" << Shape{94, 355} << 1171863790.0;
        QTest::newRow("v7.3") << "matlab_v73_testfile1.mat" << "data.arr_two_three" << Shape{3, 2} << 91.0;
        QTest::newRow("sparse") << "matlab_v73_testfile1.mat" << "data.sparse_" << Shape{10, 8} << 64.0;
        QTest::newRow("pconn") << "adj.pconn.nii" << "connectivity" << Shape{360, 360} << 180614.0;
        QTest::newRow("ptseries") << "Conte69.MyelinAndCorrThickness.32k_fs_LR.ptseries.nii" << "timeseries"
                                  << Shape{2, 54} << 859.677044;
    }

    void realFilesAgreeWithPython() {
        SKIP_WITHOUT_REAL_DATA();
        QFETCH(QString, file);
        QFETCH(QString, variable);
        QFETCH(Shape, shape);
        QFETCH(double, weightedSum);
        const NamedArray array =
            variableOf(readArrays(realData("formats") / utf8Path(file.toStdString())), variable.toStdString());
        QCOMPARE(array.shape, shape);
        double sum = 0;
        for (std::size_t index = 0; index < array.values.size(); ++index) {
            sum += array.values[index] * static_cast<double>(index % 7 + 1);
        }
        QCOMPARE(static_cast<float>(sum), static_cast<float>(weightedSum));
    }

    void realMatlabTextIsRead() {
        SKIP_WITHOUT_REAL_DATA();
        const auto arrays = readArrays(realData("formats") / "matlab_v73_testfile1.mat");
        QCOMPARE(variableOf(arrays, "data.cell_char_").texts,
                 (Texts{"Smith", "Chung", "Morales", "Sanchez", "Peterson", "Adams"}));
        QCOMPARE(variableOf(arrays, "data.struct2_.type").texts, (Texts{"big", "little"}));
        QVERIFY(variableOf(arrays, "data.complex_").values.empty());
    }
};

COHORTEX_TEST(ArrayFileTest)

}  // namespace cohortex::test

#include "array_file_test.moc"
