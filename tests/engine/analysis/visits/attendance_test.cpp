#include "engine/analysis/findings/coupling.h"
#include "engine/analysis/visits/participant_flow.h"
#include "engine/analysis/visits/usual_change.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/usual_columns.h"
#include "engine/cohort/visits.h"
#include "engine/core/random.h"
#include "engine/import/import_cohort.h"
#include "tests/app/lab_study.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// Studies in which not everybody has every visit, measure and run.
class AttendanceTest : public QObject {
    Q_OBJECT

    const LabStudy lab_;
    Random random_{1};
    std::string list_;
    int files_ = 0;

    /// `cells` begin with the person. Every connection is `level` in Fisher z, and noise.
    void addScan(const std::string& cells, double level = 0) {
        Matrix matrix =
            Matrix::NullaryExpr(8, 8, [&] { return static_cast<float>(level / 2 + 0.02 * random_.normal()); });
        matrix = (matrix + matrix.transpose()).array().tanh().matrix().eval();
        matrix.diagonal().setOnes();
        lab_.writeMatrix(fmt::format("{}.csv", ++files_), matrix);
        list_ += fmt::format("{}.csv,{}\n", files_, cells);
    }

    Cohort open(const Texts& words) const {
        lab_.write("list.csv", list_);
        Recipe recipe = recipeOf(words);
        recipe.source.scanList = lab_.at("list.csv");
        return importCohort(recipe, {});
    }

    static std::vector<double> flowRow(const Cohort& cohort, const std::string& title) {
        for (const auto& row : participantFlow(cohort).rows) {
            if (std::get<std::string>(row.front()) == title) {
                return convertAll(std::vector(row.begin() + 1, row.end()),
                                  [](const TableCell& cell) { return std::get<double>(cell); });
            }
        }
        return {};
    }

    static const char* arm(int person) { return person % 2 == 0 ? "drug" : "placebo"; }

private slots:
    void whoLeavesEarlyIsComparedOverTheSameVisits() {
        list_ = "file,person,visit,group\n";
        for (int person = 0; person < 120; ++person) {
            addScan(fmt::format("p{},baseline,{}", person, arm(person)));
            addScan(fmt::format("p{},month1,{}", person, arm(person)), person == 0 ? 0.4 : 0.2);
            if (person % 2 == 1 || person >= 80) {
                addScan(fmt::format("p{},month12,{}", person, arm(person)), 0.2);
            }
        }
        const UsualChange usual(std::make_shared<const Cohort>(open({"--change", "slope"})));
        const auto flagged = indicesWhere(40, [&](int leaver) { return !usual.of(2 * leaver).flagged().empty(); });
        QVERIFY(contains(flagged, 0));
        QCOMPARE_LE(flagged.size(), 7);
        QVERIFY(usual.summary().ends_with("as far as they were followed as long."));
    }

    void whoMovedOrLacksAMeasureMissedNoVisit() {
        list_ = "file,person,visit,measure,group,fd\n";
        for (int person = 0; person < 12; ++person) {
            for (const std::string visit : {"pre", "post"}) {
                for (const std::string measure : {"DTI", "fMRI"}) {
                    const bool lacks = measure == "DTI" && (person == 1 || (person == 3 && visit == "pre"));
                    if (!lacks && (person > 0 || visit == "pre")) {
                        addScan(fmt::format("p{},{},{},{},{}", person, visit, measure, arm(person),
                                            person == 2 || (person == 4 && visit == "post") ? 0.9 : 0.1));
                    }
                }
            }
        }
        for (const char* measures : {"DTI,fMRI", "fMRI,DTI"}) {
            const Cohort cohort = open({"--change", "pre,post", "--where", "fd=0:0.5", "--measure", measures});
            QCOMPARE(flowRow(cohort, "Scanned at visit 'pre'"), std::vector<double>({6, 6, 12}));
            QCOMPARE(flowRow(cohort, "Left out for a missed visit"), std::vector<double>({1, 0, 1}));
            QCOMPARE(flowRow(cohort, "Left out: fails a condition on 'fd'"), std::vector<double>({2, 0, 2}));
            QCOMPARE(flowRow(cohort, "Left out: lacks the measure 'DTI'"), std::vector<double>({0, 2, 2}));
            QCOMPARE(flowRow(cohort, "Analysed"), std::vector<double>({3, 4, 7}));
            const auto lacks = [](const Exclusion& one) { return one.reason.text == "Lacks the measure 'DTI'"; };
            QCOMPARE(std::ranges::count_if(cohort.excluded, lacks), 2);
            QVERIFY(
                std::ranges::any_of(open({"--visit", "all", "--measure", measures}).excluded,
                                    [&](const Exclusion& one) { return lacks(one) && one.name.starts_with("p3"); }));
        }
    }

