#include "tests/app/lab_study.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// A score as the target, through every command.
class TargetTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandTakesAScore() {
        const LabStudy lab;
        const QString study = "study --target memory --repeats 3";
        VERIFY_DONE(lab.run("evaluate " + study + " --permutations 3 --search order=1,2 --out run"));
        QVERIFY(lab.read("run/metrics.csv").startsWith("method,repeat,r,within_site_r,mae,"));
        QVERIFY(lab.read("run/verdict.csv").startsWith("question,answer\nchance,"));
        QVERIFY(lab.read("run/permutations.csv").startsWith("method,permutation,r\n"));
        const Subject& first = lab.cohort.subjects.front();
        QVERIFY(lab.read("run/subjects.csv")
                    .contains(QRegularExpression(
                        QString(",%1,t[a-z]+,%2,").arg(first.id.c_str(), first.attributes.back().c_str()))));
        VERIFY_DONE(lab.run("sweep " + study + " --vary order=1,2 --out sweep"));
        VERIFY_DONE(lab.run("report run sweep --against age --out report.html"));
        QVERIFY(lab.read("report.html").contains("held-out score against age"));
        QVERIFY(lab.read("report.html").contains("connectome-based predictive modelling"));

        VERIFY_DONE(lab.run("cluster-write " + study + " --vary order=1,2 --parts 1 --out job"));
        VERIFY_DONE(lab.run("cluster-run job --part 1"));
        VERIFY_DONE(lab.run("cluster-merge job --out merged"));
        QCOMPARE(lab.read("merged/sweep.csv"), lab.read("sweep/sweep.csv"));

        VERIFY_DONE(lab.run("train study --target memory --out model"));
        VERIFY_DONE(lab.run("score model study/scans --out scores"));
        QVERIFY(lab.read("scores/scores.csv").startsWith("id,score,predicted,predicted_low,predicted_high,"));
        VERIFY_FAILED(lab.run("validate model study --out validation"), "people of 24 of");
        VERIFY_DONE(lab.run("validate model --demo --demo-regions 8 --demo-seed 2 --out validation"));
        QVERIFY(lab.read("validation/metrics.csv").startsWith("method,repeat,r,"));
        QVERIFY(lab.read("validation/calibration.png").contains("PNG"));
    }

    void methodsThatDoNotSuitAreRefused() {
        const LabStudy lab;
        VERIFY_FAILED(lab.run("evaluate study --target memory --methods pca --out run"), "cannot predict a score");
        VERIFY_FAILED(lab.run("evaluate study --methods cpm --out run"), "cannot tell groups apart");
    }

    void theMethodsTextLeavesOutWhatHadNoEffect() {
        const LabStudy lab;
        VERIFY_DONE(lab.run("evaluate study --site none --set harmonise=combat --set regress=covariates --set order=1 "
                            "--repeats 2 --out run"));
        VERIFY_DONE(lab.run("report run --out report.html"));
        const QString report = lab.read("report.html");
        QVERIFY(report.contains("linear variant of HS-GCN") && report.contains("The effects of age and sex were"));
        for (const char* idle : {"ComBat", "random walk", "Ledoit"}) {
            QVERIFY2(!report.contains(idle), idle);
        }
    }
};

COHORTEX_TEST(TargetTest)

}  // namespace cohortex::test

#include "target_test.moc"
