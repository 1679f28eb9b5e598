#include "engine/analysis/prediction/assessment.h"
#include "engine/analysis/prediction/privacy.h"
#include "engine/cohort/choices.h"
#include "engine/cohort/demo.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "engine/model/method.h"
#include "engine/store/migration/migration.h"
#include "engine/store/models/model_file.h"
#include "engine/store/tables/person_tables.h"
#include "tests/support/failure.h"
#include "tests/support/recipes.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>

namespace cohortex {

class ModelFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const Cohort cohort_ = demoCohort({.subjects = 24, .regions = 12});
    const Cohort newcomers_ = demoCohort({.subjects = 3, .regions = 12, .seed = 2});

    SavedModel reopened(const std::string& contents) const {
        const auto path = utf8Path(folder_.filePath("saved.cxmodel").toStdString());
        writeFile(path, contents);
        return readModelFile(path);
    }

    NamedFiles scoredBy(const SavedModel& model) const {
        const Assessor assessor(model.predictor, {});
        return assessmentTables(assessor, assessor.assess(newcomers_, [](const Subject&) { return true; }, {}));
    }

private slots:
    void everyMethodScoresAlikeAfterReloading() {
        for (const Method& method : methodTable()) {
            for (const bool score : {false, true}) {
                if (!method.suits(TargetKind::of(score).predicts)) {
                    continue;
                }
                const Cohort cohort =
                    score ? applyChoices(cohort_, {{.labelColumn = "memory", .kind = LabelKind::Score}}) : cohort_;
                const SavedModel model =
                    trainModel(cohort, {.methods = {method.name}, .overrides = {{"epochs", "2"}}}, {});
                const std::string contents = modelFileContents(modelRecord(model));
                QVERIFY2(scoredBy(reopened(contents)) == scoredBy(model), method.name.c_str());
                QVERIFY2(modelFileContents(modelRecord(reopened(contents))) == contents, method.name.c_str());
            }
        }
    }

    void keepsThePreprocessingButNoPath() {
        Cohort cohort = cohort_;
        cohort.recipe = test::recipeOf(
            {"/ward/scans", "--table", "/ward/people.csv", "--detrend", "--high-pass", "0.01", "--tr", "2"});
        const std::string contents = modelFileContents(modelRecord(trainModel(cohort, {}, {})));
        QCOMPARE(recipeArguments(reopened(contents).reading.recipe),
                 std::vector<std::string>({"--detrend", "--high-pass", "0.01", "--tr", "2"}));
        QCOMPARE(contents.find("ward"), std::string::npos);
    }

    void replacedIdsAreGoneFromTheFile() {
        SavedModel model = trainModel(cohort_, {}, {});
        QVERIFY(modelFileContents(modelRecord(model)).find("sim-0") != std::string::npos);
        model.predictor = sharedForm(model.predictor, {.scans = true, .ids = false});
        QCOMPARE(modelFileContents(modelRecord(model)).find("sim-0"), std::string::npos);
    }

    void aSharedModelHoldsNobody() {
        Cohort cohort = demoCohort({.subjects = 60, .regions = 12});
        cohort.columns.emplace_back("born");
        cohort.columns.emplace_back("iq");
        cohort.columns.emplace_back("ward");
        for (int index = 0; Subject & subject : cohort.subjects) {
            subject.attributes.push_back(fmt::format("{}0317", 1930 + index));
            subject.attributes.push_back(fmt::format("{}.4375", 80 + index));
            subject.attributes.push_back(index == 0 ? "Isolation" : fmt::format("Ward {}", index % 3));
            ++index;
        }
        const SavedModel model = trainModel(applyChoices(cohort, {{.covariates = {"ward"}}}),
                                            {.methods = {"linear"}, .overrides = {{"regress", "covariates"}}}, {});
        const auto holds = [&](const Sharing& sharing, const std::string& text) {
            return modelFileContents(modelRecord({sharedForm(model.predictor, sharing), model.reading})).find(text) !=
                   std::string::npos;
        };
        QVERIFY(holds({}, "Ward 1") && !holds({}, "Isolation"));
        QVERIFY(!holds({}, "sim-0") && !holds({}, "97.4375") && !holds({}, "19470317"));
        QVERIFY(holds({.scans = true}, "sim-0") && !holds({.scans = true}, "97.4375"));
        QVERIFY(holds({.scans = true, .columns = {"iq"}}, "97.4375"));
        VERIFY_REFUSED(holds({.scans = true, .columns = {"born"}}, ""), "never dates or identifiers");

        // The order of the signatures ties them to no row of the table.
        const Predictor shared = sharedForm(model.predictor, {});
        QVERIFY(!shared.people && shared.marks.signatures != model.predictor.marks.signatures);
    }

    void aSharedModelGrowsByLittleForEachPerson() {
        const auto growth = [](const Method& method, Sharing sharing) {
            const auto size = [&](int people) {
                SavedModel model = trainModel(demoCohort({.subjects = people, .regions = 30}),
                                              {.methods = {method.name}, .overrides = {{"epochs", "1"}}}, {});
                model.predictor = sharedForm(model.predictor, sharing);
                return std::ssize(modelFileContents(modelRecord(model)));
            };
            return (size(84) - size(44)) / 40;
        };
        constexpr int kConnectomeBytes = 30 * 29 / 2 * 4;
        QCOMPARE_GT(growth(findMethod("linear"), {.scans = true}), kConnectomeBytes);
        for (const Method& method : methodTable()) {
            if (comparesWithEachSubject(method.name, {})) {
                VERIFY_REFUSED(requireShareable(method.name, {}, {}), "--keep-scans");
            } else if (method.suits(Predicts::Groups)) {
                QVERIFY2(growth(method, {}) < kConnectomeBytes / 8, method.name.c_str());
            }
        }
    }

    void refusesWhatItCannotTrust() {
        const Record record = modelRecord(trainModel(cohort_, {}, {}));
        const auto changed = [&](const std::string& field, const Record::Value& value) {
            Record copy = record;
            copy.fields[field] = value;
            return modelFileContents(copy);
        };
        std::string contents = modelFileContents(record);
        VERIFY_REFUSED(reopened("id,label\n"), "saved.cxmodel is not a Cohortex model");
        VERIFY_REFUSED(reopened(contents.substr(0, contents.size() / 2)), "damaged");
        contents[contents.size() / 2] ^= 1;
        VERIFY_REFUSED(reopened(contents), "damaged");
        VERIFY_REFUSED(reopened(changed("format", kStoredFormat + 1.0)), "newer Cohortex");
        VERIFY_REFUSED(reopened(changed("positive-group", 5.0)), "do not match");
        VERIFY_REFUSED(reopened(changed("scans", Records())), "damaged");
        VERIFY_REFUSED(reopened(changed("groups", Texts{"one"})), "do not match");
    }
};

COHORTEX_TEST(ModelFileTest)

}  // namespace cohortex

#include "model_file_test.moc"
