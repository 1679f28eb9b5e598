#include "engine/core/platform.h"
#include "tests/app/lab_study.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QRegularExpression>

namespace cohortex::test {

class FindingsCommandTest : public QObject {
    Q_OBJECT

    const QString study_ = "study/scans --table study/subjects.csv --id id --label group";
    const QString demo_ = "--demo --demo-subjects 60 --demo-regions 16";

    static QString reportText(const LabStudy& lab, const QString& words) {
        const Finished finished = lab.run("report --out r.html --overwrite " + words);
        return finished.status == 0 ? lab.read("r.html").remove(QRegularExpression("base64,[^\"]*")) : finished.err;
    }

private slots:
    void writesEveryTableAlikeOnAnyThreads() {
        const LabStudy lab;
        VERIFY_DONE(lab.run("findings --permutations 300 --threads 1 --out one " + demo_));
        VERIFY_DONE(lab.run("findings --permutations 300 --threads 2 --out two " + demo_));
        const std::map<std::string, QString> headers{
            {"connections", "region_a,region_b,t,effect,p,q,p_fwe,p_tfnbs,component,"},
            {"headline", "level,correction,surviving,"},
            {"mean_connectivity", "measure,t,effect,p,q,p_fwe,"},
            {"components", "component,connections,regions,p_extent,p_intensity,"},
            {"network_pairs", "network_a,network_b,t,effect,p,q,p_fwe,"},
            {"regions", "region,t,effect,p,q,p_fwe,"},
            {"graph_measures", "measure,region,t,effect,p,q,p_fwe,"},
            {"graph_by_density", "measure,region,t,effect,p,q,p_fwe,density,"},
            {"graph_values", "id,label,density,strength,"},
            {"graph_region_values", "id,label,region,density,strength,"}};
        for (const auto& [stem, header] : headers) {
            const QString text = lab.read("one/" + stem + ".csv");
            QVERIFY2(text.startsWith(header) && text.contains(",simulated\n"), stem.c_str());
            QCOMPARE(lab.read("two/" + stem + ".csv"), text);
        }
        QCOMPARE(lab.read("one/connections.csv").count('\n'), 121);
        QCOMPARE(lab.read("one/graph_measures.csv").count('\n'), 1 + 8 + 6 * 16);
        VERIFY_FAILED(lab.run("findings --permutations 300 --effect age --out one " + demo_), "--overwrite");
    }

    void aScoreTargetIsTheEffectAndTickedColumnsAreAdjustedFor() {
        const LabStudy lab;
        const Finished done =
            lab.run("findings --target memory --covariate attention --permutations 99 --out out " + demo_);
        QVERIFY2(done.out.contains("with memory") && done.out.contains("age, sex, site, motion and attention"),
                 qPrintable(done.out + done.err));
        const QString text = reportText(lab, "out");
        QVERIFY2(text.contains("with the score") && text.contains("memory, mean (SD)") && text.contains("Partial r"),
                 qPrintable(text));
    }

    void aReportShowsEveryTestThatItIsGiven() {
        const LabStudy lab;
        const QString quick = "findings --permutations 99 --no-graph-measures " + study_;
        VERIFY_DONE(lab.run(quick + " --classical --correction fdr --out groups"));
        VERIFY_DONE(lab.run(quick + " --effect memory --out memory"));
        VERIFY_DONE(lab.run("project --results groups --results memory --out p.cohortex " + study_));
        for (const QString sources : {"groups memory", "p.cohortex"}) {
            const QString text = reportText(lab, sources + " --sections findings,methods");
            for (const char* part :
                 {"Findings: group, classical</h2>", "Findings: memory</h2>", "2 different tests were tried",
                  "At a false discovery rate", "wild bootstrap", "Smith"}) {
                QVERIFY2(text.contains(part), part);
            }
        }
    }

    void findingsOfFormat2OpenAsClassicalWithTheirNumbers() {
        const LabStudy lab;
        std::filesystem::copy(fixture("version-2/findings"), lab.at("old"));
        QVERIFY(reportText(lab, "old --sections findings,repeating").contains("--classical"));
        VERIFY_DONE(lab.run("findings --demo --demo-subjects 56 --demo-regions 24 --permutations 200 --classical "
                            "--no-graph-measures --out new"));
        const QStringList before = lab.read("old/connections.csv").split('\n');
        const QStringList after = lab.read("new/connections.csv").split('\n');
        QCOMPARE(after.size(), before.size());
        for (int line = 0; line < before.size(); ++line) {
            for (int column = 2; column < 14; ++column) {
                const auto at = [&](const QStringList& lines) {
                    return lines[line].section(',', column, column).toDouble();
                };
                QVERIFY2(std::abs(at(before) - at(after)) < 1e-4, qPrintable(before[line] + '\n' + after[line]));
            }
        }
    }

