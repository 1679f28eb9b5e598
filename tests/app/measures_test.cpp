#include "tests/app/measure_study.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

class MeasuresCommandTest : public QObject {
    Q_OBJECT

    const MeasureStudy study_;
    const QString cohort_ = MeasureStudy::kWords;

    /// The cell of a CSV file in the first row that starts with `start`.
    QString cell(const std::string& file, const QString& start, const QString& column) const {
        const QStringList lines = study_.read(file).split('\n');
        const auto row = std::ranges::find_if(lines, [&](const QString& line) { return line.startsWith(start); });
        return row == lines.end() ? "" : row->split(',').value(lines.front().split(',').indexOf(column));
    }

private slots:
    void evaluateUsesThemTogetherAndOtherAnalysesAsk() {
        VERIFY_DONE(study_.run("project " + cohort_ + " --out multi.cohortex"));
        const Finished run = study_.run("evaluate multi.cohortex --repeats 3 --out run");
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QVERIFY(run.out.contains("Together, the 3 measures") && run.err.contains("Lacks the measure 'wires' (1)"));
        QVERIFY(study_.read("run/measures.csv").startsWith("measure,method,subject_auc,low,high,"));
        QCOMPARE(cell("run/measures.csv", "together,hs-gcn", "subject_auc"),
                 cell("run/summary.csv", "hs-gcn,subject_auc", "mean"));
        QVERIFY(!cell("run/measures.csv", "wires,linear", "high").isEmpty());
        QVERIFY(study_.read("run/verdict.csv").contains("\nmeasures,"));
        VERIFY_DONE(study_.run("report run --out report.html"));
        QVERIFY(study_.read("report.html").contains("each of the measures rest, task and wires"));

        VERIFY_FAILED(study_.run("findings multi.cohortex --out found"), "--measure task");
        VERIFY_DONE(study_.run("findings multi.cohortex --measure task --permutations 100 --out found"));
        VERIFY_DONE(study_.run("evaluate multi.cohortex --measure task --repeats 1 --out alone"));
        QVERIFY(!std::filesystem::exists(study_.at("alone/measures.csv")));
    }

    void aSavedModelNeedsEveryMeasureOfANewPerson() {
        VERIFY_DONE(study_.run("train " + cohort_ + " --where age=20:45 --out model"));
        const auto scoreOf = [&](const QString& words, const QString& id) {
            const Finished run = study_.run("score model " + words + " --pages 0 --out scores --overwrite");
            return run.status == 0 ? cell("scores/scores.csv", id, "score") : "failed: " + run.err;
        };
        const QString score = scoreOf("multi", "sim-060");
        QVERIFY2(score.toDouble() != 0, qPrintable(score));
        QCOMPARE(cell("scores/scores.csv", "sim-001", "score"), "");
        std::string list = "file,person,measure\n";
        for (const char* measure : {"wires", "rest", "task"}) {
            const std::string file = MeasureStudy::fileOf(measure, 59);
            study_.write(fmt::format("new/ann_{}.csv", measure), study_.read(file).toStdString());
            list += fmt::format("{},bob,{}\n", file, measure);
        }
        study_.write("list.csv", list);
        QCOMPARE(scoreOf("new", "ann"), score);
        QCOMPARE(scoreOf("--scans list.csv", "bob"), score);
        QCOMPARE(scoreOf("multi/task/sim-060.csv multi/wires/sim-060.csv multi/rest/sim-060.csv", "sim-060"), score);
        QVERIFY(scoreOf("new/ann_rest.csv new/ann_task.csv", "ann").contains("combines the measures"));

        VERIFY_DONE(study_.run("project " + cohort_ + " --model model --out kept.cohortex"));
        VERIFY_DONE(study_.run("score kept.cohortex new --keep --pages 0 --out first"));
        VERIFY_DONE(study_.run("score kept.cohortex --pages 0 --out again"));
        QCOMPARE(cell("again/scores.csv", "ann", "score"), score);

        VERIFY_DONE(study_.run("validate model " + cohort_ + " --out files"));
        VERIFY_DONE(study_.run("validate model kept.cohortex --out packed"));
        QCOMPARE(study_.read("packed/measures.csv"), study_.read("files/measures.csv"));
        QVERIFY(!cell("files/measures.csv", "together", "subject_auc").isEmpty());
    }

    void findingsTestTheCouplingOfMeasuresThatShareRegions() {
        VERIFY_DONE(study_.run("findings " + cohort_ + " --measure rest,wires,task --permutations 100 --out coupled"));
        const QString table = study_.read("coupled/coupling.csv");
        QCOMPARE(table.count('\n'), 1 + 1 + 16);
        QVERIFY(table.contains("rest and task") && !table.contains("wires"));
    }

    void aModelOfNoiseGivesNoProbability() {
        VERIFY_DONE(study_.run("train " + cohort_ + " --measure wires --keep-scans --out noise"));
        const Finished scored = study_.run("score noise --member sim-005 --pages 0 --out nothing");
        QVERIFY2(scored.out.contains("did not clearly beat chance"), qPrintable(scored.out + scored.err));
        QVERIFY(!cell("nothing/scores.csv", "sim-005", "score").isEmpty());
        QCOMPARE(cell("nothing/scores.csv", "sim-005", "probability"), "");
    }

    void aModelOfOneMeasureFindsItsOwn() {
        VERIFY_DONE(study_.run("train " + cohort_ + " --measure wires --where age=20:45 --out single"));
        VERIFY_DONE(study_.run("validate single " + cohort_ + " --out own"));
        VERIFY_FAILED(study_.run("validate single " + cohort_ + " --measure rest --out other"), "the model has 9");
        VERIFY_DONE(study_.run("score single multi/rest/sim-060.csv multi/wires/sim-060.csv --pages 0 --out picked"));
        QCOMPARE(study_.read("picked/scores.csv").count('\n'), 2);
    }

    void aModelKnowsItsPeopleByTheirOtherVisits() {
        std::string first = "file,person,group\n";
        std::string again = "file,person,visit,group\n";
        for (int index = 2; index < MeasureStudy::kPeople; ++index) {
            const std::string group =
                cell("multi/subjects.csv", QString::asprintf("sim-%03d", index + 1), "group").toStdString();
            first += index < 40 ? fmt::format("{},old{},{}\n", MeasureStudy::fileOf("rest", index), index, group) : "";
            again += fmt::format("{},new{},pre,{}\n", MeasureStudy::fileOf("rest", index), index, group);
            again +=
                index == 59 ? "" : fmt::format("{},new{},post,{}\n", MeasureStudy::fileOf("task", index), index, group);
        }
        study_.write("first.csv", first);
        study_.write("again.csv", again);
        VERIFY_DONE(study_.run("train --scans first.csv --methods linear --out first.cxmodel"));
        VERIFY_DONE(study_.run("project --scans again.csv --out again.cohortex"));
        for (const QString cohort : {"--scans again.csv", "again.cohortex"}) {
            const Finished run =
                study_.run("validate first.cxmodel " + cohort + " --visit post --out later --overwrite");
            QVERIFY2(run.out.contains("trained on them: 38. That leaves 19"), qPrintable(run.out + run.err));
        }
        const Finished scored = study_.run("score first.cxmodel --scans again.csv --visit post --pages 0 --out visits");
        QVERIFY2(scored.err.contains("new59 was not scored"), qPrintable(scored.err));
        QVERIFY(study_.read("visits/scores.csv").contains(",new58,post"));
    }
};

COHORTEX_TEST(MeasuresCommandTest)

}  // namespace cohortex::test

#include "measures_test.moc"
