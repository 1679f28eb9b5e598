#include "engine/import/preprocess/confounds.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/regions/atlas_orders.h"
#include "engine/io/files.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <fmt/ranges.h>
#include <numbers>

namespace cohortex::test {

/// What particular tools write.
class PipelinesTest : public QObject, LabFolder {
    Q_OBJECT

    /// `line` is a pattern of the two regions, counted from `first`, the weight, and the line's number.
    void writeEdgeLists(const std::string& name, const std::string& header, const char* line, int first) const {
        writeEach(name, [&](int subject) {
            const Eigen::MatrixXd matrix = correlations(subject);
            std::string text = header;
            for (int from = 0, number = 0; from < kRegions; ++from) {
                for (int to = from + 1; to < kRegions; ++to) {
                    text += fmt::format(fmt::runtime(line), from + first, to + first, matrix(from, to), number++);
                }
            }
            return text;
        });
    }

    /// Each series begins with two wild volumes, which a table beside it marks.
    void writeMarked(const std::string& ending, const std::string& column) const {
        writeEach("sub-{}_task-rest_seg-A_stat-mean_timeseries.tsv", [](int subject) {
            return gridText(50 * series(99, 2), {"\t", regionNames()}) + gridText(series(subject), {"\t"});
        });
        writeEach("sub-{}_task-rest" + ending, [&](int subject) {
            return column + "\n1\n1\n" + gridText(Eigen::VectorXd::Zero(series(subject).rows()));
        });
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void edgeLists() {
        writeEdgeLists("{}.txt", "", "{} {} {}\n", 0);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", "", "{} {} {{'weight': {}}}\n", 1);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", ",source,target,weight\n", "{3},area{0},area{1},{2}\n", 1);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", "remark;weight;target;source\n", "fine;{2};{1};{0}\n", 1);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", "source,target,weight\n", "{0},{1},({2})\n", 1);
        VERIFY_REFUSED(open(), "line 2: the row is not two regions and a weight");
        writeEdgeLists("{}.txt", "from,to,length,r\n", "{0},{1},{3},{2}\n", 1);
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"length", "r"}));
        VERIFY_IS_LAB_COHORT(open({"--variable", "r"}));
    }

    void afniNetcc() {
        writeEach("{}_000.netcc", [](int subject) {
            return fmt::format("# 7  # Number of network ROIs\n# 2  # Number of netcc matrices\n# WITH_ROI_LABELS\n{}\n"
                               "1\t2\t3\t4\t5\t6\t7\n# CC\n{}# FZ\n{}",
                               fmt::join(regionNames(), "\t"), gridText(correlations(subject), {"\t"}),
                               gridText(fisherZ(subject), {"\t"}));
        });
        VERIFY_IS_LAB_COHORT(open());
        QCOMPARE(open().atlas->regions[4].name, "Vermis");
    }

    void dsiStudio() {
        const std::string names = fmt::format("{}\n", fmt::join(regionNames(), "\n"));
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeMat(at(id(subject) + ".count.pass.connectivity.mat"),
                     {arrayOf("connectivity", (100 * correlations(subject)).array().abs().round()),
                      {"name", {1, names.size()}, {names.begin(), names.end()}}});
        }
        writeOthers("{}.count.pass.connectogram.txt");
        QVERIFY(!open().correlations);
        QCOMPARE(open().atlas->regions[6].name, "Caudate_R");
    }

    void aPickledMemberHarmsNoOther() {
        writeZip(at("all.npz"), {{"fc.npy", npyBytes(stack("", true))}, {"info.npy", rawNpy("'|O'", "1,", "pickle")}});
        VERIFY_IS_LAB_COHORT(open({"--match", "rows"}));
    }

    void aMatlabObjectHarmsNoOtherVariable() {
        writeMat(at("all.mat"), {stack("fc", false)}, MatVersion::Plain5);
        // A matrix of the opaque class, with its name and the names of its kind, as MATLAB stores a string.
        const std::array<std::uint32_t, 12> object = {14,      40,  6,       8,          17,      0,
                                                      0x10001, 's', 0x40001, 0x534F434D, 0x10001, 'x'};
        std::string bytes = readFile(at("all.mat"));
        write("all.mat", bytes.insert(128, reinterpret_cast<const char*>(object.data()), sizeof object));
        VERIFY_IS_LAB_COHORT(open({"--match", "rows"}));
    }

    void connNumbersItsSubjects() {
        std::string table = "subject,group\n";
        for (const int subject : {1, 3, 5, 7, 0, 2, 4, 6}) {
            table += fmt::format("{},{}\n", subject + 1, group(subject));
            writeMat(at(fmt::format("resultsROI_Subject00{}_Condition001.mat", subject + 1)),
                     {arrayOf("Z", fisherZ(subject)), {.name = "names", .texts = regionNames()}});
        }
        write("participants.csv", table);
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"ids", "rows"}));
        VERIFY_IS_LAB_COHORT(open({"--match", "ids"}));
    }

    void connsTimeSeriesLoseTheirTissuesCovariatesAndOtherConditions() {
        const auto place = [](double x) { return NamedArray{"", {1, 3}, {x, 5, 6}}; };
        for (int subject = 0; subject < kSubjects; ++subject) {
            const Eigen::MatrixXd own = series(subject);
            Eigen::MatrixXd all(own.rows() + 9, kRegions);
            all << own, series(50, 9);
            const Eigen::MatrixXd weights =
                (Eigen::ArrayXd::LinSpaced(all.rows(), 1, all.rows()) <= own.rows()).cast<double>();
            NamedArray data{"data", {1, kRegions + 2}};
            NamedArray xyz{"xyz", {1, kRegions + 2}};
            for (int cell = 0; cell < kRegions + 2; ++cell) {
                data.cells.push_back(arrayOf("", all.col((cell + kRegions - 1) % kRegions)));
                xyz.cells.push_back(place(cell > kRegions ? NAN : cell));
            }
            Words names = regionNames();
            names.insert(names.begin(), "Grey Matter");
            names.emplace_back("Effect of rest");
            writeMat(
                at(fmt::format("results/ROI_Subject00{}_Condition001.mat", subject + 1)),
                {data,
                 xyz,
                 {.name = "names", .texts = names},
                 {.name = "conditionweights", .shape = {1, 2}, .cells = {arrayOf("", weights), arrayOf("", weights)}}});
            writeMat(at(fmt::format("data/ROI_Subject00{}_Session001.mat", subject + 1)), {arrayOf("data", all)});
        }
        write("participants.csv", replacedText(tableText(), "s0", ""));
        VERIFY_IS_LAB_COHORT(open());
        QCOMPARE(open().atlas->regions[4].name, "Vermis");
        QVERIFY(open().atlas->regions[4].position == Position({5, 5, 6}));
    }

    void dualRegressionFollowsFslsDesign() {
        std::string design = "/NumWaves\t2\n/NumPoints\t8\n\n/Matrix\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            write(fmt::format("dr_stage1_subject{:05}.txt", subject), gridText(series(subject), {"  "}));
            design += fmt::format("{:e}\t{:e}\t\n", 1.0 - subject % 2, 1.0 * (subject % 2));
        }
        std::filesystem::remove(at("participants.csv"));
        write("design.mat", design);
        VERIFY_IS_LAB_COHORT(open());
    }

    void gretnasLetterBeforeTheIdIsPassedOver() {
        writeOwn("GretnaSFCMatrixR/r{}.txt");
        VERIFY_IS_LAB_COHORT(open({"--id", "id"}));
    }

    void otherNamesOfParcelsTellTheirAtlas() {
        for (const auto& [atlas, from, to] : {std::tuple("gordon-333", "CinguloParietal", "MedialParietal"),
                                              std::tuple("schaefer-100-7networks", "_PFCl_", "_PFCv_")}) {
            const Atlas known = builtInAtlas(atlas);
            const Words names =
                convertAll(known.regions, [&](const Region& one) { return replacedText(one.name, from, to); });
            QVERIFY(names != convertAll(known.regions, &Region::name));
            writeEach("{}.csv", [&](int subject) { return gridText(series(subject, 12, known.size()), {",", names}); });
            QVERIFY(open().atlas->regions == known.regions);
        }
    }

    void anAtlasInTheFilesNamesIsOnlySuggested() {
        writeEach("{}_timeseries_aal.csv", [](int subject) { return gridText(series(subject, 0, 116)); });
        VERIFY_STATED(open(), "suggest the atlas aal-116");
        QVERIFY(!open().atlas->hasPositions());
        QCOMPARE(atlasNamedIn("s01_aal.csv", 200), "");
        QCOMPARE(atlasNamedIn("s01_Schaefer200.csv", 200), "schaefer-200-7networks");
        QCOMPARE(atlasNamedIn("s01_Schaefer200_17Networks.csv", 200), "");
    }

    void connsMatrixImagesHaveTheirNamesBesideThem() {
        const std::string described =
            fmt::format(R"({{"names": ["{}"], "coords": [{}]}})", fmt::join(regionNames(), R"(",")"),
                        fmt::join(Words(kRegions, "[-4, 5, 6]"), ","));
        for (int subject = 0; subject < kSubjects; ++subject) {
            NamedArray image = arrayOf("", correlations(subject));
            image.shape = {kRegions, kRegions, 1};
            writeVolume(at(id(subject) + ".mtx.nii"), image);
            write(id(subject) + ".mtx.json", described);
        }
        VERIFY_IS_LAB_COHORT(open());
        QVERIFY(open().atlas->regions[4].name == "Vermis" && open().atlas->regions[4].position == Position({-4, 5, 6}));
        NamedArray all = stack("", false);
        all.shape = {kRegions, kRegions, 1, kSubjects};
        writeVolume(at("all.mtx.nii"), all);
        VERIFY_IS_LAB_COHORT(open({"./all.mtx.nii", "--table", "./participants.csv"}));
        write("all.mtx.json", R"({"names": ["a", "b"]})");
        VERIFY_REFUSED(open({"./all.mtx.nii", "--table", "./participants.csv"}), "all.mtx.json names 2");
    }

    void longTablesOfRAndNetworkX() {
        writeEdgeLists("{}.txt", "\"from\" \"to\" \"weight\"\n", "\"{3}\" {0} {1} {2}\n", 1);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", ",Var1,Var2,value\n", "{3},{0},{1},{2}\n", 1);
        VERIFY_IS_LAB_COHORT(open());
        writeEdgeLists("{}.txt", "", "{0} {1} {{'length': {3}, 'weight': {2}}}\n", 0);
        VERIFY_IS_LAB_COHORT(open());
    }

    void graphMl() {
        std::string start = R"(<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/><graph>)";
        for (int region = kRegions - 1; region >= 0; --region) {
            start += fmt::format(R"(<node id="{}"/>)", region);
        }
        writeEdgeLists("{}.graphml", start, R"(<edge source="{0}" target="{1}"><data key="w">{2}</data></edge>)", 0);
        VERIFY_REFUSED(open(), "no sound GraphML");
        writeEach("{}.graphml",
                  [&](int subject) { return readFile(at(id(subject) + ".graphml")) + "</graph></graphml>"; });
        VERIFY_IS_LAB_COHORT(open());
    }

    void variablesAreChosenByAPatternAndMayHoldACellPerRegion() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            NamedArray cells{id(subject) + "_series", {1, kRegions}};
            for (int region = 0; region < kRegions; ++region) {
                cells.cells.push_back(arrayOf("", series(subject).col(region)));
            }
            writeMat(at(id(subject) + ".mat"), {cells, arrayOf("partial", correlations(30))});
        }
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"*_series", "partial"}));
        VERIFY_IS_LAB_COHORT(open({"--variable", "*_series"}));
    }

    void glassersFirstSideIsAskedFor() {
        writeEach("{}.npy", [](int subject) { return npyBytes(arrayOf("", series(subject, 20, 360))); });
        const Words answers = answersTo(questionOf([&] { open({"--atlas", "glasser-360"}); }));
        QCOMPARE(open({"--atlas", answers.at(0)}).atlas->regions[0].name, "Left_V1");
        QCOMPARE(open({"--atlas", answers.at(1)}).atlas->regions[0].name, "Right_V1");
    }

    void dosenbachsOrderByNetworkIsToldByItsFit() {
        const Atlas sorted = atlasInOrder("dosenbach-160:by-network");
        QVERIFY(std::ranges::is_permutation(sorted.regions, builtInAtlas("dosenbach-160").regions));
        Eigen::MatrixXd nearness(160, 160);
        for (int cell = 0; cell < nearness.size(); ++cell) {
            const Position& from = *sorted.regions[cell / 160].position;
            const Position& to = *sorted.regions[cell % 160].position;
            nearness(cell) = 1.2 * std::exp(-std::hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]) / 40) - 0.2;
        }
        writeEach("{}.npy", [&](int) { return npyBytes(arrayOf("", nearness)); });
        const Words answers = answersTo(questionOf([&] { open({"--atlas", "dosenbach-160"}); }));
        QCOMPARE(open({"--atlas", answers.at(0)}).atlas->regions[0].name, "inf cerebellum 155");
    }

    void deviationsFromTheMeanAreNoCorrelations() {
        writeEach("{}.csv", [](int subject) {
            const int pair = subject / 2;
            return gridText((correlations(pair) - correlations(10 + pair)) * (subject % 2 == 0 ? 0.5 : -0.5));
        });
        QVERIFY(!open().correlations);
    }

    void rowsOfLabelsThatAnAtlasSkipsAreDropped() {
        writeEach("{}.npy", [](int subject) { return npyBytes(arrayOf("", series(subject, 20, 170))); });
        const Cohort all = open({"--orientation", "regions-in-columns"});
        const Cohort cohort = open({"--atlas", "aal3-166"});
        QCOMPARE(cohort.atlas->regions[34].label, 37);
        QCOMPARE(cohort.subjects[0].connectivity()(0, 34), all.subjects[0].connectivity()(0, 36));
    }

    void nilearnVectorsKeepTheirSize() {
        writeEach("{}.txt", [](int subject) {
            std::string text;
            for (int row = 0; row < kRegions; ++row) {
                text += gridText(correlations(subject).row(row).head(row).transpose()) + "0.7071067811865475\n";
            }
            return text;
        });
        VERIFY_IS_LAB_COHORT(open());
    }

    void aRowOfEdgesWithABadFirstCellNamesIt() {
        writeEach("{}.csv", [](int subject) {
            std::string text = subject == 3 ? "#VALUE!" : "0.25";
            for (int row = 2; row < kRegions; ++row) {
                for (int column = 0; column < row; ++column) {
                    text += fmt::format(",{}", correlations(subject)(row, column));
                }
            }
            return text + "\n";
        });
        VERIFY_REFUSED(open({"--triangle", "lower"}), "column 1: '#VALUE!' is not a number");
    }

    void aDiagonalThatVariesIsNeverAFurtherRegion() {
        for (const double sign : {1.0, -1.0}) {
            writeEach("{}.txt", [&](int subject) {
                std::string text;
                for (int row = 0; row < kRegions; ++row) {
                    text += gridText(correlations(subject).row(row).head(row).transpose()) +
                            fmt::format("{}\n", sign * (1 + 0.1 * row));
                }
                return text;
            });
            for (const Words& answer : {Words(), Words{"--triangle", "lower"}}) {
                QCOMPARE(answersTo(questionOf([&] { open(answer); })), Words({"lower-diagonal", "nilearn"}));
            }
            const Cohort cohort = open({"--triangle", "lower-diagonal"});
            VERIFY_IS_LAB_COHORT(cohort);
            QVERIFY(!cohort.correlations);
        }
    }

    void aTangentFormWhoseDiagonalHidesAmongTheEdgesIsAskedAbout() {
        writeEach("{}.txt", [](int subject) {
            std::string text;
            for (int row = 0; row < kRegions; ++row) {
                text += gridText(correlations(subject).row(row).head(row).transpose()) +
                        fmt::format("{}\n", 0.05 * (row - 3) / std::numbers::sqrt2);
            }
            return text;
        });
        QCOMPARE(answersTo(questionOf([&] { open(); })),
                 Words({"upper", "lower", "upper-diagonal", "lower-diagonal", "nilearn"}));
        const Cohort cohort = open({"--triangle", "nilearn"});
        VERIFY_IS_LAB_COHORT(cohort);
        QVERIFY(!cohort.correlations);
    }

    void braphKeepsCovariatesBesideEachGroup() {
        std::filesystem::remove(at("participants.csv"));
        for (int first = 0; first < 2; ++first) {
            std::string variables = "Subject ID,Age\n";
            for (int subject = first; subject < kSubjects; subject += 2) {
                write(fmt::format("{}/{}.txt", group(subject), id(subject)), gridText(correlations(subject), {"\t"}));
                variables += fmt::format("{},{}\n", id(subject), 50 + subject);
            }
            writeWorkbook(at(group(first) + ".vois.xlsx"), {{"Sheet1", variables}});
        }
        VERIFY_IS_LAB_COHORT(open());
        QCOMPARE(open().subjects[5].observation.number(kAge), 55);
    }

    void uscGivesEachPersonFilesOfRegions() {
        writeOwn("{}_connectivity_matrix_file.txt");
        writeEach("{}_region_names_full_file.txt",
                  [](int) { return fmt::format("{}\n", fmt::join(regionNames(), "\n")); });
        writeEach("{}_region_xyz_centers_file.txt", [](int) { return gridText(series(0, kRegions, 3), {" "}); });
        VERIFY_IS_LAB_COHORT(open());
        QVERIFY(open().atlas->hasPositions() && open().atlas->regions[0].name == "Insula_L");
    }

    void aRangeIsTakenFromJoinedAtlases() {
        writeEach("{}.csv", [](int subject) {
            Eigen::MatrixXd joined = series(subject + 50, 30 + subject, 12);
            joined.middleCols(3, kRegions) = series(subject);
            return gridText(joined);
        });
        VERIFY_IS_LAB_COHORT(open({"--region-range", "4:10"}));
        VERIFY_REFUSED(open({"--region-range", "4:13"}), "from 1 to 12");
    }

    void markedVolumesAlwaysGo() {
        for (const auto& [ending, column] : {std::pair("_desc-confounds_timeseries.tsv", "non_steady_state_outlier00"),
                                             std::pair("_desc-confounds_regressors.tsv", "non_steady_state_outlier01"),
                                             std::pair("_confounds.tsv", "NonSteadyStateOutlier00"),
                                             std::pair("_outliers.tsv", "framewise_displacement")}) {
            init();
            writeMarked(ending, column);
            VERIFY_IS_LAB_COHORT(open());
        }
    }

    void compCorIsChosenByItsMask() {
        Words columns;
        Words masks;
        for (int component = 0; component < 12; ++component) {
            columns.push_back(fmt::format("a_comp_cor_{:02}", component));
            masks.push_back(
                fmt::format(R"("{}": {{"Mask": "{}"}})", columns.back(), component < 6 ? "CSF" : "combined"));
        }
        const Eigen::MatrixXd components = series(0, 40, 12);
        write("sub-1_desc-confounds_timeseries.tsv", gridText(components, {"\t", columns}));
        const ConfoundTable table(at("sub-1_bold.nii"), 40);
        VERIFY_REFUSED(table.regressors({"compcor"}), ".json is missing");
        write("sub-1_desc-confounds_timeseries.json", fmt::format("{{{}}}", fmt::join(masks, ",")));
        QVERIFY(table.regressors({"compcor"}).isApprox(components.middleCols(6, 5)));
    }
};

COHORTEX_TEST(PipelinesTest)

}  // namespace cohortex::test

#include "pipelines_test.moc"