    void plannedQuestionsAreAskedByName() {
        const LabStudy lab;
        const QString quick = "findings --permutations 99 --no-graph-measures --overwrite --out out " + demo_;
        const Finished interaction = lab.run(quick + " --effect group:age --adjust sex,mean-connectivity");
        QVERIFY2(interaction.out.contains("adjusted for group, age, sex and mean connectivity") &&
                     interaction.out.contains("patient less control rises with age"),
                 qPrintable(interaction.out + interaction.err));
        QVERIFY(reportText(lab, "out --sections cohort,findings").contains("interaction of group and age"));
        QVERIFY(lab.run(quick + " --contrast control,patient").out.contains("between control and patient"));
        VERIFY_FAILED(lab.run(quick + " --contrast control"), "two classes");
        VERIFY_FAILED(lab.run(quick + " --focus Defolt"), "Did you mean 'Default'");
        VERIFY_DONE(lab.run(quick + " --focus Default"));
        QCOMPARE_LT(lab.read("out/connections.csv").count('\n'), 121);
    }

    void exportWritesARowForEachPerson() {
        const LabStudy lab;
        const QStringList focus{"--focus", "Region 1", "--focus-to", "Region 2"};
        VERIFY_DONE(runCohortex(("export --values r --out wide.csv " + study_).split(' ') + focus,
                                QString::fromStdString(utf8(lab.at("")))));
        const QStringList lines = lab.read("wide.csv").split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 25);
        QVERIFY2(lines[0].contains(",memory,mean_connectivity,") && lines[0].contains(",graph_modularity,"),
                 qPrintable(lines[0]));
        QVERIFY(std::abs(lines[1].section(',', -1).toDouble() - lab.cohort.subjects[0].connectivity()(0, 1)) < 1e-6);
        VERIFY_FAILED(lab.run("export --out wide.csv " + study_), "--overwrite");
        QVERIFY(lab.run("export --adjust site --out adjusted " + study_).out.contains("Wrote 24 matrices"));
        const auto before = lab.files();
        QVERIFY(lab.run("export --adjust site --overwrite --out study/scans " + study_).status != 0);
        QVERIFY(lab.files() == before);
    }

    void refusesWhatCannotBeTested() {
        const LabStudy lab;
        const auto before = lab.files();
        VERIFY_FAILED(lab.run("findings --effect memry --out out " + study_), "Did you mean 'memory'");
        VERIFY_FAILED(lab.run("findings --tail up --out out " + study_), "both, greater, less");
        VERIFY_FAILED(lab.run("findings --adjust name --out out " + study_), "Too few people");
        QVERIFY(lab.files() == before);
    }

    void aReportNeedsNoTrainingAndHoldsTheTickedSections() {
        const LabStudy lab;
        const Finished found = lab.run("findings --adjust age --permutations 199 --out found " + study_);
        const QString text = reportText(lab, "found --describe memory --describe name");
        QVERIFY2(text.contains(found.out.section('\n', 0, 0)), qPrintable(text));
        for (const char* part :
             {"Age, mean (SD)", "Sex, n (%)", "memory, mean (SD)", "199 resamples", "Zalesky", "Baggio",
              "Graph measures</h2>", "Rubinov", "Communities</h2>", "cohortex findings COHORT"}) {
            QVERIFY2(text.contains(part), part);
        }
        QVERIFY(!text.contains("sim-0") && !text.contains("left out)") && !text.contains("Prediction</h2>"));

        const QString some = reportText(lab, "found --sections methods,findings");
        QVERIFY(some.contains("Findings</h2>") && some.contains("Zalesky"));
        QVERIFY(!some.contains("Cohort</h2>") && !some.contains("Rubinov") && !some.contains("Communities</h2>"));
        QVERIFY(reportText(lab, "found --sections finding").contains("Did you mean 'findings'"));

        VERIFY_DONE(lab.run("project --results found --out p.cohortex " + study_));
        QVERIFY(reportText(lab, "p.cohortex").contains("adjusted for age; 199 resamples"));
        VERIFY_FAILED(lab.run("project --results found --exclude sim-001 --out q.cohortex " + study_),
                      "other subjects");
    }
};

COHORTEX_TEST(FindingsCommandTest)

}  // namespace cohortex::test

#include "findings_command_test.moc"