    void aCrossOverCountsPeopleByWhatTheyHadFirst() {
        list_ = "file,person,visit,treatment\n";
        for (int person = 0; person < 10; ++person) {
            const int first = person < 7 ? 0 : 1;
            addScan(fmt::format("p{},visit1,{}", person, arm(first)));
            if (person > 1) {
                addScan(fmt::format("p{},visit2,{}", person, arm(first + 1)));
            }
        }
        const Cohort cohort = open({"--label", "treatment"});
        QCOMPARE(flowRow(cohort, "Included"), std::vector<double>({7, 3, 10}));
        QCOMPARE(flowRow(cohort, "Scanned under every condition"), std::vector<double>({5, 3, 8}));
        QCOMPARE(flowRow(open({"--label", "treatment", "--change", "visit1,visit2"}), "Left out for a missed visit"),
                 std::vector<double>({2, 0, 2}));
    }

    void everyRunOfAFurtherMeasureCounts() {
        list_ = "file,person,measure,run,group\n";
        for (int person = 0; person < 8; ++person) {
            addScan(fmt::format("p{},DTI,1,{}", person, arm(person)));
            addScan(fmt::format("p{},fMRI,1,{}", person, arm(person)), 0.1);
            addScan(fmt::format("p{},fMRI,2,{}", person, arm(person)), 0.5);
        }
        const Cohort cohort = open({});
        const std::vector<Subject>& runs = cohort.measures[1]->subjects;
        const double mean = (std::atanh(runs[0].connectivity()(0, 1)) + std::atanh(runs[1].connectivity()(0, 1))) / 2;
        QCOMPARE_LT(std::abs(cohort.subjects[0].otherScans[0]->connectivity(0, 1) - std::tanh(mean)), 1e-6);
    }

    void aScanTakesAValueFromItsOwnVisit() {
        list_ = "file,person,visit,measure,group,score\n";
        for (int person = 0; person < 8; ++person) {
            addScan(fmt::format("p{},pre,DTI,{},", person, arm(person)));
            addScan(fmt::format("p{},pre,fMRI,{},{}", person, arm(person), 20 + person));
            addScan(fmt::format("p{},post,fMRI,{},{}", person, arm(person), 10 + person));
        }
        const Cohort cohort = open({"--measure", "DTI"});
        QCOMPARE(cohort.subjects[1].attributes[requireColumn(cohort.columns, "score")], "21");
        QCOMPARE(cohort.subjects[1].attributes[requireColumn(cohort.columns, "score@post")], "11");
        QVERIFY(!contains(cohort.columns, "measure@post"));
    }

    void aScoreMeansTheSameAtEveryVisit() {
        list_ = "file,person,visit,group,score\n";
        for (int person = 0; person < 48; ++person) {
            addScan(fmt::format("p{},pre,{},{}", person, arm(person), 20 + person % 10));
            addScan(fmt::format("p{},post,{},{}", person, arm(person), person % 24));
        }
        for (const char* column : {"score", "score@pre"}) {
            const Cohort numbers = open({"--visit", "pre"});
            QCOMPARE(columnKind(numbers, requireColumn(numbers.columns, column)), ColumnKind::Numbers);
            const Cohort classes = open({"--visit", "pre", "--classes", "score"});
            QCOMPARE(columnKind(classes, requireColumn(classes.columns, column)), ColumnKind::Classes);
        }
    }

