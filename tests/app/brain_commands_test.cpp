#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/program.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace cohortex {

class BrainCommandsTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const QString small_ = " --demo --demo-subjects 40 --demo-regions 16";

    test::Finished run(const QString& words) const { return test::runCohortex(words.split(' '), folder_.path()); }

    QString text(const QString& name) const {
        return QString::fromStdString(readFile(utf8Path(QDir(folder_.path()).filePath(name).toStdString())));
    }

    QStringList lines(const QString& name) const { return text(name).split('\n', Qt::SkipEmptyParts); }

    static QStringList nyuArguments() {
        const QDir abide(test::realData("abide_ho"));
        return QStringList{abide.filePath("timeseries"), "--table",
                           abide.filePath("Phenotypic_V1_0b_preprocessed1.csv")} +
               QString("--id FILE_ID --label DX_GROUP --positive 1 --site SITE_ID --where SITE_ID=NYU").split(' ');
    }

private slots:
    void initTestCase() {
        QCOMPARE(run("inspect --export scans --demo --demo-subjects 44 --demo-regions 16").status, 0);
        const test::Finished trained = run("train --keep-scans --out model.cxmodel" + small_);
        QVERIFY2(trained.status == 0, qPrintable(trained.err));
        QVERIFY(trained.err.contains("with their ID, group"));
    }

    void communitiesAreTheSameOnAnyThreads() {
        const QString command = "communities --set communities=3 --subject sim-002" + small_;
        const test::Finished one = run(command + " --threads 1 --out one");
        QVERIFY2(one.status == 0, qPrintable(one.err));
        QVERIFY(one.out.contains("simulated") && one.out.contains("silhouette"));
        QCOMPARE(run(command + " --threads 2 --out two").out, one.out);
        const QStringList names = QDir(folder_.filePath("one")).entryList(QDir::Files);
        QCOMPARE(names.size(), 15);
        for (const QString& name : names) {
            QCOMPARE(text("one/" + name), text("two/" + name));
        }

        const QStringList rows = lines("one/communities.csv");
        QVERIFY(rows[0].startsWith("id,region,community"));
        QCOMPARE(rows.size(), 1 + 40 * 16);
        QCOMPARE(rows.filter(QRegularExpression("^sim-0..,(Left|Right) Region .,[123],.*,simulated$")).size(), 40 * 16);

        const QStringList node = lines("one/subject-2-sim-002.node")[1].split('\t');
        QVERIFY(node[0].toDouble() < 0);
        QCOMPARE(node[3], rows[17].split(',')[2]);
        QCOMPARE(node[5], "Left_Region_1");
        const QStringList edges = lines("one/subject-2-sim-002.edge");
        QCOMPARE(edges.size(), 16);
        QVERIFY(qAbs(edges[0].split('\t')[1].toDouble() - lines("scans/sim-002.csv")[0].split(',')[1].toDouble()) <
                1e-5);
    }

    void theFigureFollowsItsOptions() {
        const auto figure = [this](const QString& options) {
            const test::Finished done = run("communities --overwrite --out figure " + options + small_);
            return done.status == 0 ? text("figure/figure.png") : QString::number(done.status);
        };
        QSet<QString> seen;
        for (const char* options : {"--width 80", "--width 80 --typical", "--width 80 --typical --identify",
                                    "--width 80 --panels ring", "--width 80 --pial", "--width 80 --region-labels",
                                    "--width 80 --views back", "--width 80 --title One --title Two"}) {
            const QString picture = figure(options);
            QVERIFY2(picture.contains("PNG") && !seen.contains(picture), options);
            seen.insert(picture);
        }
        for (const char* wrong : {"--connections-of nowhere", "--panels rings", "--width 5", "--title One",
                                  "--compare patient", "--compare patient --compare x"}) {
            QCOMPARE(figure(wrong), "2");
        }
    }

    void aRegionsConnectionsArePaintedInPlaceOfTheCommunities() {
        const QString command = "communities --width 80 --panels spheres --views top" + small_;
        QCOMPARE(run(command + " --out plain").status, 0);
        const QStringList seeded = (command + " --out seeded --connections-of").split(' ') << "Left Region 1";
        QCOMPARE(test::runCohortex(seeded, folder_.path()).status, 0);
        QVERIFY(text("seeded/figure.png") != text("plain/figure.png"));
        QVERIFY(lines("seeded/consensus.csv").front().contains("community_name,certainty"));
    }

    void aSweepSaysHowTheCommunitiesReplicate() {
        const test::Finished done =
            run("sweep --methods hs-gcn --repeats 2 --vary order=1,3 --vary layers=1 --out sweep" + small_);
        QVERIFY2(done.out.contains("Layers plays no part in the communities."), qPrintable(done.err));
        const QStringList rows = lines("sweep/replication.csv");
        QVERIFY(rows[0].startsWith("order,layers,reliability,individuality,unseen_modularity"));
        QVERIFY(text("sweep/run.json").contains("replication.csv"));
        QVERIFY(rows[1].split(',')[2] != rows[2].split(',')[2]);
    }

    void explainsAndComparesTwoPeople() {
        const QString command = "explain --repeats 2 --out why --compare sim-001" + small_;
        QCOMPARE(run(command).status, 2);
        QVERIFY(run(command + " --compare sim-02").err.contains("Did you mean 'sim-0"));
        QVERIFY(!QFile::exists(folder_.filePath("why")));
        const test::Finished done = run(command + " --compare sim-002");
        QVERIFY2(done.out.contains("sim-001 (control) and sim-002 (patient)"), qPrintable(done.err));
        QCOMPARE(lines("why/regions.csv").size(), 17);
        QCOMPARE(lines("why/connections.csv").size(), 121);
        QCOMPARE(lines("why/pair.csv").size(), 17);
    }

    void scoresEachScanOnItsOwn() {
        const test::Finished alone = run("score model.cxmodel scans/sim-042.csv --out alone");
        QVERIFY2(alone.status == 0, qPrintable(alone.err));
        QVERIFY(alone.out.contains("research use only") && alone.out.contains("simulated"));
        QCOMPARE(lines("alone/neighbours.csv").size(), 11);
        QCOMPARE(lines("alone/communities.csv").size(), 17);
        QCOMPARE(run("score model.cxmodel scans --out all").status, 0);
        const QStringList all = lines("all/scores.csv");
        QVERIFY(all.contains(lines("alone/scores.csv")[1]));
        QCOMPARE(all.filter(",held_out,").size(), 40);
    }

    void replacesIdsAndKeepsAnExistingModel() {
        QCOMPARE(run("train --out model.cxmodel" + small_).status, 1);
        QCOMPARE(run("train --keep-scans --replace-ids --out shared.cxmodel" + small_).status, 0);
        QCOMPARE(run("score shared.cxmodel scans/sim-042.csv --out shared").status, 0);
        QCOMPARE(lines("shared/neighbours.csv").filter(",known-").size(), 10);
    }

    void refusesOtherRegionsWithTheCause() {
        QCOMPARE(run("inspect --export other --demo --demo-subjects 12 --demo-regions 20").status, 0);
        const test::Finished refused = run("score model.cxmodel other/sim-001.csv --out refused");
        QCOMPARE(refused.status, 1);
        QVERIFY2(refused.err.contains("20") && refused.err.contains("16"), qPrintable(refused.err));
        QVERIFY(run("score scans/sim-001.csv scans/sim-002.csv --out refused").err.contains("not a Cohortex model"));
        QCOMPARE(run("score model.cxmodel --out refused").status, 2);
        QVERIFY(!QFile::exists(folder_.filePath("refused")));
    }

    void aVersionOneModelStillGivesItsScores() {
        const QDir fixture(test::fixture("model-version-1"));
        const test::Finished done = test::runCohortex(
            {"score", fixture.filePath("demo.cxmodel"), fixture.filePath("scan.csv"), "--same-scanner", "--out", "old"},
            folder_.path());
        QVERIFY2(done.status == 0, qPrintable(done.err));
        const QStringList then = lines(fixture.filePath("scores.csv"))[1].split(',');
        const QStringList now = lines("old/scores.csv")[1].split(',');
        QCOMPARE(now[2], then[2]);
        for (const int column : {1, 3}) {
            QVERIFY(qAbs(now[column].toDouble() - then[column].toDouble()) < 1e-4);
        }
    }

    void mirrorRegionsShareACommunityOnNyu() {
        SKIP_WITHOUT_REAL_DATA();
        for (const char* seed : {"1", "2"}) {
            const test::Finished done = test::runCohortex(
                QStringList{"communities", "--seed", seed, "--out", "nyu", "--overwrite"} + nyuArguments(),
                folder_.path());
            QVERIFY2(done.status == 0, qPrintable(done.err));
            QCOMPARE_GE(QRegularExpression("share a community ([0-9.]+)").match(done.out).captured(1).toDouble(), 0.62);
        }
    }
};

COHORTEX_TEST(BrainCommandsTest)

}  // namespace cohortex

#include "brain_commands_test.moc"
