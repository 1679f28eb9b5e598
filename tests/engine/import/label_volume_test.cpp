#include "engine/core/platform.h"
#include "engine/core/random.h"
#include "engine/import/import_cohort.h"
#include "engine/import/preprocess/label_volume.h"
#include "engine/io/files.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <algorithm>
#include <cmath>
#include <rapidcheck.h>

namespace cohortex::test {
namespace {

Eigen::Matrix4d alongX(double step, double origin) {
    Eigen::Matrix4d affine = Eigen::Matrix4d::Identity();
    affine(0, 0) = step;
    affine(0, 3) = origin;
    return affine;
}

}  // namespace

class LabelVolumeTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::filesystem::path atlas_ = utf8Path(folder_.filePath("atlas.nii.gz").toStdString());
    std::filesystem::path scan_ = utf8Path(folder_.filePath("scan.nii").toStdString());

    /// Voxels of 2 mm from x = -4: label 7 on the left, background, label 3 on the right, and label 9 beyond it.
    LabelVolume lineAtlas() const {
        writeVolume(atlas_, {.shape = {6, 1, 1}, .values = {7, 7, 0, 3, 3, 9}}, alongX(2, -4));
        return readLabelVolume(atlas_);
    }

private slots:
    void regionsLieAtTheirCentroids() {
        const Atlas atlas = lineAtlas().atlas;
        QCOMPARE(atlas.size(), 3);
        QVERIFY(atlas.regions[0] == (Region{"", 3, Position{3, 0, 0}}));
        QVERIFY(atlas.regions[1] == (Region{"", 7, Position{-3, 0, 0}}));
    }

    void aMirroredScanOnAnotherGridKeepsItsSides() {
        // Voxels at x = 3.6, 2.1, 0.6, -0.9, -2.4, -3.9 and -5.4, two time points each.
        writeVolume(scan_, {.shape = {7, 1, 1, 2}, .values = {1, 2, 3, 4, 99, 99, 99, 99, 10, 20, 30, NAN, 99, 99}},
                    alongX(-1.5, 3.6), 0.8);
        const RegionSeries series = extractRegionSeries(scan_, lineAtlas(), {});
        QCOMPARE(series.values.leftCols(2), (Eigen::Matrix2d{{2, 20}, {3, 20}}));
        QVERIFY(series.values.col(2).array().isNaN().all());
        QCOMPARE(static_cast<float>(*series.repetitionTime), 0.8F);
    }

    void imagesAreImportedWithNamesAndCleaning() {
        const std::filesystem::path scans = utf8Path(folder_.filePath("scans").toStdString());
        makeFolder(scans);
        Random random(1);
        for (const int number : {1, 2, 3}) {
            NamedArray scan{.shape = {6, 1, 1, 40}, .values = std::vector<double>(240)};
            std::ranges::generate(scan.values, [&] { return random.normal(); });
            writeVolume(scans / utf8Path(fmt::format("sub-{}_task-rest_bold.nii.gz", number)), scan, alongX(2, -4));
            std::string table = "csf\tframewise_displacement\n";
            for (int row = 0; row < 40; ++row) {
                table += fmt::format("{}\t{}\n", row, row >= 1 && row <= number * number ? 2 : 0);
            }
            writeFile(scans / utf8Path(fmt::format("sub-{}_task-rest_desc-confounds_timeseries.tsv", number)), table);
        }
        lineAtlas();
        writeFile(atlas_.parent_path() / "atlas.tsv", "index\tname\n9\tfar\n7\tleft\n3\tright\n");
        Recipe options{.source = {.path = scans}, .target = {.ungrouped = true}};
        VERIFY_REFUSED(importCohort(options, {}), "must be a label volume");
        options.source.atlas = utf8(atlas_);
        options.cleaning.scrub = 0.5;
        const Cohort cohort = importCohort(options, {});
        QVERIFY(cohort.atlas->regions[1] == (Region{"left", 7, Position{-3, 0, 0}}));
        QCOMPARE(cohort.size(), 2);
        QCOMPARE(cohort.subjects[1].observation.scan->timePoints, 36);
        QVERIFY(cohort.excluded.at(0).reason.text.starts_with("Its scan keeps 31 of 40 time points"));
    }

