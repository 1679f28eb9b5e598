#include "engine/core/ambiguity.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <cmath>

namespace cohortex::test {

/// One cohort, written as each tool writes it, always gives the same matrices.
class LayoutsTest : public QObject, LabFolder {
    Q_OBJECT

    static Words ids() {
        Words words(kSubjects);
        std::ranges::generate(words, [subject = 0]() mutable { return id(subject++); });
        return words;
    }

    /// A row per subject of one triangle's edges, with a header for each.
    static std::pair<Eigen::MatrixXd, Words> edgeRows(bool upper, const std::string& joint) {
        std::pair<Eigen::MatrixXd, Words> table = {Eigen::MatrixXd(kSubjects, kRegions * (kRegions - 1) / 2), {}};
        for (int from = 0; from < kRegions; ++from) {
            for (int to = upper ? from + 1 : 0; to < (upper ? kRegions : from); ++to) {
                for (int subject = 0; subject < kSubjects; ++subject) {
                    table.first(subject, std::ssize(table.second)) = correlations(subject)(from, to);
                }
                table.second.push_back(joint.empty()
                                           ? fmt::format("V{}", table.second.size() + 1)
                                           : fmt::format("{}{}{}", regionNames()[from], joint, regionNames()[to]));
            }
        }
        return table;
    }

    void writeEdgeTable(bool upper, const std::string& joint) const {
        auto [values, header] = edgeRows(upper, joint);
        header.insert(header.begin(), {"ID", "target"});
        Words starts = ids();
        for (int subject = 0; subject < kSubjects; ++subject) {
            starts[subject] += "," + group(subject);
        }
        write("edges.csv", gridText(values, {.header = header, .rowNames = starts}));
    }

    /// Z has one more target than sources, and its targets are in reverse.
    static std::vector<NamedArray> connVariables(const NamedArray& z) {
        Words targets = regionNames();
        targets.emplace_back("Grey Matter");
        std::ranges::reverse(targets);
        NamedArray xyz{"xyz", {1, targets.size()}};
        for (int target = 0; target <= kRegions; ++target) {
            xyz.cells.push_back({"", {1, 3}, {1.0 * target, 2, 3}});
        }
        return {z, {"names", {}, {}, regionNames()}, {"names2", {}, {}, targets}, xyz};
    }

    static Eigen::MatrixXd connZ(int subject) {
        Eigen::MatrixXd z = Eigen::MatrixXd::Constant(kRegions, kRegions + 1, 0.3);
        z.leftCols(kRegions) = fisherZ(subject);
        z.diagonal().setConstant(NAN);
        return z.rowwise().reverse();
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void textMatrices() {
        Words corner = regionNames();
        corner.insert(corner.begin(), "");
        for (const char* separator : {",", ";", "\t", " ", "   "}) {
            for (const TextStyle& style :
                 {TextStyle{separator}, TextStyle{separator, regionNames()}, TextStyle{separator, {}, regionNames()},
                  TextStyle{separator, regionNames(), regionNames()}, TextStyle{separator, corner, regionNames()}}) {
                writeMatrices(style);
                const Cohort cohort = open();
                VERIFY_IS_LAB_COHORT(cohort);
                QCOMPARE(cohort.atlas->regions[4].name,
                         style.header.empty() && style.rowNames.empty() ? "Region 5" : "Vermis");
            }
        }
    }

    void timeSeriesWithLabels() {
        const Words labels = {"#10", "#11", "#12", "#20", "#21", "#22", "#30"};
        writeEach("Site_{}_rois.1D", [&](int subject) { return gridText(series(subject), {"\t", labels}); });
        const Cohort cohort = open();
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cohort.subjects[2].observation.scan->timePoints, 32);
        QCOMPARE(cohort.atlas->regions[3].label, 20);
        QCOMPARE(cohort.inputs.size(), kSubjects + 1);
    }

    void numpyFiles() {
        writeEach("{}.npy",
                  [](int subject) { return npyBytes(arrayOf("", series(subject)), {subject < 4, subject % 2 == 0}); });
        VERIFY_IS_LAB_COHORT(open());
    }

