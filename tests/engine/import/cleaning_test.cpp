#include "engine/core/platform.h"
#include "engine/import/preprocess/cleaning.h"
#include "engine/import/preprocess/confounds.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "engine/io/files.h"
#include "tests/support/failure.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <cmath>
#include <numeric>

namespace cohortex::test {
namespace {

constexpr int kChirpLength = 60;

Eigen::ArrayXd chirpTimes() {
    return Eigen::ArrayXd::LinSpaced(kChirpLength, 0, kChirpLength - 1);
}

Eigen::MatrixXd chirp() {
    const Eigen::ArrayXd time = chirpTimes();
    return (0.3 * time).sin() + (0.011 * time.square()).cos() + 0.05 * time;
}

std::vector<int> timePointsWithout(const std::vector<int>& scrubbed) {
    std::vector<int> kept(kChirpLength);
    std::iota(kept.begin(), kept.end(), 0);
    for (const int row : scrubbed) {
        std::erase(kept, row);
    }
    return kept;
}

/// How far the first, 26th and last time point are from those expected.
double gapFrom(const Eigen::MatrixXd& series, const Eigen::Vector3d& expected) {
    return (Eigen::Vector3d(series(0), series(25), series(series.rows() - 1)) - expected).norm();
}

Eigen::MatrixXd cleanedChirp(const std::filesystem::path& file, const Recipe& options,
                             std::optional<double> headerSeconds = {}) {
    RawScan scan{{chirp()}};
    scan.file = file;
    scan.repetitionTime = headerSeconds;
    cleanScan(scan, utf8(file), options.cleaning);
    return scan.values;
}

}  // namespace

class CleaningTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::filesystem::path beside(const char* ending) const {
        return utf8Path(folder_.filePath(QString("sub-01_task-rest") + ending).toStdString());
    }

    /// Its displacement is a hundredth of the row's index.
    void writeConfounds(int rows) const {
        std::string table = "csf\tframewise_displacement\tnon_steady_state_outlier00\n";
        for (int row = 0; row < rows; ++row) {
            table += row == 0 ? "n/a\tn/a\t1\n" : fmt::format("{}\t{}\t0\n", row % 7, row / 100.0);
        }
        writeFile(beside("_desc-confounds_timeseries.tsv"), table);
    }

private slots:
    // The expected values are those of nilearn 0.14's signal.clean, unstandardised, at a repetition time of 2 s.
    void eachStepAgreesWithNilearn() {
        CleaningSteps cleaning{.band = PassBand{.from = 0.04}, .kept = timePointsWithout({})};
        QVERIFY(gapFrom(cleanSeries(chirp(), cleaning), {0.0262288568, 1.6793671371, -0.1149094850}) < 1e-8);
        cleaning.band = PassBand{.to = 0.2};
        QVERIFY(gapFrom(cleanSeries(chirp(), cleaning), {1.0001030980, 3.0181925901, 2.8678615188}) < 1e-8);

        cleaning = {true, PassBand{0.04, 0.2}, Eigen::MatrixXd(kChirpLength, 2),
                    timePointsWithout({0, 2, 20, 21, 22, 58})};
        cleaning.confounds << (0.4 * chirpTimes()).cos().matrix(), (0.005 * chirpTimes().square()).sin().matrix();
        QVERIFY(gapFrom(cleanSeries(chirp(), cleaning), {0.0743048137, -0.6960900132, 0.0237334782}) < 1e-8);
        cleaning.band.reset();
        QVERIFY(gapFrom(cleanSeries(chirp(), cleaning), {0.9111680050, -1.1804057007, -0.6077050322}) < 1e-8);
    }

    void aDeadRegionStaysDeadAndHarmsNoOther() {
        Eigen::MatrixXd series(kChirpLength, 3);
        series << chirp(), Eigen::VectorXd::Constant(kChirpLength, 812.3), Eigen::VectorXd::Constant(kChirpLength, NAN);
        const CleaningSteps cleaning{true, PassBand{0.02, 0.2}, chirpTimes().sin(), timePointsWithout({7})};
        const Eigen::MatrixXd cleaned = cleanSeries(series, cleaning);
        QVERIFY(cleaned.rightCols(2).isZero(0));
        QVERIFY(cleaned.col(0).isApprox(cleanSeries(chirp(), cleaning)));
    }

    void theConfoundsBesideAScanAreUsed() {
        const auto scan = beside("_space-MNI_desc-preproc_bold.nii.gz");
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.scrub = 0.5}}), "no table of confounds beside it");
        writeConfounds(kChirpLength - 4);
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.scrub = 0.5}}), "has 56 rows");
        writeConfounds(kChirpLength);
        QCOMPARE(cleanedChirp(scan, {.cleaning = {.scrub = 0.5}}), chirp().topRows(51));
        QVERIFY_THROWS_EXCEPTION(TooLittleLeft, cleanedChirp(scan, {.cleaning = {.scrub = 0.1}}));
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.confounds = {"cfs"}}}), "The nearest is 'csf'");
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.confounds = {"wm*"}}}), "no column 'wm*'");

        Eigen::VectorXd csf = chirpTimes().unaryExpr([](double row) { return std::fmod(std::max(row, 1.0), 7); });
        csf.array() -= csf.mean();
        QVERIFY(std::abs(cleanedChirp(scan, {.cleaning = {.confounds = {"csf"}}}).col(0).dot(csf)) < 1e-9);
    }

    void theRepetitionTimeComesFromTheOptionTheSidecarOrTheHeader() {
        const auto scan = beside("_bold.nii.gz");
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.lowPass = 0.1}}), "Add --tr");
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.lowPass = 0.1}}, 6), "no frequencies above 0.08333 Hz");
        VERIFY_REFUSED(cleanedChirp(scan, {.cleaning = {.highPass = 0.1, .lowPass = 0.01}}, 2), "must be below");
        const Eigen::MatrixXd atTwoSeconds = cleanedChirp(scan, {.cleaning = {.lowPass = 0.1}}, 2);
        writeFile(beside("_bold.json"), R"({"RepetitionTime": 2})");
        QCOMPARE(cleanedChirp(scan, {.cleaning = {.lowPass = 0.1}}, 1), atTwoSeconds);
        QCOMPARE(cleanedChirp(scan, {.cleaning = {.lowPass = 0.05, .repetitionTime = 4}}, 1), atTwoSeconds);
    }

    void aRealTableOffersEverySet() {
        SKIP_WITHOUT_REAL_DATA();
        const ConfoundTable table(realData("formats") / "sub-10159_task-rest_bold.nii.gz", 152);
        QCOMPARE(table.regressors({"motion24,wm-csf", "global", "trans_x"}).cols(), 27);
        QVERIFY(table.regressors(suggestedConfounds()).allFinite());
    }
};

COHORTEX_TEST(CleaningTest)

}  // namespace cohortex::test

#include "cleaning_test.moc"
