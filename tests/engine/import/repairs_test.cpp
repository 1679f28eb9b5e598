#include "engine/cohort/region_edits.h"
#include "engine/core/limits.h"
#include "engine/import/new_scans.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <cmath>
#include <fmt/ranges.h>

namespace cohortex::test {

/// What is done about odd values, odd shapes and odd regions.
class RepairsTest : public QObject, LabFolder {
    Q_OBJECT

    void writeChanged(const std::function<void(Eigen::MatrixXd&, int)>& change) const {
        writeEach("scans/{}.csv", [&](int subject) {
            Eigen::MatrixXd matrix = correlations(subject);
            change(matrix, subject);
            return gridText(matrix);
        });
    }

    /// The subject's matrix with only these regions, under their names.
    static std::string namedPart(int subject, const std::vector<int>& regions) {
        Words names(regions.size());
        std::ranges::transform(regions, names.begin(), [](int region) { return regionNames()[region]; });
        return gridText(correlations(subject)(regions, regions), {",", names});
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeMatrices();
    }

    void diagonalIsIgnored() {
        for (const double diagonal : {0.0, 18.7, double{NAN}, double{INFINITY}}) {
            writeChanged([=](Eigen::MatrixXd& matrix, int) { matrix.diagonal().setConstant(diagonal); });
            VERIFY_IS_LAB_COHORT(open());
        }
        VERIFY_STATED(open(), "taken for r");
    }

    void fisherZIsDecidedForTheWholeCohort() {
        writeChanged(
            [](Eigen::MatrixXd& matrix, int subject) { matrix = fisherZ(subject) * (subject == 7 ? 1 : 0.1); });
        const Cohort cohort = open();
        VERIFY_STATED(cohort, "Fisher z");
        QCOMPARE(cohort.subjects[0].connectivity()(0, 1), static_cast<float>(std::tanh(0.1 * fisherZ(0)(0, 1))));
        VERIFY_REFUSED(open({"--scale", "r"}), "cannot be correlations");
    }

    void countsKeepTheirScale() {
        writeChanged([](Eigen::MatrixXd& matrix, int) { matrix = (300 * matrix).array().abs().ceil(); });
        const Cohort cohort = open();
        QVERIFY(!cohort.correlations);
        QCOMPARE(cohort.subjects[0].connectivity()(0, 1), std::ceil(300 * correlations(0)(0, 1)));
    }

    void covariancesAreNotFisherZ() {
        const Eigen::VectorXd deviations = Eigen::VectorXd::LinSpaced(kRegions, 1.2, 1.6);
        writeChanged(
            [&](Eigen::MatrixXd& matrix, int) { matrix = deviations.asDiagonal() * matrix * deviations.asDiagonal(); });
        QVERIFY(!open().correlations);
    }

    void oneWildValueIsAskedAbout() {
        writeChanged(
            [](Eigen::MatrixXd& matrix, int subject) { matrix(2, 4) = matrix(4, 2) = subject == 3 ? 57.5 : 0.1; });
        VERIFY_REFUSED(open(), "s04.csv, row 3, column 5");
    }

    void trianglesAreMirroredAndRoundingAveraged() {
        writeChanged([](Eigen::MatrixXd& matrix, int subject) {
            if (subject < 3) {
                matrix.triangularView<Eigen::StrictlyLower>().setConstant(subject == 0 ? NAN : 0);
            } else if (subject < 6) {
                matrix.triangularView<Eigen::Upper>().setZero();
            } else {
                matrix(0, 1) += 0.001;
                matrix(1, 0) -= 0.001;
            }
        });
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_STATED(open(), "mirrored");
        VERIFY_STATED(open(), "averaged");
    }

    void columnsMayRunBackwardsBeforeTheRowNames() {
        writeEach("scans/{}.csv", [](int subject) {
            const Words names = regionNames();
            std::string text = fmt::format("{},\n", fmt::join(names.rbegin(), names.rend(), ","));
            for (int row = 0; row < kRegions; ++row) {
                text += gridText(correlations(subject).row(row).reverse(), {.lineEnd = "," + names[row] + "\n"});
            }
            return text;
        });
        QCOMPARE(open().atlas->regions[0].name, "Caudate_R");
        QVERIFY(open().subjects[0].connectivity().isApprox(correlations(0).reverse().cast<float>()));
    }

