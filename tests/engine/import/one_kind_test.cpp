#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {

/// Files, groups and atlases that must agree.
class OneKindTest : public QObject, LabFolder {
    Q_OBJECT

    using Change = std::function<Eigen::MatrixXd(Eigen::MatrixXd)>;

    /// Changes the matrices of every subject whose number divides by `step`.
    void writeChanged(int step, const Change& change, const std::string& name = "{}.csv") const {
        writeEach(name, [&](int subject) {
            return gridText(subject % step == 0 ? change(correlations(subject)) : correlations(subject));
        });
    }

    /// Each region goes with the one `offset` places on, and less with its neighbour.
    void writePaired(int regions, const std::function<int(int)>& offset) const {
        writeEach("{}.csv", [&](int subject) {
            Eigen::MatrixXd values = series(subject, 200 + subject, regions + 4).rightCols(regions);
            const int step = offset(subject);
            for (int region = 0; region + step < regions; ++region) {
                values.col(region + step) += (region / step % 2 == 0 ? 2 : 0) * values.col(region);
            }
            return gridText(values);
        });
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void groupsMustAgreeInKind() {
        writeChanged(2, [](const auto& matrix) { return (matrix.array() > 0.3).select(matrix, 0).eval(); });
        VERIFY_REFUSED(open(), "are thresholded");
        writeChanged(2, [](const auto& matrix) { return matrix.cwiseAbs().eval(); });
        VERIFY_REFUSED(open(), "'TD' have negative values");
        QVERIFY(!failureOf([&] { open(); }).contains("--"));
        VERIFY_STATED(open({"--mismatch", "accept"}), "accepted though");
    }

    void countsDoNotGoWithTheirLogarithms() {
        writeEach("{}.csv", [](int subject) {
            const Eigen::ArrayXXd counts = (9 * correlations(subject)).array().abs().ceil();
            return gridText(subject % 2 == 0 ? counts : counts.log1p().eval());
        });
        VERIFY_REFUSED(open(), "'ASD' are binary or counts");
    }

    void sitesMustAgreeInScale() {
        writeEach("{}.csv", [](int subject) { return gridText(correlations(subject) * (subject < 4 ? 100 : 1)); });
        VERIFY_REFUSED(open(), "'North' are on a much larger scale");
    }

    void oddScansCanBeLeftOut() {
        for (const Change& change :
             {Change([](const auto& matrix) { return (matrix.array() > 0.3).select(matrix, 0).eval(); }),
              Change([](Eigen::MatrixXd matrix) {
                  matrix(0, 4) = matrix(4, 0) = 1.2;
                  return matrix;
              })}) {
            writeChanged(kSubjects, change);
            const Ambiguity question = questionOf([&] { open(); });
            QCOMPARE(question.option, "exclude");
            QCOMPARE(answersTo(question), Words{"s01"});
            QVERIFY(open({"--exclude", "s01"}).subjects[0].connectivity().isApprox(correlations(1).cast<float>()));
        }
    }

    void rAndZAreReconciledByTheirDiagonals() {
        const auto toZ = [](const Eigen::MatrixXd& matrix) { return matrix.array().atanh().matrix().eval(); };
        writeChanged(2, toZ);
        VERIFY_IS_LAB_COHORT(open());
        writeEach("{}.csv", [](int subject) {
            Eigen::MatrixXd matrix = subject % 2 == 0 ? fisherZ(subject) : correlations(subject);
            matrix.diagonal().setZero();
            return gridText(matrix);
        });
        VERIFY_REFUSED(open(), "'ASD' have values beyond 1");
        QCOMPARE(open({"--scale", "fisher-z"}).size(), kSubjects);
    }

    void structuralMatricesAreNoCorrelations() {
        writeChanged(1,
                     [](const auto& matrix) { return (matrix.array() > 0.1).matrix().template cast<double>().eval(); });
        QVERIFY(!open().correlations);
        VERIFY_STATED(open(), "binary");
        writeChanged(1,
                     [](const auto& matrix) { return (matrix.cwiseAbs() - Eigen::MatrixXd::Identity(7, 7)).eval(); });
        QVERIFY(!open().correlations);
        VERIFY_STATED(open(), "structural");
        const Change unsign = [](const auto& matrix) { return matrix.cwiseAbs().eval(); };
        writeChanged(1, unsign);
        QVERIFY(open().correlations);
        init();
        writeChanged(1, unsign, "dti/{}_FA.csv");
        QVERIFY(!open().correlations);
    }

    void groupsMustAgreeInTheirRegionsOrder() {
        writePaired(20, [](int subject) { return subject % 2 == 0 ? 1 : 10; });
        VERIFY_REFUSED(open(), "another order");
    }

    void anEffectInAFewRegionsIsNoOtherOrder() {
        writeEach("{}.csv", [](int subject) {
            Eigen::MatrixXd values = series(subject, 400 + subject, 16).rightCols(12);
            values.middleCols(subject % 2 * 4 + 1, 2).colwise() += 3 * values.col(subject % 2 * 4);
            return gridText(values);
        });
        QCOMPARE(open().size(), kSubjects);
    }

    void theScansMustFitTheAtlas() {
        writePaired(90, [](int) { return 1; });
        QCOMPARE(open({"--atlas", "aal-116", "--orientation", "regions-in-columns"}).regionCount(), 90);
        writePaired(90, [](int) { return 45; });
        VERIFY_REFUSED(open({"--atlas", "aal-116"}), "one hemisphere first");
        writePaired(68, [](int) { return 1; });
        VERIFY_REFUSED(open({"--atlas", "desikan-killiany-68"}), "do not fit the atlas");
    }
};

COHORTEX_TEST(OneKindTest)

}  // namespace cohortex::test

#include "one_kind_test.moc"