    void numpyStacks() {
        for (const bool first : {true, false}) {
            write("all.npy", npyBytes(stack("", first)));
            VERIFY_REFUSED(open({"./all.npy", "--table", "./participants.csv", "--id", "id"}), "--match rows");
            VERIFY_IS_LAB_COHORT(open({"--match", "rows"}));
            writeNpz(at("other/all.npz"), {stack("fc", first),
                                           {"subject_ids", {kSubjects}, {1, 2, 3, 4, 5, 6, 7, 8}},
                                           {"labels", {kSubjects}, {0, 1, 0, 1, 0, 1, 0, 1}}});
            VERIFY_IS_LAB_COHORT(open({"./other/all.npz"}));
            std::filesystem::remove_all(at("other"));
        }
    }

    void stackOfTimeSeriesAsksForItsAxis() {
        write("all.npy", npyBytes(stack("", false, [](int subject) { return series(subject, 20); })));
        VERIFY_REFUSED(open({"--ungrouped"}), "--stack-axis first (20 subjects) or --stack-axis last (8 subjects)");
        QCOMPARE(open({"--table", "./participants.csv", "--orientation", "regions-in-columns"}).size(), kSubjects);
    }

    void aSharedLengthIsNotTakenForRegionsIfItIsSmooth() {
        writeEach("scans/{}.csv", [](int subject) {
            Eigen::MatrixXd values = series(subject, 60, 30 + subject % 2);
            for (int time = 1; time < values.rows(); ++time) {
                values.row(time) += 0.8 * values.row(time - 1);
            }
            return gridText(values);
        });
        QCOMPARE(questionOf([&] { open(); }).option, "orientation");
    }

    void eachMeasureOfAStackHasItsOwnTriangle() {
        for (const bool upper : {true, false}) {
            Eigen::MatrixXd rows(kSubjects, kRegions * (kRegions - 1) / 2);
            for (int subject = 0; subject < kSubjects; ++subject) {
                for (int cell = 0, edge = 0; cell < kRegions * kRegions; ++cell) {
                    const int from = cell / kRegions;
                    const int to = cell % kRegions;
                    if (upper ? from < to : from > to) {
                        rows(subject, edge++) = correlations(subject)(from, to);
                    }
                }
            }
            write(upper ? "scans/rest.npy" : "scans/task.npy", npyBytes(arrayOf("", rows)));
        }
        const Cohort cohort =
            open({"--table", "./participants.csv", "--contents", "rows", "--match", "rows", "--pattern",
                  "scans/{measure}.npy/{person}", "--triangle", "upper", "--for-measure", "task:triangle=lower"});
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cohort.subjects[3].otherScans.front()->connectivity, cohort.subjects[3].connectivity());
    }

    void variablePerSubject() {
        std::vector<NamedArray> arrays(kSubjects);
        std::ranges::generate(arrays, [subject = kSubjects]() mutable {
            --subject;
            return arrayOf(id(subject), series(subject));
        });
        writeNpz(at("all.npz"), arrays);
        VERIFY_IS_LAB_COHORT(open());
    }