    void realAsymmetryIsAskedAbout() {
        writeChanged([](Eigen::MatrixXd& matrix, int) { matrix(5, 2) -= 0.4; });
        VERIFY_REFUSED(open(), "the largest difference is 0.4, between row 3, column 6");
        VERIFY_IS_LAB_COHORT(open({"--asymmetry", "upper"}));
    }

    void missingRegionIsListedOrDropped() {
        for (const int lacking : {1, 2}) {
            writeChanged([=](Eigen::MatrixXd& matrix, int subject) {
                if (subject < lacking) {
                    matrix.row(4).setConstant(subject == 0 ? 0 : NAN);
                    matrix.col(4) = matrix.row(4);
                    matrix(4, 4) = 1;
                }
            });
            const Cohort cohort = open();
            QCOMPARE(cohort.regionCount(), lacking == 1 ? kRegions : kRegions - 1);
            QCOMPARE(absentRegions(*cohort.subjects[0].observation.scan),
                     lacking == 1 ? std::vector{4} : std::vector<int>());
            VERIFY_STATED(cohort, lacking == 1 ? "s01 (Region 5)" : "over a fifth of the subjects: Region 5");
        }
    }

    void regionsInRowsAreRecognised() {
        writeEach("scans/{}.csv", [](int subject) { return gridText(series(subject).transpose()); });
        VERIFY_IS_LAB_COHORT(open());

        writeEach("scans/{}.csv",
                  [](int subject) { return gridText(series(subject, 40, 11).rightCols(kRegions).transpose()); });
        VERIFY_REFUSED(open(), "--orientation regions-in-rows (7 regions, 40 time points)");
        QCOMPARE(open({"--orientation", "regions-in-columns"}).regionCount(), 40);
        write("atlas.txt", fmt::format("{}\n", fmt::join(regionNames(), "\n")));
        QCOMPARE(open({"--atlas", "./atlas.txt"}).regionCount(), kRegions);
    }

    void sharedCorrelationsTellTheOrientation() {
        for (const bool inRows : {true, false}) {
            writeEach("scans/{}.csv", [=](int subject) {
                return gridText(inRows ? series(subject, 60).transpose() : series(subject, 60));
            });
            QCOMPARE(open().regionCount(), kRegions);
        }
    }

    void fewTimePointsAreAccepted() {
        writeEach("scans/{}.csv",
                  [](int subject) { return gridText(series(subject, 4 + subject), {",", regionNames()}); });
        QCOMPARE(open().subjects[0].observation.scan->timePoints, 4);
    }

    void censoredVolumesAreLeftOut() {
        writeEach("scans/{}.csv",
                  [](int subject) { return gridText(series(subject)) + "n/a,n/a,n/a,n/a,n/a,n/a,n/a\n"; });
        VERIFY_IS_LAB_COHORT(open());
    }

    void cutMatricesAreNotTimeSeries() {
        write("scans/s03.csv", gridText(correlations(2).topRows(5)));
        VERIFY_REFUSED(open(), "s03.csv has 5 rows and 7 columns");
        writeEach("scans/{}.csv", [](int subject) { return gridText(correlations(subject).topRows(5)); });
        VERIFY_REFUSED(open(), "cut off");
    }

    void regionsAreAlignedByName() {
        write("scans/s03.csv", gridText(correlations(2).topLeftCorner(6, 6)));
        VERIFY_REFUSED(open(), "s03.csv has 6 regions, but s01.csv and most others have 7");
        writeMatrices({",", regionNames()});
        write("scans/s01.csv", namedPart(0, {6, 5, 4, 3, 2, 0, 1}));
        VERIFY_IS_LAB_COHORT(open());
        write("scans/s03.csv", namedPart(2, {0, 1, 3, 4, 5, 6}));
        const Cohort cohort = open();
        QCOMPARE(absentRegions(*cohort.subjects[2].observation.scan), std::vector{2});
        QCOMPARE(cohort.subjects[2].connectivity()(3, 6), static_cast<float>(correlations(2)(3, 6)));
    }

