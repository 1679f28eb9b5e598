#include "engine/core/random.h"
#include "tests/app/lab_study.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// A new scan's score depends on that scan and the saved model alone.
class ScoringTest : public QObject {
    Q_OBJECT

    /// The scores by ID; none if the command failed.
    static QMap<QString, QString> scores(const LabStudy& lab, const QString& words) {
        QMap<QString, QString> byId;
        if (lab.run("score model " + words + " --out scores --overwrite").status == 0) {
            for (const QString& row : lab.read("scores/scores.csv").trimmed().split('\n').mid(1)) {
                byId[row.section(',', 0, 0)] = row.section(',', 1, 1);
            }
        }
        return byId;
    }

    static Matrix fisherZ(const Matrix& correlations) {
        return correlations.cwiseMin(0.999F).unaryExpr([](float r) { return std::atanh(r); });
    }

    static std::string seriesText(int seed) {
        Random random(seed);
        std::string text = "a,b,c,d\n";
        for (int time = 0; time < 80; ++time) {
            text += fmt::format("{},{},{},{}\n", random.normal(), random.normal(), random.normal(), random.normal());
        }
        return text;
    }

private slots:
    void aModelOfFisherZReadsEveryScanAsFisherZ() {
        const LabStudy lab;
        for (const Subject& subject : lab.cohort.subjects) {
            lab.writeMatrix("study/scans/" + subject.id + ".csv", fisherZ(subject.connectivity()));
        }
        lab.writeMatrix("weak.csv", 0.5F * lab.cohort.subjects[0].connectivity());
        VERIFY_DONE(lab.run("train study --out model"));
        const QString asZ = scores(lab, "weak.csv --scale fisher-z")["weak"];
        QVERIFY(!asZ.isEmpty() && asZ != scores(lab, "weak.csv --scale r")["weak"]);
        QCOMPARE(scores(lab, "weak.csv")["weak"], asZ);
        QCOMPARE(scores(lab, "weak.csv study/scans")["weak"], asZ);
    }

    void aModelOfCorrelationsAsksAboutOtherValues() {
        const LabStudy lab;
        lab.writeMatrix("odd.csv", 2 * lab.cohort.subjects[0].connectivity());
        VERIFY_DONE(lab.run("train study --out model"));
        VERIFY_FAILED(lab.run("score model study/scans odd.csv --out scores"), "odd.csv holds values beyond 1");
        VERIFY_FAILED(lab.run("score model odd.csv --scale raw --out scores"), "trained on correlations");
    }

    void namesakesAreToldApartByTheirFolders() {
        const LabStudy lab;
        lab.writeMatrix("north/fc/matrix.csv", lab.cohort.subjects[0].connectivity());
        lab.writeMatrix("south/fc/matrix.csv", lab.cohort.subjects[1].connectivity());
        VERIFY_DONE(lab.run("train study --out model"));
        const auto both = scores(lab, "south/fc/matrix.csv north/fc/matrix.csv");
        QCOMPARE(both.keys(), QStringList({"north/fc/matrix", "south/fc/matrix"}));
        QCOMPARE(both["north/fc/matrix"], scores(lab, "north/fc/matrix.csv")["matrix"]);
    }

    void whatAModelAdjustsForMustBeKnown_data() {
        QTest::addColumn<QString>("training");
        QTest::addColumn<QString>("need");
        QTest::newRow("age") << "--set regress=covariates" << "an age";
        QTest::newRow("site") << "--set harmonise=combat" << "a site that it knows (Site A, Site B)";
        QTest::newRow("same site") << "--set site-input=on" << "a site that it knows";
        QTest::newRow("column") << "--methods covariates --covariate memory" << "'memory'";
    }

    void whatAModelAdjustsForMustBeKnown() {
        QFETCH(QString, training);
        QFETCH(QString, need);
        const LabStudy lab;
        lab.write("gaps.csv", "id,age,sex,site,memory\nsim-001,,F,Site C,\n");
        VERIFY_DONE(lab.run("train study --out model " + training));
        VERIFY_FAILED(lab.run("score model study/scans/sim-001.csv --out scores"), need);
        VERIFY_FAILED(lab.run("score model study/scans/sim-001.csv --table gaps.csv --out scores"), need);
        QVERIFY(!std::filesystem::exists(lab.at("scores")));
        QCOMPARE(scores(lab, "study/scans --table study/subjects.csv").size(), 24);
    }

    void cleaningFollowsTheModelAndTheRepetitionTimeTheScan() {
        const LabStudy lab;
        for (int seed = 0; const Subject& subject : lab.cohort.subjects) {
            lab.write("study/scans/" + subject.id + ".csv", seriesText(++seed));
        }
        lab.write("new.csv", seriesText(99));
        VERIFY_DONE(lab.run("train study --low-pass 0.1 --tr 2 --out model"));
        const QString atTwo = scores(lab, "new.csv")["new"];
        const QString atOne = scores(lab, "new.csv --tr 1")["new"];
        QVERIFY(!atTwo.isEmpty() && atOne != atTwo);

        VERIFY_DONE(lab.run("project study --low-pass 0.1 --tr 2 --out p.cohortex"));
        VERIFY_DONE(lab.run("train p.cohortex --out model --overwrite"));
        QCOMPARE(scores(lab, "new.csv")["new"], atTwo);
        lab.write("new.json", R"({"RepetitionTime": 1})");
        QCOMPARE(scores(lab, "new.csv")["new"], atOne);
    }

    void givenConfoundsReplaceTheSavedOnes() {
        const LabStudy lab;
        for (int seed = 0; const Subject& subject : lab.cohort.subjects) {
            lab.write("study/scans/" + subject.id + ".csv", seriesText(++seed));
            lab.write("study/scans/" + subject.id + "_confounds.tsv", seriesText(100 + seed));
        }
        VERIFY_DONE(lab.run("train study --confounds a --methods linear --out model"));
        const auto with = [&](const QString& more) {
            return scores(lab, "study/scans/sim-001.csv" + more).value("sim-001", "failed");
        };
        QCOMPARE(with(""), with(" --confounds a"));

        QVERIFY(with(" --confounds b") != with(" --confounds a,b"));
    }
};

COHORTEX_TEST(ScoringTest)

}  // namespace cohortex::test

#include "scoring_test.moc"