    void matlabFilesWithSeveralVariables() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeMat(at(id(subject) + ".mat"),
                     {arrayOf("ts", series(subject)), arrayOf("fc", correlations(subject)), {"TR", {1, 1}, {2}}},
                     subject < 2 ? MatVersion::Hdf73 : MatVersion::Compressed5);
        }
        VERIFY_REFUSED(open(), "--variable");
        VERIFY_REFUSED(open({"--variable", "Z"}), "no variable 'Z'");
        VERIFY_IS_LAB_COHORT(open({"--variable", "ts"}));
        VERIFY_IS_LAB_COHORT(open({"--variable", "fc"}));
    }

    void matlabStackAndCells() {
        NamedArray cells{"series", {1, kSubjects}};
        for (int subject = 0; subject < kSubjects; ++subject) {
            cells.cells.push_back(arrayOf("", series(subject)));
        }
        for (const NamedArray& scans : {stack("FC", false), cells}) {
            writeMat(at("all.mat"), {scans, {"subjects", {}, {}, ids()}, {"rois", {}, {}, regionNames()}});
            const Cohort cohort = open();
            VERIFY_IS_LAB_COHORT(cohort);
            QCOMPARE(cohort.atlas->regions[4].name, "Vermis");
        }
    }

    void stackWithDesignMatrix() {
        std::filesystem::remove(at("participants.csv"));
        writeMat(at("matrices.mat"), {stack("Mat", false)});
        write("designMatrix.txt", "1 0\n0 1\n1 0\n0 1\n1 0\n0 1\n1 0\n0 1\n");
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_STATED(open(), "by their order");
        write("designMatrix.txt", "1 0\n0 1\n1 0\n");
        VERIFY_REFUSED(open(), "8 scans and");
    }

    void stackPerGroup() {
        std::filesystem::remove(at("participants.csv"));
        write("patients.npy", npyBytes(stack("", true)));
        write("controls.npy", npyBytes(stack("", false)));
        const Cohort cohort = open();
        QCOMPARE(cohort.groupSizes(), std::vector({kSubjects, kSubjects}));
        QCOMPARE(cohort.groups[cohort.positiveGroup], "patients");
    }

    void conn() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeMat(at(fmt::format("resultsROI_Subject{:03}_Condition001.mat", subject + 1)),
                     connVariables(arrayOf("Z", connZ(subject))));
        }
        const auto lastUnprocessed = [](int subject) { return (connZ(subject) * (subject == 7 ? NAN : 1)).eval(); };
        writeMat(at("resultsROI_Condition001.mat"), connVariables(stack("Z", false, lastUnprocessed)));
        VERIFY_REFUSED(open(), "--match rows");
        const Cohort cohort = open({"--match", "rows"});
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cohort.atlas->regions[0].position, Position({kRegions, 2, 3}));
        VERIFY_STATED(open({"./resultsROI_Condition001.mat", "--table", "./participants.csv"}),
                      "s08: Its scan is all missing");
    }

    void dpabi() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            for (const auto& [name, values] :
                 {std::pair("ROISignals", series(subject)), std::pair("ROICorrelation", correlations(subject)),
                  std::pair("ROICorrelation_FisherZ", fisherZ(subject))}) {
                writeMat(at(fmt::format("{}_{}.mat", name, id(subject))), {arrayOf(name, values)});
                write(fmt::format("{}_{}.txt", name, id(subject)),
                      gridText(values, {.separator = "\t", .lineEnd = "\t\n"}));
            }
            write(fmt::format("ROI_OrderKey_{}.tsv", id(subject)),
                  "Order\tLabel in Mask\tROI Definition\n1\t1\taal.nii\n");
            writeMat(at(fmt::format("ROI_CenterOfMass_{}.mat", id(subject))), {{"ROICenter", {1, 3}, {1, 2, 3}}});
        }
        VERIFY_STATED(open(), "one kind are read: ROISignals_*.mat");
        for (const char* glob : {"*", "*.txt", "ROICorrelation_*.txt", "ROICorrelation_FisherZ_*.mat"}) {
            VERIFY_IS_LAB_COHORT(open({"--glob", glob}));
        }
    }

    void xcpd() {
        Words header = regionNames();
        header.insert(header.begin(), "Node");
        const std::string start = "sub-{}/func/sub-{}_task-rest_run-1_space-MNI_seg-";
        writeEach(start + "Small_stat-pearsoncorrelation_relmat.tsv",
                  [&](int subject) { return gridText(correlations(subject), {"\t", header, regionNames()}); });
        writeEach(start + "Small_stat-mean_timeseries.tsv",
                  [](int subject) { return gridText(series(subject), {"\t", regionNames()}); });
        writeEach(start + "Small_stat-coverage_bold.tsv", [](int) { return "Node\tcoverage\nVermis\t1\n"; });
        writeEach("sub-{}/func/sub-{}_task-rest_run-1_motion.tsv", [](int) { return "trans_x\trot_x\n0\t0\n"; });
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_IS_LAB_COHORT(open({"--glob", "*_timeseries.tsv"}));

        writeEach(start + "Large_stat-mean_timeseries.tsv",
                  [](int subject) { return gridText(series(subject, 0, 9), {"\t"}); });
        write("sub-s01/func/sub-s01_task-rest_run-2_space-MNI_seg-Large_stat-mean_timeseries.tsv",
              gridText(series(20, 0, 9), {"\t"}));
        try {
            open();
            QFAIL("Two atlases were not asked about");
        } catch (const Ambiguity& question) {
            QCOMPARE(question.choices.size(), 2);
            const Cohort cohort = open({"--" + question.option, question.choices[0].value});
            QCOMPARE(cohort.regionCount(), 9);
            QCOMPARE(cohort.subjects[1].id, "s01_scan2");
            QCOMPARE(cohort.subjects[1].unit, cohort.subjects[0].unit);
        }
    }

    void fslNets() {
        Eigen::MatrixXd rows(kSubjects, kRegions * kRegions);
        std::string list;
        for (int subject = 0; subject < kSubjects; ++subject) {
            const Eigen::MatrixXd matrix =
                correlations(kSubjects - 1 - subject) - Eigen::MatrixXd::Identity(kRegions, kRegions);
            rows.row(subject) = matrix.reshaped();
            list += id(kSubjects - 1 - subject) + "\n";
        }
        write("subjectIDs.txt", list);
        write("netmats1.txt", gridText(rows, {" "}));
        VERIFY_IS_LAB_COHORT(open());
        write("netmats1.txt", gridText(3 * rows, {" "}));
        const Cohort scaled = open();
        QVERIFY(!scaled.correlations);
        QCOMPARE(scaled.subjects[0].connectivity()(0, 1), static_cast<float>(3 * correlations(0)(0, 1)));
    }

    void edgeTables() {
        for (const bool upper : {true, false}) {
            for (const char* joint : {"-", "_", " to ", "--"}) {
                writeEdgeTable(upper, joint);
                const Cohort cohort = open({"./edges.csv", "--id", "ID", "--label", "target"});
                VERIFY_IS_LAB_COHORT(cohort);
                QCOMPARE(cohort.atlas->regions[1].name, "Insula_R");
                QCOMPARE(cohort.subjects[1].id, "s02");
            }
            writeEdgeTable(upper, "");
            VERIFY_REFUSED(open({"./edges.csv"}), "--triangle upper");
            VERIFY_IS_LAB_COHORT(open({"./edges.csv", "--triangle", upper ? "upper" : "lower"}));
            write("edges.csv", gridText(edgeRows(upper, "").first, {.rowNames = ids()}));
            VERIFY_IS_LAB_COHORT(open({"--triangle", upper ? "upper" : "lower"}));
        }
    }

    void cifti() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeCifti(at(id(subject) + ".pconn.nii"), arrayOf("", correlations(subject)), regionNames());
            writeCifti(at(id(subject) + ".ptseries.nii"), arrayOf("", series(subject)), regionNames());
        }
        VERIFY_REFUSED(open(), "pconn.nii, ptseries.nii are measures");
        VERIFY_IS_LAB_COHORT(open({"--glob", "*.pconn.nii"}));
        QCOMPARE(open({"--glob", "*.ptseries.nii"}).atlas->regions[4].name, "Vermis");
    }

    void brainNet() {
        writeEach("{}.edge", [](int subject) { return gridText(correlations(subject), {"\t"}); });
        std::string nodes = "# seven regions\n";
        for (int region = 0; region < kRegions; ++region) {
            nodes += fmt::format("{}\t-5.5\t{}\t1\t2\t{}\n", region % 2 == 0 ? -30 : 30, region, regionNames()[region]);
        }
        write("brain.node", nodes);
        const Cohort cohort = open();
        VERIFY_IS_LAB_COHORT(cohort);
        QCOMPARE(cohort.atlas->regions[2], Region({"Cuneus_L", 3, Position{-30, -5.5, 2}}));
    }

    void folderPerSubject() {
        writeEach("{}/rest/signals.txt", [](int subject) { return gridText(series(subject), {" "}); });
        writeEach("{}/rest/motion.txt", [](int) { return "0 0 0 0 0 0\n"; });
        VERIFY_IS_LAB_COHORT(open());
    }

    void folderPerGroup() {
        std::filesystem::remove(at("participants.csv"));
        for (int subject = 0; subject < kSubjects; ++subject) {
            write(fmt::format("{}/{}.csv", group(subject), id(subject)), gridText(correlations(subject)));
        }
        write("README.txt", "Two groups of four.\n");
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_IS_LAB_COHORT(open({"--label", "diagnosis"}));
        write("participants.csv", "id,age\ns01,20\n");
        VERIFY_IS_LAB_COHORT(open());
        write("TD/s01.csv", gridText(correlations(9)));
        QCOMPARE(open().subjects[0].id, "ASD_s01");
    }

    void spreadsheetTable() {
        writeMatrices();
        std::vector<Words> rows = {{"Our study"}, {}, {"", "Patient", "Arm"}};
        for (int subject = 0; subject < kSubjects; ++subject) {
            rows.push_back({"", id(subject), group(subject)});
        }
        writeXlsx(at("people.xlsx"), rows);
        VERIFY_IS_LAB_COHORT(open({"./scans", "--table", "./people.xlsx", "--label", "arm"}));
    }
};

COHORTEX_TEST(LayoutsTest)

}  // namespace cohortex::test

#include "layouts_test.moc"
