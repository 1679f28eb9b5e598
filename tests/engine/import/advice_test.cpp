#include "engine/cohort/recipe_options.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <rapidcheck.h>

namespace cohortex::test {

/// Every answer that is offered leads on, and never to wrong data.
class AdviceTest : public QObject, LabFolder {
    Q_OBJECT

    enum class Form { Matrices, Sheets, Variables, Triangles, Series, Count };
    enum class Table { Plain, Unusual, Sheets, Twice, Count };

    /// What was written: the true answers to questions of fact, and every matrix that a person has.
    struct Truth {
        std::map<std::string, std::string> facts = {
            {"label", "arm"}, {"triangle", "lower"}, {"orientation", "regions-in-columns"}};
        std::map<std::string, std::vector<Eigen::MatrixXd>> matrices;
    };

    static constexpr int kDrawnSubjects = 12;

    /// Another measure of the same people has another `seed`.
    void writeScans(Form form, const std::string& pattern, int seed, Truth& truth) const {
        for (int subject = 0; subject < kDrawnSubjects; ++subject) {
            const std::string stem = replacedText(pattern, "{}", id(subject));
            const Eigen::MatrixXd one = correlations(seed + subject);
            const Eigen::MatrixXd other = correlations(seed + subject + 20);
            truth.matrices[id(subject)].insert(truth.matrices[id(subject)].end(), {one, other});
            if (form == Form::Sheets) {
                writeWorkbook(at(stem + ".xlsx"), {{"full", gridText(one)}, {"partial", gridText(other)}});
            } else if (form == Form::Variables) {
                writeNpz(at(stem + ".npz"), {arrayOf("full", one), arrayOf("partial", other)});
            } else if (form == Form::Triangles) {
                std::string text;
                for (int row = 1; row < kRegions; ++row) {
                    text += gridText(one.row(row).head(row).transpose());
                }
                write(stem + ".txt", text);
            } else {
                write(stem + ".csv", gridText(form == Form::Series ? series(seed + subject) : one));
            }
        }
    }

    void writeTables(Table kind) const {
        std::string text = kind == Table::Unusual ? "id,arm,age\n" : "id,group,age\n";
        for (int subject = kDrawnSubjects - 1; subject >= 0; --subject) {
            text += fmt::format("{},{},{}\n", id(subject), group(subject), 20 + subject);
        }
        if (kind == Table::Sheets) {
            writeWorkbook(at("demographics.xlsx"), {{"first", text}, {"second", replacedText(text, ",20", ",19")}});
            return;
        }
        write("demographics.csv", text);
        if (kind == Table::Twice) {
            write("phenotypes.csv", text);
        }
    }

    /// Takes every answer that is not false in fact.
    static void follow(const Recipe& recipe, const Truth& truth, int depth = 0) {
        try {
            const Cohort cohort = importCohort(recipe, {});
            RC_ASSERT(unitCount(cohort) == kDrawnSubjects);
            for (const Subject& subject : cohort.subjects) {
                RC_ASSERT(cohort.groups[subject.group] == group(std::stoi(subject.person().name.substr(1)) - 1));
                RC_ASSERT(
                    std::ranges::any_of(truth.matrices.at(subject.person().name), [&](const Eigen::MatrixXd& matrix) {
                        return subject.connectivity().isApprox(matrix.cast<float>(), 1e-4F);
                    }));
            }
            RC_ASSERT(importCohort(cohort.recipe, {}).size() == cohort.size());
        } catch (const Ambiguity& question) {
            RC_LOG() << question.what() << '\n';
            RC_ASSERT(depth < 12);
            const RecipeOption& option = recipeOption(question.option);
            Words answers = answersTo(question);
            for (const auto& fact : truth.facts) {
                std::erase_if(answers, [&](const std::string& answer) {
                    const std::string words = fmt::format("{}={}", option.name, answer);
                    return words.find(fact.first + '=') != std::string::npos && !words.ends_with('=' + fact.second);
                });
            }
            std::erase_if(answers,
                          [](const std::string& answer) { return answer.find("{group") != std::string::npos; });
            RC_ASSERT(!answers.empty());
            for (const std::string& answer : answers) {
                Recipe answered = recipe;
                option.set(answered, answer);
                RC_ASSERT(option.values(answered) != option.values(recipe));
                follow(answered, truth, depth + 1);
            }
        }
    }

private slots:
    void init() {
        std::filesystem::remove_all(at(""));
        writeTable();
    }

    void everyAnswerLeadsToThePeoplesOwnData() {
        QVERIFY(rc::check([this] {
            const auto draw = [](auto count) {
                return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(count)));
            };
            const std::vector<Words> layouts = {{"{}"},
                                                {"alpha/{}", "beta/{}"},
                                                {"{}/alpha/fc", "{}/beta/fc"},
                                                {"{}_rest", "{}_stroop"},
                                                {"{}_pre", "{}_post"},
                                                {"lh_{}", "rh_{}"},
                                                {"{}_rest_run1", "{}_stroop_run2"},
                                                {"alpha/{}_aal", "alpha/{}_ho", "beta/{}_aal", "beta/{}_ho"},
                                                {"ses-1/alpha/{}", "ses-2/alpha/{}", "ses-1/beta/{}", "ses-2/beta/{}"}};
            std::filesystem::remove_all(at(""));
            Truth truth;
            const auto form = static_cast<Form>(draw(Form::Count));
            for (int seed = 0; const std::string& pattern : layouts[draw(layouts.size())]) {
                writeScans(form, pattern, 40 * seed++, truth);
            }
            writeTables(static_cast<Table>(draw(Table::Count)));
            follow(options(), truth);
        }));
    }

    void orderIsOfferedOnlyWhereItCanWork() {
        writeOwn("x{}y/fc.csv");
        write("participants.csv", "id,group\np,ASD\nq,TD\n");
        QVERIFY(!failureOf([&] { open(); }).contains("--match"));
        VERIFY_REFUSED(open(), "--id");
    }
};

COHORTEX_TEST(AdviceTest)

}  // namespace cohortex::test

#include "advice_test.moc"
