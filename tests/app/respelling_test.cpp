#include "engine/core/random.h"
#include "tests/app/lab_study.h"
#include "tests/support/confounded_cohort.h"
#include "tests/support/test_registry.h"

#include <QMap>
#include <QTest>

namespace cohortex::test {

/// How a study spells its IDs, codes and column names, and in which order it numbers and lists its people, changes no
/// result.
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

    /// The order of the IDs, and of the groups' and sites' names, decides which random split is drawn, as another seed
    /// would. What rests on a split may so differ by its noise.
    static constexpr std::array<Watched, 16> kWatched{{{"findings/connections.csv", "t", 2e-3, -1},
                                                       {"findings/connections.csv", "q", 2e-3, -1},
                                                       {"findings/mean_connectivity.csv", "t", 2e-3, -1},
                                                       {"findings/graph_measures.csv", "t", 2e-3, 3},
                                                       {"evaluate/summary.csv", "mean", 0.1, 2},
                                                       {"explain/connections.csv", "effect", 0.15, 5},
                                                       {"communities/consensus.csv", "community", 0.5, -1},
                                                       {"communities/measures.csv", "modularity", 0.02, -1},
                                                       {"communities/region_differences.csv", "p_value", 2e-3, -1},
                                                       {"score/scores.csv", "probability", 0.15, -1},
                                                       {"score/deviations.csv", "z", 2e-3, -1},
                                                       {"validate/summary.csv", "mean", 0.05, 2},
                                                       {"sweep/summary.csv", "mean", 0.1, 2},
                                                       {"explore/map.csv", "axis_1", 2e-3, -1},
                                                       {"robustness/robustness.csv", "map_r", 2e-3, -1},
                                                       {"people.csv", "mean_connectivity", 1e-5, -1}}};

    const Cohort cohort_ = confoundedCohort({.people = 60, .sites = 2, .ageGap = 0.5, .effect = 1.2});
    const Cohort other_ = confoundedCohort({.people = 60, .sites = 2, .ageGap = 0.5, .effect = 1.2, .seed = 9});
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

    /// `numbers` gives each person's ID, and `rows` the order of the table. Returns whose each ID is.
    static QMap<QString, int> writeCohort(const LabStudy& lab, const std::string& folder, const Cohort& cohort,
                                          const Spelling& spelling, const std::vector<int>& numbers,
                                          const std::vector<int>& rows) {
        QMap<QString, int> people;
        std::string table = fmt::format("{}\n", fmt::join(spelling.headings, ","));
        for (const int person : rows) {
            const Subject& subject = cohort.subjects[person];
            const std::string id = fmt::format(fmt::runtime(spelling.id), numbers[person] + 1);
            table += fmt::format("{},{},{},{},{}\n", id, spelling.groups[subject.group], subject.attributes[2],
                                 spelling.sites[subject.site() == "S1" ? 1 : 0], spelling.coils[person / 2 % 4]);
            lab.writeMatrix(fmt::format("{}/scans/{}.csv", folder, id), subject.connectivity());
            people[id.c_str()] = person;
        }
        lab.write(folder + "/subjects.csv", table);
        return people;
    }

    /// The numbers of what every command concludes, each under the name of its file and column.
    QStringList conclusions(const Spelling& spelling, const std::vector<int>& numbers,
                            const std::vector<int>& rows) const {
        const LabStudy lab;
        const QMap<QString, int> people = writeCohort(lab, "own", cohort_, spelling, numbers, rows);
        writeCohort(lab, "other", other_, spelling, convertAll(numbers, [](int number) { return 100 + number; }), rows);
        lab.writeMatrix("new.csv", other_.subjects[1].connectivity());
        const QStringList labels{"--id",  spelling.headings[0].c_str(), "--label", spelling.headings[1].c_str(),
                                 "--age", spelling.headings[2].c_str()};
        const QStringList reading =
            labels + QStringList{"--positive", spelling.groups[1].c_str(), "--covariate", spelling.headings[4].c_str()};
        QStringList found;
        for (const QString command :
             {"evaluate own --methods linear --repeats 10 --out evaluate",
              "findings own --permutations 99 --out findings", "explain own --methods linear --out explain",
              "communities own --set epochs=2 --out communities",
              "sweep own --methods linear --repeats 10 --vary training-share=0.8,1 --out sweep",
              "explore own --out explore", "robustness own --methods linear --repeats 2 --out robustness",
              "export own --out people.csv", "train own --methods linear --out model",
              "validate model other --out validate", "score model new.csv --same-scanner --pages 0 --out score"}) {
            const QStringList options = command.startsWith("score")      ? QStringList()
                                        : command.startsWith("validate") ? labels
                                                                         : reading;
            const Finished run = runCohortex(command.split(' ') + options, QString::fromStdString(utf8(lab.at(""))));
            if (run.status != 0) {
                return {command + "=none: " + run.err};
            }
        }
        for (const Watched& one : kWatched) {
            QStringList lines = lab.read(one.file).trimmed().split('\n');
            const QStringList headings = lines.takeFirst().split(',');
            const qsizetype column = headings.indexOf(one.heading);
            if (headings.front() == "id" || headings.front() == "person") {
                std::ranges::stable_sort(lines, {},
                                         [&](const QString& line) { return people.value(line.section(',', 0, 0)); });
            }
            for (const QString& line : lines.mid(0, one.rows)) {
                found.append(QString("%1 %2=%3=%4")
                                 .arg(one.file, one.heading, line.split(',').value(column, "none"))
                                 .arg(one.tolerance));
            }
        }
        return found + (lab.read("evaluate/verdict.csv") + lab.read("validate/verdict.csv")).split('\n');
    }

private slots:
    void initTestCase() {
        plain_ = conclusions({"s{:03}",
                              {"id", "group", "age", "site", "probe"},
                              {"control", "patient"},
                              {"A", "B"},
                              {"a", "b", "c", "d"}},
                             indicesBelow(cohort_.size()), indicesBelow(cohort_.size()));
        QVERIFY2(plain_.filter("=none").isEmpty(), qPrintable(plain_.filter("=none").value(0)));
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
        std::vector<int> numbers = rows;
        random.shuffle(rows);
        random.shuffle(numbers);
        const QStringList found = conclusions(drawSpelling(random), numbers, rows);
        QVERIFY2(found.size() == plain_.size(), qPrintable(found.front()));
        QStringList changed;
        for (qsizetype index = 0; index < found.size(); ++index) {
            bool isNumber = false;
            const double number = plain_[index].section('=', 1, 1).toDouble(&isNumber);
            const bool same = isNumber ? std::abs(found[index].section('=', 1, 1).toDouble() - number) <
                                             plain_[index].section('=', 2).toDouble()
                                       : found[index] == plain_[index];
            if (!same) {
                changed.append(found[index] + " against " + plain_[index]);
            }
        }
        QVERIFY2(changed.isEmpty(), qPrintable(changed.join('\n')));
    }
};

COHORTEX_TEST(RespellingTest)

}  // namespace cohortex::test

#include "respelling_test.moc"