    void everyVoxelRoundTrips() {
        QVERIFY(rc::check([&] {
            const auto size = *rc::gen::container<std::vector<std::size_t>>(3, rc::gen::inRange<std::size_t>(2, 5));
            const int voxels = static_cast<int>(size[0] * size[1] * size[2]);
            NamedArray labels{.shape = size};
            NamedArray scan{.shape = {size[0], size[1], size[2], 3}};
            for (int voxel = 0; voxel < voxels; ++voxel) {
                labels.values.push_back(voxel + 1);
                scan.values.insert(scan.values.end(), {*rc::gen::arbitrary<float>(), 1.0 * voxel, -1});
            }
            writeVolume(atlas_, labels);
            writeVolume(scan_, scan);
            const RegionSeries series = extractRegionSeries(scan_, readLabelVolume(atlas_), {});
            RC_ASSERT((series.values == Eigen::MatrixXd::Map(scan.values.data(), 3, voxels)));
        }));
    }

    void wrongImagesAreRefusedWithTheCause() {
        const LabelVolume labels = lineAtlas();
        VERIFY_REFUSED(extractRegionSeries(atlas_, labels, {}), "single volume");
        writeVolume(scan_, {.shape = {2, 1, 1, 2}, .values = {1, 2, 3, 4}}, alongX(1, 100));
        VERIFY_REFUSED(extractRegionSeries(scan_, labels, {}), "does not overlap");
        VERIFY_REFUSED(readLabelVolume(scan_), "has 2 volumes");
        writeVolume(scan_, {.shape = {2, 1, 1}, .values = {0.25, 1}});
        VERIFY_REFUSED(readLabelVolume(scan_), "it holds 0.25");
        writeVolume(scan_, {.shape = {2, 1, 1}, .values = {0, 1}});
        VERIFY_REFUSED(readLabelVolume(scan_), "a mask");
        writeVolume(scan_, {.shape = {2, 1, 1}, .values = {1, 2}}, alongX(0, 0));
        VERIFY_REFUSED(readLabelVolume(scan_), "no usable sform");
        writeVolume(scan_, {.shape = {30000, 30000, 30000}});
        VERIFY_REFUSED(readLabelVolume(scan_), "the limit is 512");
        writeVolume(atlas_, {.shape = {500, 500, 500}});
        VERIFY_REFUSED(readLabelVolume(atlas_), "claims 500.0 MB");
    }

    void aDamagedArchiveIsNoticed() {
        lineAtlas();
        std::string bytes = readFile(atlas_);
        bytes[bytes.size() - 6] ^= 1;
        writeFile(atlas_, bytes);
        VERIFY_REFUSED(readLabelVolume(atlas_), "damaged");
    }

    // The expected values are nibabel's.
    void aRealScanAgreesWithPython() {
        SKIP_WITHOUT_REAL_DATA();
        VolumeFile file(realData("formats") / "fmri1.nii.gz");
        QCOMPARE(file.volumeCount(), 40);
        QCOMPARE(static_cast<float>(*file.repetitionTime()), 1.35F);
        QCOMPARE(static_cast<float>(file.grid().toWorld(1, 2)), -2.2517049F);
        std::vector<double> voxels;
        for (int volume = 0; volume < file.volumeCount(); ++volume) {
            file.readVolume(voxels);
        }
        QCOMPARE(voxels[3 + 10 * (4 + 10 * 5)], 630.0);
    }
};

COHORTEX_TEST(LabelVolumeTest)

}  // namespace cohortex::test

#include "label_volume_test.moc"
