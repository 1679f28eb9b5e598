#include "engine/analysis/study/splits.h"
#include "tests/engine/analysis/made_up_roster.h"
#include "tests/support/failure.h"
#include "tests/support/test_registry.h"

#include <cmath>
#include <set>

namespace cohortex {

class SplitsTest : public QObject {
    Q_OBJECT

    /// Subjects by group and site.
    static std::map<std::pair<int, int>, int> strataOf(const Roster& roster, const std::vector<int>& subjects) {
        std::map<std::pair<int, int>, int> counts;
        for (const int subject : subjects) {
            ++counts[{roster.target.groups[subject], roster.sites[subject]}];
        }
        return counts;
    }

    static Roster withFamilies() {
        Roster roster = test::madeUpRoster({40, 30, 20}, 3);
        Random random(4);
        std::ranges::generate(roster.units, [&] { return random.below(70); });
        return roster;
    }

private slots:
    void holdoutsHaveExactSizesAndEvenStrata() {
        const Roster roster = test::madeUpRoster({403, 468}, 20);
        for (const Split& split : makeSplits(roster, {.testFraction = 0.1734})) {
            QCOMPARE(split.train.size(), 720);
            QCOMPARE(split.test.size(), 151);
            auto tested = strataOf(roster, split.test);
            for (const auto& [stratum, trained] : strataOf(roster, split.train)) {
                QVERIFY(std::abs(tested[stratum] - 0.1734 * (trained + tested[stratum])) < 1.01);
            }
        }
    }

    void moreRepeatsKeepTheEarlierSplitsAndSeedsDiffer() {
        const Roster roster = test::madeUpRoster({20, 30});
        const auto few = makeSplits(roster, {.repeats = 2});
        QCOMPARE(makeSplits(roster, {.repeats = 7})[1].test, few[1].test);
        QVERIFY(few[0].test != few[1].test);
        QVERIFY(makeSplits(roster, {.seed = 2})[0].test != few[0].test);
    }

    void noSchemePartsAUnit() {
        const Roster roster = withFamilies();
        for (const SplitScheme scheme : {SplitScheme::Holdout, SplitScheme::KFold, SplitScheme::Site}) {
            for (const Split& split : makeSplits(roster, {.split = scheme})) {
                std::set<int> trained;
                for (const int subject : split.train) {
                    trained.insert(roster.units[subject]);
                }
                QVERIFY(!split.test.empty());
                for (const int subject : split.test) {
                    QVERIFY(!trained.contains(roster.units[subject]));
                }
            }
        }
    }

    void foldsAndSitesTestEveryoneOnce() {
        const Roster roster = withFamilies();
        for (const SplitScheme scheme : {SplitScheme::KFold, SplitScheme::Site}) {
            std::vector<int> tests(roster.size());
            for (const Split& split : makeSplits(roster, {.split = scheme, .repeats = 1})) {
                for (const int subject : split.test) {
                    ++tests[subject];
                }
            }
            QCOMPARE(tests, std::vector<int>(roster.size(), 1));
        }
    }

    void foldsAreStratified() {
        const Roster roster = test::madeUpRoster({20, 40}, 2);
        for (const Split& split : makeSplits(roster, {.split = SplitScheme::KFold})) {
            const auto expected = decltype(strataOf(roster, {})){{{0, 0}, 2}, {{0, 1}, 2}, {{1, 0}, 4}, {{1, 1}, 4}};
            QCOMPARE(strataOf(roster, split.test), expected);
        }
    }

    void smallCohortsAreRefusedWithTheirCounts() {
        VERIFY_REFUSED(makeSplits(test::madeUpRoster({30}), {}), "two or more groups");
        VERIFY_REFUSED(makeSplits(test::madeUpRoster({30, 2}), {}), "18 in 'group 0', 1 in 'group 1'");
        VERIFY_REFUSED(makeSplits(test::madeUpRoster({30, 4}), {.split = SplitScheme::KFold}), "4 in 'group 1'");
        VERIFY_REFUSED(makeSplits(test::madeUpRoster({9, 9}), {.split = SplitScheme::Site}), "two sites");
        Roster confounded = test::madeUpRoster({9, 9}, 2);
        confounded.sites = confounded.target.groups;
        VERIFY_REFUSED(makeSplits(confounded, {.split = SplitScheme::Site}), "0 in 'group 0'");
    }

    void shufflingKeepsEachSitesGroupsAndEachPersonsOneGroup() {
        Roster roster = test::madeUpRoster({20, 30}, 2);
        std::vector<int> all;
        for (int subject = 0; subject < roster.size(); ++subject) {
            roster.units[subject] = subject < 40 ? subject / 2 : subject;
            roster.sites[subject] = subject < 14 || subject >= 46 ? 0 : 1;
            all.push_back(subject);
        }
        const Roster shuffled = shuffleWithinSite(roster, Random(1));
        QVERIFY(shuffled.target.groups != roster.target.groups);
        QCOMPARE(strataOf(shuffled, all), strataOf(roster, all));
        for (int subject = 0; subject < 40; subject += 2) {
            QCOMPARE(shuffled.target.groups[subject], shuffled.target.groups[subject + 1]);
        }
    }
};

COHORTEX_TEST(SplitsTest)

}  // namespace cohortex

#include "splits_test.moc"
