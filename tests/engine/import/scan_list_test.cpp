#include "engine/cohort/recipe_options.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/visits.h"
#include "engine/core/random.h"
#include "engine/import/assembly.h"
#include "engine/import/draft_cohort.h"
#include "engine/import/subjects/scan_list.h"
#include "engine/io/files.h"
#include "tests/engine/import/lab_folder.h"
#include "tests/support/binary_files.h"
#include "tests/support/failure.h"
#include "tests/support/test_data.h"
#include "tests/support/test_registry.h"

#include <fmt/format.h>

namespace cohortex::test {

/// Which scan is whose: the list that says so, and the rule by which it is drafted.
class ScanListTest : public QObject, LabFolder {
    Q_OBJECT

    /// The true levels of a scan, which its first connection spells out.
    struct Levels {
        int person = 0;
        int visit = 0;
        int measure = 0;
    };

    static Eigen::MatrixXd markedScan(const Levels& levels) {
        const int number = 4 * levels.person + 2 * levels.visit + levels.measure;
        Eigen::MatrixXd matrix = correlations(number);
        matrix(0, 1) = matrix(1, 0) = 0.01 * (number + 1);
        return matrix;
    }

    static Levels levelsOf(const Subject& subject) {
        const auto number = static_cast<int>(std::lround(100 * subject.connectivity()(0, 1))) - 1;
        return {number / 4, number / 2 % 2, number % 2};
    }

    static bool isReadRightly(const Cohort& cohort, int visits) {
        const auto truth = convertAll(cohort.subjects, levelsOf);
        const auto identities = convertAll(cohort.subjects, &Subject::identity);
        return cohort.size() == visits * kSubjects &&
               std::ranges::max(numbered(convertAll(truth, &Levels::measure))) == 0 &&
               numbered(convertAll(truth, &Levels::person)) == numbered(convertAll(identities, &Identity::person)) &&
               numbered(convertAll(truth, &Levels::visit)) == numbered(convertAll(identities, &Identity::visit)) &&
               numbered(convertAll(truth, [](const Levels& one) { return one.person % 2; })) ==
                   numbered(convertAll(cohort.subjects, &Subject::group));
    }

    static bool someAnswersAreRight(const Recipe& recipe, int visits) {
        try {
            const Cohort cohort = importCohort(recipe, {});
            return cohort.measures.empty() ? isReadRightly(cohort, visits)
                                           : isReadRightly(*cohort.measures.front(), visits);
        } catch (const Ambiguity& question) {
            return std::ranges::any_of(question.choices, [&](const Ambiguity::Choice& choice) {
                Recipe answered = recipe;
                recipeOption(question.option).set(answered, choice.value);
                return someAnswersAreRight(answered, visits);
            });
        } catch (const Error&) {
            return false;
        }
    }

    /// Lays the cohort out at random, and returns one of its paths.
    std::string writeRandomLayout(Random& random, int visits) const {
        const auto pick = [&](const auto& items) { return items[random.below(static_cast<int>(items.size()))]; };
        const bool tabled = random.below(2) == 0;
        const bool stacked = !tabled && random.below(5) == 0;
        const bool numberedAnew = stacked || (!tabled && random.below(2) == 0);
        const int measures = 1 + random.below(2);
        const Words groups = pick(std::vector<Words>{{"patients", "controls"}, {"PAT", "CTL"}, {"mild", "severe"}});
        const Words visitNames =
            pick(std::vector<Words>{{"ses-1", "ses-2"}, {"T1", "T2"}, {"pre", "post"}, {"visit1", "visit2"}});
        const Words measureNames = pick(std::vector<Words>{{"alpha", "beta"}, {"FC", "EEG"}, {"aal", "schaefer"}});
        const std::string id = pick(Words{"sub-{:02}", "s{}", "{:04}", "P{:03}"});
        Words parts(stacked ? 0 : 1, "{0}");
        for (const auto& [used, part] :
             {std::pair(!tabled || random.below(2) == 0, "{1}"), std::pair(visits > 1, "{2}"),
              std::pair(measures > 1, "{3}"), std::pair(random.below(2) == 0, "net")}) {
            if (used) {
                parts.insert(parts.begin() + random.below(static_cast<int>(parts.size()) + 1), part);
            }
        }
        std::string layout = parts.front();
        for (std::size_t part = 1; part < parts.size(); ++part) {
            layout.append(pick(Words{"/", "/", "_", "_", ".", " "})).append(parts[part]);
        }
        std::string table = "id,group\n";
        std::string path;
        for (int person = 0; person < kSubjects; ++person) {
            const std::string name = fmt::format(fmt::runtime(id), numberedAnew ? 1 + person / 2 : 7 + 3 * person);
            table += fmt::format("{},{}\n", name, groups[person % 2]);
            for (int scan = 0; scan < visits * measures; ++scan) {
                const Levels levels{person, scan % visits, scan / visits};
                path = fmt::format(fmt::runtime(layout), name, groups[person % 2], visitNames[levels.visit],
                                   measureNames[levels.measure]);
                if (!stacked) {
                    write(path + ".csv", gridText(markedScan(levels)));
                } else if (person < 2) {
                    NamedArray own = stack("", true, [&](int place) {
                        return markedScan({2 * place + person, levels.visit, levels.measure});
                    });
                    own.shape[0] /= 2;
                    own.values.resize(own.values.size() / 2);
                    write(path + ".npy", npyBytes(own));
                }
            }
        }
        if (tabled) {
            write("participants.csv", table);
        }
        return fmt::format("{}{}{}", path, tabled ? ", with a table" : "",
                           stacked        ? ", in stacks"
                           : numberedAnew ? ", numbered anew"
                                          : "");
    }