    void wordsAndRepeatsDoNotMakeAScoreClasses() {
        list_ = "file,person,visit,group,repeated,late,ended\n";
        for (int person = 0; person < 40; ++person) {
            addScan(fmt::format("p{},pre,{},{},pending,{}", person, arm(person), person % 15, person % 6));
            addScan(fmt::format("p{},post,{},{},{},{}", person, arm(person), (person + 1) % 15, person,
                                person < 3 ? "withdrawn" : std::to_string(person % 5)));
        }
        const Cohort cohort = open({"--visit", "post"});
        for (const char* column : {"repeated@pre", "late", "ended"}) {
            QCOMPARE(columnKind(cohort, requireColumn(cohort.columns, column)), ColumnKind::Numbers);
        }
        QCOMPARE(cohort.subjects[10].attributes[requireColumn(cohort.columns, "ended@change")], "-4");
    }

    void aMarkIsOfItsOwnScan() {
        list_ = "file,person,measure,group,remark,qc\n";
        for (int person = 0; person < 16; ++person) {
            addScan(fmt::format("p{},DTI,{},,pass", person, arm(person)));
            addScan(fmt::format("p{},fMRI,{},{},{}", person, arm(person),
                                person < 2 ? std::array{"asleep", "ghost"}[person] : "",
                                person == 5 ? "fail" : "pass"));
        }
        QCOMPARE(open({"--measure", "DTI", "--where", "remark!=*"}).size(), 16);
        QCOMPARE(open({"--where", "remark!=*"}).size(), 14);
        QCOMPARE(open({"--where", "qc!=fail"}).size(), 15);
        QVERIFY_THROWS_EXCEPTION(UsageError, open({"--where", "qc!=faill"}));
    }

    void aReasonToExcludeStaysAtItsVisit() {
        list_ = "file,person,visit,group,exclusion_reason\n";
        for (int person = 0; person < 12; ++person) {
            addScan(fmt::format("p{},pre,{},", person, arm(person)));
            addScan(
                fmt::format("p{},post,{},{}", person, arm(person), std::array{"asleep", "ghost", "", ""}[person % 4]));
        }
        QCOMPARE(open({"--visit", "pre", "--where", "exclusion_reason!=*"}).size(), 12);
        QCOMPARE(open({"--change", "pre,post", "--where", "exclusion_reason!=*"}).size(), 6);
    }

    void namesTellTheScanFromThePatient() {
        for (const char* name : {"qc", "T1_QC", "isUsable", "fd_perc", "max_motion", "scan_ok", "ImageQuality",
                                 "mean_fd", "quality_control", "QCStatus", "scanquality", "MRIQuality", "exclusions"}) {
            QVERIFY2(describesScan(name), name);
        }
        for (const char* name : {"SNRI", "QAB", "quality_of_life", "sleep_quality", "range_of_motion", "FDG", "emotion",
                                 "SNRIs", "censored", "MMSE_at_inclusion"}) {
            QVERIFY2(!describesScan(name), name);
        }
    }

    void aLaterScannerIsNoCovariateOfTheFirstScan() {
        list_ = "file,person,visit,group,scanner_pre,scanner_post\n";
        for (int scan = 0; scan < 32; ++scan) {
            addScan(fmt::format("p{},{},{},Trio,{}", scan / 2, scan % 2 == 0 ? "pre" : "post", arm(scan / 2),
                                scan < 16 ? "Trio" : "Prisma"));
        }
        QCOMPARE(covariateVariables(open({"--visit", "pre"})).size(), 0);
        QCOMPARE(covariateVariables(open({"--visit", "post"})).size(), 1);
    }

    void couplingDoesNotGrowWithTheRuns() {
        list_ = "file,person,measure,run,group\n";
        for (int person = 0; person < 8; ++person) {
            addScan(fmt::format("p{},DTI,1,{}", person, arm(person)));
            addScan(fmt::format("p{},fMRI,1,{}", person, arm(person)));
            addScan(fmt::format("p{},fMRI,2,{}", person, arm(person)));
        }
        const Matrix ofEachRun = Coupling(open({"--measure", "fMRI,DTI"})).wholeBrain();
        const Matrix ofBoth = Coupling(open({"--measure", "DTI,fMRI"})).wholeBrain();
        QCOMPARE_LT(std::abs(ofBoth(0, 0) - ofEachRun.topRows(2).mean()), 1e-6);
    }
};

COHORTEX_TEST(AttendanceTest)

}  // namespace cohortex::test

#include "attendance_test.moc"