    void labelsIdentifyTheAtlasButSizeDoesNot() {
        const Atlas atlas = builtInAtlas("harvard-oxford-110-abide");
        Words labels = {"#0"};
        for (const Region& region : atlas.regions) {
            labels.push_back(fmt::format("#{}", *region.label));
        }
        writeEach("scans/{}.csv", [&](int subject) { return gridText(series(subject, 0, 111), {"\t", labels}); });
        const Cohort cohort = open();
        QCOMPARE(*cohort.atlas, atlas);
        VERIFY_STATED(cohort, "stray or background, being no region of the atlas: 0");
        VERIFY_STATED(cohort, "Mirror regions are hardly more correlated");
        VERIFY_REFUSED(open({"--atlas", "aal-116"}), "111 regions and the atlas aal-116 has 116");
        writeEach("scans/{}.csv", [](int subject) { return gridText(series(subject, 0, 116)); });
        QVERIFY(!open().atlas->hasPositions());
    }

    void ownAtlasesInEveryForm() {
        std::map<std::string, std::string> files = {{"table.csv", "index,name,x,y,z\n"},
                                                    {"turned.tsv", "z\ty\tx\tlabel\n"}};
        for (int region = 0; region < kRegions; ++region) {
            const std::string name = region == 4 ? "Left Lobule 6" : regionNames()[region];
            const int x = name.ends_with('R') ? -30 : 30;
            files["table.csv"] += fmt::format("{},{},{},-8,{}\n", region + 1, name, x, region);
            files["turned.tsv"] += fmt::format("{}\t-8\t{}\t{}\n", region, x, name);
            files["plain.txt"] += fmt::format("{} {} -8 {}\n", name, x, region);
            files["region_names.txt"] += name + "\n";
            files["region_xyz.txt"] += fmt::format("{} -8 {}\n", x, region);
        }
        for (const auto& [name, text] : files) {
            write("atlas/" + name, text);
        }
        for (Words words :
             {Words{"./scans", "--atlas", "./atlas/table.csv"}, Words{"./scans", "--atlas", "./atlas/turned.tsv"},
              Words{"./scans", "--atlas", "./atlas/plain.txt"}, Words{"--glob", "s*.csv"},
              Words{"./scans", "--region-names", "./atlas/region_names.txt", "--region-coordinates",
                    "./atlas/region_xyz.txt"}}) {
            if (std::ranges::count(words, "--atlas") > 0) {
                VERIFY_REFUSED(open(words), "may be flipped");
                words.insert(words.end(), {"--mismatch", "accept"});
            }
            const Cohort cohort = open(words);
            QCOMPARE(cohort.atlas->regions[4].name, "Left Lobule 6");
            QCOMPARE(cohort.atlas->regions[4].position, Position({30, -8, 4}));
            VERIFY_STATED(cohort, "may be flipped");
        }
    }

    void tooManyRegionsAreRefused() {
        writeEach("scans/{}.csv",
                  [](int subject) { return gridText(series(0, 3 + subject, kMaxRegions + 1).array().round()); });
        VERIFY_REFUSED(open(), "2001 regions, and the limit is 2000");
    }

    void newScansTakeTheModelsRegions() {
        writeMatrices({",", regionNames()});
        const Atlas model = *open({"--drop-region", "Vermis"}).atlas;
        const std::vector kept = {0, 1, 2, 3, 5, 6};
        const auto errorOfNew = [&](const std::string& text) {
            write("new/visitor.csv", text);
            const Cohort scans = importNewScans({at("new/visitor.csv")}, model, {}, {}, Labels::Ignored, {});
            return (scans.subjects.at(0).connectivity().cast<double>() - correlations(9)(kept, kept)).norm();
        };
        QCOMPARE_LT(errorOfNew(namedPart(9, {6, 5, 4, 3, 2, 1, 0})), 1e-5);
        QCOMPARE_LT(errorOfNew(gridText(series(9).transpose())), 1e-5);
        VERIFY_REFUSED(errorOfNew(namedPart(9, {0, 1, 2, 3, 4, 5})), "lack Caudate_R");
        VERIFY_REFUSED(errorOfNew(gridText(correlations(9).topLeftCorner(5, 5))), "5 regions and the model has 6");
    }
};

COHORTEX_TEST(RepairsTest)

}  // namespace cohortex::test

#include "repairs_test.moc"
