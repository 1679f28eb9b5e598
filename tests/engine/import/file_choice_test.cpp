#include "engine/cohort/several_measures.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/failure.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

namespace cohortex::test {

/// Which files are read, and whether they are scans at all.
class FileChoiceTest : public QObject, LabFolder {
    Q_OBJECT

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void measuresAreNeverRepeatScans_data() {
        QTest::addColumn<QString>("own");
        QTest::addColumn<QString>("other");
        QTest::newRow("modality folders") << "bold/{}.csv" << "morphometry/{}.csv";
        QTest::newRow("folders in a person's") << "{}/a/fc.csv" << "{}/b/fc.csv";
        QTest::newRow("tasks") << "{}_faces.csv" << "{}_gambling.csv";
        QTest::newRow("tasks before runs") << "{}_rest_run1.csv" << "{}_stroop_run1.csv";
        QTest::newRow("BIDS tasks") << "sub-{}_task-a_relmat.csv" << "sub-{}_task-b_relmat.csv";
        QTest::newRow("own names") << "FA/FA_{}.csv" << "RS/conn-{}.csv";
        QTest::newRow("sizes") << "{}_ica_25.csv" << "{}_ica_100.csv";
        QTest::newRow("hemispheres") << "lh.{}.csv" << "rh.{}.csv";
        QTest::newRow("atlases first") << "aal116_{}.csv" << "cc200_{}.csv";
        QTest::newRow("a concatenation") << "{}_rest1.csv" << "{}_joined.csv";
    }

    void measuresAreNeverRepeatScans() {
        QFETCH(QString, own);
        QFETCH(QString, other);
        writeOwn(own.toStdString());
        writeOthers(other.toStdString());
        for (Words words : {Words(), Words{"--glob", "*.csv"}}) {
            const Ambiguity question = questionOf([&] { open(words); });
            const bool byPattern = question.option == "pattern";
            Words answers = answersTo(question);
            if (byPattern) {
                append(words, {"--pattern", *std::ranges::find_if(answers, [](const std::string& one) {
                                   return one.find("{measure}") != std::string::npos;
                               })});
                answers = measureNames(open(words));
            }
            const auto cohorts = convertAll(answers, [&](const std::string& answer) {
                Words answered = words;
                append(answered, {byPattern ? "--measure" : "--" + question.option, answer});
                return open(answered);
            });
            QCOMPARE(cohorts.size(), 2);
            QCOMPARE(cohorts[0].size() + cohorts[1].size(), 2 * kSubjects);
            QCOMPARE_LT(std::min(errorOf(cohorts[0]), errorOf(cohorts[1])), 1e-5);
        }
    }

    void kindsArePooledOnlyOnRequest() {
        writeOwn("{}_faces.csv");
        writeOthers("{}_gambling.csv");
        const Cohort pooled = open({"--glob", "*.csv", "--mismatch", "accept"});
        QCOMPARE(pooled.size(), 2 * kSubjects);
        QCOMPARE(unitCount(pooled), kSubjects);
    }

    void joinedRunsStandForTheirParts() {
        writeOwn("{}_rest.csv");
        writeOthers("{}_rest_run-1.csv");
        writeOthers("{}_rest_run-2.csv");
        VERIFY_IS_LAB_COHORT(open());
        VERIFY_STATED(open(), "passed over: *.csv (16)");
    }

    void namedVisitsAreOfferedTogether() {
        for (const auto& [first, second] :
             {std::pair("{}_pre.csv", "{}_post.csv"), std::pair("baseline/{}.csv", "followup/{}.csv")}) {
            init();
            writeOwn(first);
            writeOthers(second);
            const std::string pattern = answersTo(questionOf([&] { open(); })).at(0);
            QCOMPARE(open({"--pattern", pattern}).size(), 2 * kSubjects);
            QCOMPARE(unitCount(open({"--pattern", pattern})), kSubjects);
            const std::string earlier = open({"--pattern", pattern}).subjects[0].identity.visit.name;
            QVERIFY(earlier == "pre" || earlier == "baseline");
            VERIFY_IS_LAB_COHORT(open({"--visit", earlier}));
        }
    }

    void tablesOfMeasuresAreNoTimeSeries() {
        const auto writeEachWith = [&](const TextStyle& style, const Eigen::MatrixXd& shared) {
            writeEach("{}.csv", [&](int subject) { return gridText(series(subject, 7, 4) + shared, style); });
        };
        const Eigen::MatrixXd nothing = Eigen::MatrixXd::Zero(7, 4);
        writeEachWith({",", {"GrayVol", "ThickAvg", "SurfArea", "Other"}}, nothing);
        VERIFY_REFUSED(open(), "columns are measures");
        writeEachWith({",", {"", "naa", "choline", "creatine", "glx"}, regionNames()}, nothing);
        VERIFY_REFUSED(open(), "have names");
        writeEachWith({}, nothing);
        VERIFY_REFUSED(open(), "only 4 columns");
        writeEachWith({",", {"a", "b", "c", "d"}}, 20 * series(99, 7, 4));
        VERIFY_REFUSED(open(), "alike in every person");
        QCOMPARE(open({"--contents", "series", "--orientation", "regions-in-rows"}).regionCount(), 7);
    }

    void smoothnessTellsTheAxes() {
        writeEach("{}.csv", [](int subject) {
            Eigen::MatrixXd values = series(subject, 44, 40).rightCols(30);
            for (int time = 1; time < values.rows(); ++time) {
                values.row(time) += 0.9 * values.row(time - 1);
            }
            return gridText(values.transpose());
        });
        QCOMPARE(open().regionCount(), 30);
        VERIFY_STATED(open(), "smoothness along time");
    }

    void sheetsAreChosenByEvidenceOrAskedFor() {
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeWorkbook(at(id(subject) + ".xlsx"), {{"notes", "made by,us"}, {"r", gridText(correlations(subject))}});
        }
        VERIFY_IS_LAB_COHORT(open());
        for (int subject = 0; subject < kSubjects; ++subject) {
            writeWorkbook(at(id(subject) + ".xlsx"),
                          {{"partial", gridText(correlations(9))}, {"full", gridText(correlations(subject))}});
        }
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"partial", "full"}));
        VERIFY_IS_LAB_COHORT(open({"--variable", "full"}));
    }

    void theMeasureOfARealCohortIsAskedFor() {
        SKIP_WITHOUT_REAL_DATA();
        Recipe recipe{.source = {.path = realData("ms_multimodal")}};
        const Words answers = answersTo(questionOf([&] { importCohort(recipe, {}); }));
        QCOMPARE(answers.front(), "{measure}/{person}.csv");
        recipe.selection.measures = {"FA"};
        const Cohort cohort = importCohort(recipe, {});
        QCOMPARE(cohort.groupSizes(), std::vector({18, 125}));
        QVERIFY(!cohort.correlations);
        VERIFY_STATED(cohort, "duplicates differ in 'mstype'");
        VERIFY_STATED(cohort, "structural");
        QCOMPARE(cohort.atlas->regions.at(31).name, "Left-Thalamus-Proper");
        QVERIFY(cohort.regionCount() == 76 && cohort.atlas->hasPositions());
    }
};

COHORTEX_TEST(FileChoiceTest)

}  // namespace cohortex::test

#include "file_choice_test.moc"
