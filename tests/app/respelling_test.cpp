#include "engine/core/random.h"
#include "tests/app/lab_study.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/test_registry.h"

#include <QTest>

namespace cohortex::test {

/// How a study spells its IDs, codes and column names, and in which order it lists its people, changes no result.
class RespellingTest : public QObject {
    Q_OBJECT

    struct Spelling {
        const char* id;  ///< A format for the person's number.
        Texts headings;  ///< Of the ID, the group, the age, the site and the coil.
        Texts groups;
        Texts sites;
        Texts coils;
    };

    struct Watched {
        const char* file;
        const char* heading;
        double tolerance;
        int rows;  ///< From the top, or all for -1.
    };

    /// The order of the groups' and sites' names decides which random split is drawn, as another seed would. What rests
    /// on a split may so differ by its noise.
    static constexpr std::array<Watched, 8> kWatched{{{"findings/connections.csv", "t", 2e-3, -1},
                                                      {"findings/connections.csv", "q", 2e-3, -1},
                                                      {"evaluate/summary.csv", "mean", 0.1, 2},
                                                      {"explain/connections.csv", "effect", 0.15, 5},
                                                      {"communities/consensus.csv", "community", 0.5, -1},
                                                      {"communities/measures.csv", "modularity", 0.02, -1},
                                                      {"score/scores.csv", "probability", 0.15, -1},
                                                      {"score/deviations.csv", "z", 2e-3, -1}}};

    const Cohort cohort_ = confoundedCohort({.people = 60, .sites = 2, .ageGap = 0.5, .effect = 1.2});
    QStringList plain_;

    static Spelling drawSpelling(Random& random) {
        const auto oneOf = [&]<typename Item>(const std::vector<Item>& items) {
            return items[random.below(items.size())];
        };
        Spelling spelling{
            oneOf(std::vector{"{}", "sub-{:04}", "P_{:02}", "100{:03}"}),
            oneOf(std::vector<Texts>{{"participant_id", "Diagnosis", "AGE", "Site", "Probe"},
                                     {"Subject", "DX_GROUP", "Age (years)", "SITE_ID", "probe no."}}),
            oneOf(std::vector<Texts>{{"0", "1"}, {"2", "1"}, {"HC", "ASD"}, {"Kontrolle", "Patient"}}),
            oneOf(std::vector<Texts>{{"1", "2"}, {"35343.0", "17.0"}, {"Zürich", "Basel"}}),
            oneOf(std::vector<Texts>{{"1", "2", "3", "4"}, {"8", "12", "32", "64"}, {"w", "x", "y", "z"}})};
        random.shuffle(spelling.sites);
        random.shuffle(spelling.coils);
        return spelling;
    }

    /// The numbers of what every command concludes, each under the name of its file and column.
    QStringList conclusions(const Spelling& spelling, const std::vector<int>& rows) const {
        const LabStudy lab;
        std::string table = fmt::format("{}\n", fmt::join(spelling.headings, ","));
        for (const int person : rows) {
            const Subject& subject = cohort_.subjects[person];
            const std::string id = fmt::format(fmt::runtime(spelling.id), person + 1);
            table += fmt::format("{},{},{},{},{}\n", id, spelling.groups[subject.group], subject.attributes[2],
                                 spelling.sites[subject.site() == "S1" ? 1 : 0], spelling.coils[person / 2 % 4]);
            lab.writeMatrix("own/scans/" + id + ".csv", subject.connectivity());
        }
        lab.write("own/subjects.csv", table);
        lab.writeMatrix("new.csv", confoundedCohort({.people = 4, .seed = 9}).subjects[1].connectivity());
        const QStringList reading{"own",
                                  "--id",
                                  spelling.headings[0].c_str(),
                                  "--label",
                                  spelling.headings[1].c_str(),
                                  "--age",
                                  spelling.headings[2].c_str(),
                                  "--positive",
                                  spelling.groups[1].c_str(),
                                  "--covariate",
                                  spelling.headings[4].c_str()};
        QStringList found;
        for (const QString command :
             {"evaluate --methods linear --repeats 10 --out evaluate", "findings --permutations 99 --out findings",
              "explain --methods linear --out explain", "communities --set epochs=2 --out communities",
              "train --methods linear --out model"}) {
            const Finished run = runCohortex(command.split(' ') + reading, lab.at("").c_str());
            found.append(run.status == 0 ? "" : run.err);
        }
        found.append(lab.run("score model new.csv --same-scanner --pages 0 --out score").status == 0 ? "" : "no score");
        for (const Watched& one : kWatched) {
            const QStringList lines = lab.read(one.file).trimmed().split('\n');
            const qsizetype column = lines.front().split(',').indexOf(one.heading);
            for (const QString& line : lines.mid(1, one.rows)) {
                found.append(QString("%1 %2=%3=%4")
                                 .arg(one.file, one.heading, line.split(',').value(column, "none"))
                                 .arg(one.tolerance));
            }
        }
        return found + lab.read("evaluate/verdict.csv").split('\n');
    }

private slots:
    void initTestCase() {
        plain_ = conclusions({"s{:03}",
                              {"id", "group", "age", "site", "probe"},
                              {"control", "patient"},
                              {"A", "B"},
                              {"a", "b", "c", "d"}},
                             indicesBelow(cohort_.size()));
        QVERIFY2(plain_.filter("=none").isEmpty(), qPrintable(plain_.filter("=none").value(0)));
        QCOMPARE(plain_.mid(0, 6).join(""), "");
    }

    void nothingChanges_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 4; ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void nothingChanges() {
        QFETCH(int, seed);
        Random random(seed);
        std::vector<int> rows = indicesBelow(cohort_.size());
        random.shuffle(rows);
        const QStringList found = conclusions(drawSpelling(random), rows);
        QCOMPARE(found.size(), plain_.size());
        for (qsizetype index = 0; index < found.size(); ++index) {
            bool isNumber = false;
            const double number = plain_[index].section('=', 1, 1).toDouble(&isNumber);
            QVERIFY2(isNumber ? std::abs(found[index].section('=', 1, 1).toDouble() - number) <
                                    plain_[index].section('=', 2).toDouble()
                              : found[index] == plain_[index],
                     qPrintable(found[index] + " against " + plain_[index]));
        }
    }
};

COHORTEX_TEST(RespellingTest)

}  // namespace cohortex::test

#include "respelling_test.moc"