    Cohort openList(const Words& words = {}) const {
        Recipe recipe = options(words);
        recipe.source.path.clear();
        recipe.source.scanList = at("list.csv");
        return importCohort(recipe, {});
    }

    static std::string countsOf(const Cohort& cohort) {
        return countsText(convertAll(cohort.subjects, &Subject::identity));
    }

private slots:
    void init() { std::filesystem::remove_all(at("")); }

    void everyLayoutIsReadRightlyOrOffersTheRightAnswer() {
        Random random(1);
        QStringList wrong;
        for (int layout = 0; layout < 300; ++layout) {
            init();
            const int visits = 1 + random.below(2);
            const std::string example = writeRandomLayout(random, visits);
            if (!someAnswersAreRight(options(), visits)) {
                wrong.append(QString::fromStdString(example));
            }
        }
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join("; ")));
    }

    void aWrittenListGivesTheSameCohort() {
        writeTable();
        writeOwn("scans/{}_ses-1.csv");
        writeOthers("scans/{}_ses-2.csv");
        writeScanList(options(), at("list.csv"), false, {});
        QVERIFY(
            readFile(at("list.csv")).starts_with("file,person,visit,group,id,age,site\nscans/s01_ses-1.csv,s01,1,"));
        QCOMPARE(countsOf(openList()), "8 people, 8 with both visits");
        VERIFY_IS_LAB_COHORT(openList({"--visit", "1"}));
        VERIFY_IS_LAB_COHORT(importCohort(openList({"--visit", "ses-1"}).recipe, {}));
        QCOMPARE(open().size(), 2 * kSubjects);
        VERIFY_REFUSED(openList({"--visit", "3"}), "none of the visits: 1, 2");
        VERIFY_REFUSED(writeScanList(options(), at("participants.csv"), true, {}), "no scan list");
    }

    void aListNamesPlacesInStacksAndJoinsATable() {
        writeNpz(at("all.npz"),
                 {stack("fc", true), stack("other", true, [](int subject) { return correlations(20 + subject); })});
        std::string list = "file,variable,index,person,measure,family\n";
        for (int subject = kSubjects - 1; subject >= 0; --subject) {
            list += fmt::format("all.npz,fc,{0},{1},rest,F{2}\nall.npz,other,{0},{1},task,F{2}\n", subject + 1,
                                id(subject), subject / 2);
        }
        write("list.csv", list);
        writeTable();
        const Words words = {"--table", "./participants.csv", "--measure", "rest"};
        QCOMPARE(measureNames(openList({"--table", "./participants.csv"})), Words({"rest", "task"}));
        VERIFY_IS_LAB_COHORT(openList(words));
        QCOMPARE(unitCount(openList(words)), kSubjects / 2);
        QCOMPARE(openList(words).subjects[3].identity.family.name, "F1");
        for (const auto& [from, to, cause] :
             {std::tuple("fc,8,", "fc,9,", "has no scan 9: it holds 8"), std::tuple("fc,8,", "fc,7,", "also on line 2"),
              std::tuple("fc,8,", "fc,0,", "line 2: the index"),
              std::tuple("fc,8,s08", "fc,8,", "line 2: the row names no person")}) {
            write("list.csv", replacedText(list, from, to));
            VERIFY_REFUSED(openList(words), cause);
        }
    }

    void aPatternSaysWhoIsWho() {
        for (int scan = 0; scan < 2 * kSubjects; ++scan) {
            write(fmt::format("{}0{}T{}/FC.csv", scan < kSubjects ? "CON" : "PAT", 1 + scan % kSubjects / 2,
                              1 + scan % 2),
                  gridText(correlations(scan)));
        }
        QCOMPARE(answersTo(questionOf([&] { open(); })).front(), "{group+person}{person}T{visit}/FC.csv");
        const Cohort cohort = open({"--pattern", "{group}{number}T{visit}/FC.csv"});
        QCOMPARE(countsOf(cohort), "8 people, 8 with both visits");
        QCOMPARE(cohort.groups, Words({"CON", "PAT"}));
        QCOMPARE(cohort.subjects.back().person().name, "PAT04");
        VERIFY_REFUSED(open({"--pattern", "{person}.csv"}), "The first is CON01T1/FC.csv");
        VERIFY_REFUSED(open({"--pattern", "{person/FC.csv"}), "named fields");
    }

    void aWordThatOnlySomePeopleHaveIsAskedAbout() {
        writeTable();
        for (int subject = 0; subject < kSubjects; ++subject) {
            write(id(subject) + (subject % 2 == 0 ? "_cc200.csv" : "_schaefer200.csv"),
                  gridText(correlations(subject)));
        }
        VERIFY_REFUSED(open(), "cc200, schaefer200 are atlases");
    }

    void aSiteInTheNamesIsExplainedByItsColumn() {
        std::string table = "SUB_ID,group,SITE_ID\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            const char* site = subject < 4 ? "NYU" : "UCLA_1";
            table += fmt::format("{},{},{}\n", 100 + subject, group(subject), site);
            write(fmt::format("{}_00{}_rois.csv", site, 100 + subject), gridText(correlations(subject)));
        }
        write("participants.csv", table);
        VERIFY_IS_LAB_COHORT(open());
    }

    void sitesInIdsAreKept() {
        const auto writeWith = [&](const char* id, int (*siteOf)(int)) {
            init();
            std::string table = "id,group\n";
            for (int subject = 0; subject < 2 * kSubjects; ++subject) {
                const std::string name =
                    fmt::format(fmt::runtime(id), Words{"NYU", "Yale", "KKI"}[siteOf(subject)], 100 + subject);
                table += fmt::format("{},{}\n", name, group(subject));
                write(fmt::format("{0}/{0}_fc.csv", name), gridText(correlations(subject)));
            }
            write("participants.csv", table);
        };
        for (const char* id : {"{0}_{1}", "sub-{0}{1}", "{1}-{0}"}) {
            writeWith(id, [](int subject) { return subject < 6 ? 0 : 1; });
            QCOMPARE(open().subjects.back().site(), "Yale");
            QCOMPARE(importCohort(open().recipe, {}).subjects.back().site(), "Yale");
            QCOMPARE(open({"--site", "none"}).subjects.back().site(), "");
        }
        writeWith("{0}_{1}", [](int subject) { return subject % 2; });
        QCOMPARE(open().subjects.back().site(), "");
        writeWith("{0}_{1}", [](int subject) { return subject % 4 == 3 ? 2 : subject % 2; });
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"prefix", "none"}));
    }

    void lettersJoinedToIdsAreAskedAboutAndFewPeopleAreNoSites() {
        write("participants.csv", replacedText(tableText(), ",site", ",note"));
        for (const char* name : {"{}a.csv", "{}b.csv", "{}c.csv", "{}d.csv"}) {
            writeOwn(name);
        }
        const Cohort cohort = open({"--pattern", answersTo(questionOf([&] { open(); })).at(1)});
        QCOMPARE(countsOf(cohort), "8 people, 8 with all 4 visits");
        QCOMPARE(cohort.siteColumn, "");
    }

    void visitsComeInTheirTrueOrder() {
        for (const Words& visits : std::vector<Words>{{"pre", "post"},
                                                      {"T2", "T10"},
                                                      {"screening", "baseline", "week2", "month3", "followup"},
                                                      {"BL", "6m", "1y", "18m"},
                                                      {"test", "retest"},
                                                      {"preop", "mid", "postop", "final"},
                                                      {"before", "after"},
                                                      {"20191130", "20200102"}}) {
            init();
            for (int scan = 0; scan < 2 * std::ssize(visits); ++scan) {
                write(fmt::format("{}/{}.csv", id(scan % 2), visits[scan / 2]), gridText(correlations(scan)));
            }
            const Cohort cohort = open({"--pattern", "{person}/{visit}.csv", "--ungrouped"});
            QCOMPARE(convertAll(visitOrder(convertAll(cohort.subjects, &Subject::identity)), &VisitId::name), visits);
        }
    }

    void daysOfPeoplesOwnAreNumbered() {
        writeTable();
        for (int scan = 0; scan < 2 * kSubjects; ++scan) {
            write(fmt::format("{}/{}-03-1{}/fc.csv", id(scan / 2), 2021 - scan % 2, scan / 2),
                  gridText(correlations(scan)));
        }
        const Cohort cohort = open({"--pattern", answersTo(questionOf([&] { open(); })).front()});
        QCOMPARE(countsOf(cohort), "8 people, 8 with both visits");
        QVERIFY(cohort.subjects[0].connectivity().isApprox(correlations(1).cast<float>()));
    }

    void groupsMayNumberTheirPeopleAnewInATableToo() {
        std::string table = "id,group,age\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            table += fmt::format("{},{},{}\n", 1 + subject / 2, group(subject), 30 + subject);
            write(fmt::format("{}/{}.csv", group(subject), 1 + subject / 2), gridText(correlations(subject)));
        }
        write("participants.csv", table);
        const Cohort cohort = open({"--pattern", answersTo(questionOf([&] { open(); })).front()});
        QCOMPARE(countsOf(cohort), "8 people");
        QCOMPARE(cohort.subjects.back().observation.number(kAge), 37);
    }

    void aRowOfAVisitWithoutAScanIsKept() {
        write("participants.csv", "id,visit,group,score\ns01,0,A,20\ns01,8,A,11\ns02,0,B,25\ns02,8,B,9\ns03,8,B,1\n");
        write("s01_ses-0.csv", gridText(correlations(0)));
        write("s02_ses-0.csv", gridText(correlations(1)));
        Recipe recipe = options();
        const ScanList list = listScans(discoverCohort(recipe, {}), recipe, {});
        QCOMPARE(convertAll(list.unscannedVisits,
                            [](const Subject& row) {
                                return fmt::format("{} {} {}", row.person().name, row.identity.visit.name,
                                                   row.attributes[3]);
                            }),
                 Words({"s01 8 11", "s02 8 9"}));
    }

    void aStackForEachPersonHoldsBands() {
        writeTable();
        writeEach("{}.npy", [](int subject) {
            return npyBytes(stack("", false, [&](int band) { return correlations(band == 1 ? subject : 20 + band); }));
        });
        QVERIFY(contains(answersTo(questionOf([&] { open(); })), "{person}.npy/{measure}"));
        VERIFY_IS_LAB_COHORT(open({"--measure", "2"}));
    }

    void twoColumnsThatMatchDifferentlyAreATie() {
        std::string table = "id,scan_id,group\n";
        for (int subject = 0; subject < kSubjects; ++subject) {
            table += fmt::format("{},{},{}\n", id(subject), id((subject + 1) % kSubjects), group(subject));
        }
        write("participants.csv", table);
        writeOwn("{}.csv");
        QCOMPARE(answersTo(questionOf([&] { open(); })), Words({"id", "scan_id"}));
    }

    void placesInStacksAreNoPeople() {
        write("experts.npy", npyBytes(stack("", true)));
        write("novices.npy", npyBytes(stack("", true, [](int subject) { return correlations(20 + subject); })));
        VERIFY_REFUSED(open(), "different people");
        VERIFY_REFUSED(open({"--label", "folder"}), "different people");
        QCOMPARE(countsOf(open({"--pattern", "{group+person}.npy/{person}"})), "16 people");
    }

    void aDesignMatrixGivesCovariatesAndPeople() {
        write("fc.npy", npyBytes(stack("", true)));
        write("design.txt", "1 0 30\n0 1 41\n1 0 32\n0 1 43\n1 0 34\n0 1 45\n1 0 36\n0 1 47\n");
        QCOMPARE(open().recipe.target.covariates, Words({"3"}));
        write("design.txt",
              "1 0 0 0 1\n0 1 0 0 1\n0 0 1 0 1\n0 0 0 1 1\n1 0 0 0 -1\n0 1 0 0 -1\n0 0 1 0 -1\n0 0 0 1 -1\n");
        QCOMPARE(countsOf(open()), "4 people, 4 with both visits");
        QCOMPARE(open().groups, Words({"-1", "1"}));
        QVERIFY(open().recipe.target.covariates.empty());
    }

    void theConnectomesCheckTheList() {
        constexpr int kScans = 24;
        for (int scan = 0; scan < kScans; ++scan) {
            write(fmt::format("{}.csv", scan), gridText(series(scan / 2, 40, 20) + 0.6 * series(50 + scan, 40, 20)));
        }
        const auto accountWith = [&](int (*personOf)(int)) {
            std::string list = "file,person\n";
            for (int scan = 0; scan < kScans; ++scan) {
                list += fmt::format("{}.csv,p{}\n", scan, personOf(scan));
            }
            write("list.csv", list);
            return accountOf(openList({"--ungrouped", "--orientation", "regions-in-columns"}));
        };
        QVERIFY(!accountWith([](int scan) { return scan / 2; }).contains("who is who"));
        QVERIFY(accountWith([](int scan) { return scan % 12; }).contains("hardly more alike"));
        QVERIFY(accountWith([](int scan) { return scan; }).contains("pair off"));
    }

    void repeatsThatTheIdsHideAreAskedAbout() {
        const auto writeScans = [&](const char* pattern, int (*ownerOf)(int)) {
            std::filesystem::remove_all(at(""));
            std::string table = "id,group,cap size,nummer\n";
            for (int scan = 0; scan < 24; ++scan) {
                const std::string name = fmt::format(fmt::runtime(pattern), 101 + scan % 12, 1 + scan / 12, scan);
                write(name + ".csv", gridText(series(ownerOf(scan), 40, 20) + 0.6 * series(50 + scan, 40, 20)));
                table += fmt::format("{},{},{},{}\n", name, group(scan), scan % 6, 7 * (scan % 12));
            }
            write("participants.csv", table);
        };
        const auto openWith = [&](Words words) {
            append(words, {"--orientation", "regions-in-columns"});
            return open(words);
        };
        writeScans("{}_{}", [](int scan) { return scan % 12; });
        QCOMPARE(answersTo(questionOf([&] { openWith({}); })), Words({"stem", "none"}));
        QCOMPARE(countsOf(openWith({"--person", "stem"})), "12 people, 12 with both visits");
        QCOMPARE(openWith({"--person", "stem"}).subjects[1].identity.visit.name, "2");
        QCOMPARE(countsOf(openWith({"--person", "none"})), "24 people");
        QCOMPARE(unitCount(openWith({"--family", "nummer"})), 12);

        writeScans("scan{2}", [](int scan) { return scan % 12; });
        QCOMPARE(answersTo(questionOf([&] { openWith({}); })), Words({"nummer", "none"}));
        QCOMPARE(countsOf(openWith({"--person", "nummer"})), "12 people");
        VERIFY_REFUSED(openWith({"--person", "stem"}), "No IDs share a stem");

        writeScans("{}_{}", [](int scan) { return scan; });
        QCOMPARE(countsOf(openWith({})), "24 people");
    }

    void realLayoutsOpenFromTheirTopFolders() {
        SKIP_WITHOUT_REAL_DATA();
        const auto real = [&](const char* name, const Words& words) {
            Recipe recipe = options(words);
            recipe.source.path = realData(name);
            return importCohort(recipe, {});
        };
        const Cohort tumours =
            real("tumour_visits", {"--pattern", "{group+person}{person}T{visit}/FC.mat", "--variable", "FC_cc_DK68"});
        QCOMPARE(countsOf(tumours), "36 people, 27 with both visits");
        const Cohort retest = real("kki_retest", {"--visit", "all", "--ungrouped"});
        QCOMPARE(countsOf(retest), "21 people, 21 with both visits");
        QVERIFY(!(accountOf(tumours) + accountOf(retest)).contains("who is who"));
        const Cohort epilepsy =
            real("eeg_fmri_epilepsy", {"--variable", "subj.sess.fMRI", "--triangle", "upper", "--site", "prefix"});
        QCOMPARE(epilepsy.groupSizes(), std::vector({35, 16, 18}));
        QCOMPARE(epilepsy.regionCount(), 68);
    }
};

COHORTEX_TEST(ScanListTest)

}  // namespace cohortex::test

#include "scan_list_test.moc"
