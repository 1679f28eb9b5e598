#include "engine/import/new_scans.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/test_registry.h"

#include <cmath>
#include <fmt/format.h>

namespace cohortex::test {

/// Scans that are read for a model, with labels and without.
class NewScansTest : public QObject, LabFolder {
    Q_OBJECT

    Cohort readFor(const Cohort& training, const std::string& path, Labels labels, const Words& words = {}) const {
        return importNewScans({at(path)}, *training.atlas, scanReadingOf(training), options(words), labels, {});
    }

private slots:
    void init() { std::filesystem::remove_all(at("")); }

    void labelledScansTakeTheModelsScaleAndKeepItsRegions() {
        writeMatrices();
        const Cohort training = open({"--scale", "fisher-z"});
        for (int subject = 0; subject < kSubjects; ++subject) {
            Eigen::MatrixXd matrix = correlations(subject);
            matrix.row(4).setConstant(NAN);
            matrix.col(4).setConstant(NAN);
            write(fmt::format("later/{}/{}.csv", group(subject), id(subject)), gridText(matrix));
        }
        const Cohort cohort = readFor(training, "later", Labels::Required, {"--exclude", "s08"});
        QCOMPARE(cohort.groups, Words({"ASD", "TD"}));
        QCOMPARE(cohort.groupSizes(), std::vector({4, 3}));
        QCOMPARE(unitCount(cohort), 7);
        QCOMPARE(cohort.regionCount(), kRegions);
        QVERIFY(std::isnan(cohort.subjects[2].connectivity()(4, 0)));
        QCOMPARE(cohort.subjects[2].connectivity()(0, 1), training.subjects[2].connectivity()(0, 1));
    }

    void aSelectionAppliesWithoutLabels() {
        writeMatrices();
        const Cohort cohort = readFor(open(), "scans", Labels::Ignored,
                                      {"--table", "./participants.csv", "--where", "site=North", "--exclude", "s01"});
        QCOMPARE(cohort.size(), 3);
        QCOMPARE(cohort.groupCount(), 1);
    }

    void scansAreScoredWhateverTheirNamesAndCarryTheirIdentity() {
        writeMatrices();
        const Cohort training = open();
        const Words names = {"a b/c_1.csv", "sub-07_ses-pre_run-2.csv", "x-3.y_z_9.txt", "deep/er/still/4.csv"};
        for (int scan = 0; const std::string& name : names) {
            write("new/" + name, gridText(correlations(scan++)));
        }
        const Cohort cohort = readFor(training, "new", Labels::Ignored);
        QCOMPARE(cohort.size(), 4);
        const Identity& identity = cohort.subjects[2].identity;
        QCOMPARE(Words({identity.person.name, identity.visit.name, identity.run.name}),
                 Words({"sub-07", "pre", "run-2"}));
    }

    void aScanWithASquareNumberOfRegionsIsNoStack() {
        constexpr int kSquare = 16;
        writeTable();
        writeEach("scans/{}.csv", [](int subject) { return gridText(series(subject, 40 + subject, kSquare)); });
        const Cohort training = open();
        const Eigen::MatrixXd matrix = training.subjects[0].connectivity().cast<double>();
        Eigen::MatrixXd censored = series(0, 40, kSquare).array() + 1000;
        censored.row(0).setZero();
        for (const Eigen::MatrixXd& values : {Eigen::MatrixXd(matrix.triangularView<Eigen::Lower>()), censored}) {
            write("new.csv", gridText(values));
            QCOMPARE(readFor(training, "new.csv", Labels::Ignored).size(), 1);
        }
    }
};

COHORTEX_TEST(NewScansTest)

}  // namespace cohortex::test

#include "new_scans_test.moc"
