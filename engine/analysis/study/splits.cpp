#include "engine/analysis/study/splits.h"

#include "engine/core/lists.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr int kFewestTrainingPeople = 2;  // Of each group.
constexpr int kFewestTestPeople = 3;      // Fewer give no pairs of both kinds.
constexpr int kHoldoutDraws = 20;

std::vector<UnitMembers> unitsAmong(const Roster& roster, const std::vector<int>& subjects) {
    std::vector<UnitMembers> units(roster.ids.size());
    for (const int subject : subjects) {
        units[roster.units[subject]].push_back(subject);
    }
    std::erase(units, UnitMembers());
    return units;
}

std::vector<int> peoplePerGroup(const Roster& roster, const std::vector<int>& subjects) {
    std::set<std::pair<int, int>> seen;
    std::vector<int> counts(roster.target.stratumCount());
    for (const int subject : subjects) {
        counts[roster.target.stratum(subject)] +=
            seen.emplace(roster.target.stratum(subject), roster.units[subject]).second ? 1 : 0;
    }
    return counts;
}

std::string peopleText(const Roster& roster, const std::vector<int>& subjects) {
    const auto counts = peoplePerGroup(roster, subjects);
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (int group = 0; group < roster.target.stratumCount(); ++group) {
        parts.push_back(fmt::format("{} in '{}'", counts[group], roster.target.stratumName(group)));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

int fewestPeople(const Roster& roster, const std::vector<int>& subjects) {
    return std::ranges::min(peoplePerGroup(roster, subjects));
}

/// The units of each group, then those that mix groups; each list in random order, but with every site in one run.
/// Taking units at even intervals from such lists stratifies by group and site, however small the sites are.
std::vector<std::vector<UnitMembers>> strata(const Roster& roster, const std::vector<int>& subjects, Random& random) {
    auto units = unitsAmong(roster, subjects);
    random.shuffle(units);
    std::vector<std::uint64_t> siteOrder(roster.siteNames.size());
    std::ranges::generate(siteOrder, [&] { return random.next(); });
    std::ranges::stable_sort(units, {}, [&](const UnitMembers& unit) { return siteOrder[roster.sites[unit.front()]]; });

    std::vector<std::vector<UnitMembers>> lists(roster.target.stratumCount() + 1);
    for (UnitMembers& unit : units) {
        const int group = roster.target.stratum(unit.front());
        const bool mixed =
            std::ranges::any_of(unit, [&](int subject) { return roster.target.stratum(subject) != group; });
        lists[mixed ? roster.target.stratumCount() : group].push_back(std::move(unit));
    }
    return lists;
}

std::vector<int> drawTestSubjects(const Roster& roster, double fraction, Random& random) {
    std::vector<int> test;
    double subjectsSoFar = 0;
    for (const auto& units : strata(roster, indicesBelow(roster.size()), random)) {
        double size = 0;
        for (const UnitMembers& unit : units) {
            size += static_cast<double>(unit.size());
        }
        // Rounding the running total, not each group's share, makes the test set's size exact.
        subjectsSoFar += size;
        const double quota = std::round(fraction * subjectsSoFar) - static_cast<double>(test.size());
        double owed = random.uniform();
        for (const UnitMembers& unit : units) {
            const auto scans = static_cast<double>(unit.size());
            owed += scans * quota / size;
            if (owed >= (scans + 1) / 2) {
                test.insert(test.end(), unit.begin(), unit.end());
                owed -= scans;
            }
        }
    }
    return test;
}

Split holdoutSplit(const Roster& roster, double fraction, int repeat, Random random) {
    Split split;
    // Large families can leave a small group out of one draw, and not of the next.
    for (int draw = 0; draw < kHoldoutDraws; ++draw) {
        split = splitOff(fmt::format("Repeat {}", repeat + 1), indicesBelow(roster.size()),
                         drawTestSubjects(roster, fraction, random));
        if (fewestPeople(roster, split.train) >= kFewestTrainingPeople && fewestPeople(roster, split.test) > 0 &&
            unitsAmong(roster, split.test).size() >= kFewestTestPeople) {
            return split;
        }
    }
    throw Error("There are too few people for a test fraction of {}: it leaves {} for training, and {} for testing. "
                "Training needs {} of each group; testing needs 1 of each and {} in all. Change the fraction, or "
                "leave out the smallest group.",
                fraction, peopleText(roster, split.train), peopleText(roster, split.test), kFewestTrainingPeople,
                kFewestTestPeople);
}

std::vector<Split> foldSplits(const Roster& roster, const StudyPlan& plan) {
    const auto subjects = indicesBelow(roster.size());
    if (fewestPeople(roster, subjects) < plan.folds) {
        throw Error("There are too few people for {} folds: {}. Each group needs one person for each fold.", plan.folds,
                    peopleText(roster, subjects));
    }
    std::vector<Split> splits;
    for (int round = 0; round < plan.repeats; ++round) {
        for (Split& split : makeFolds(roster, subjects, plan.folds, Random(plan.seed).derive("folds", round))) {
            if (plan.repeats > 1) {
                split.name += fmt::format(" of round {}", round + 1);
            }
            splits.push_back(std::move(split));
        }
    }
    return splits;
}

std::vector<Split> siteSplits(const Roster& roster) {
    if (roster.siteCount() < 2) {
        throw Error("Leaving out one site needs at least two sites, and this cohort has one. Name the column that "
                    "holds the site (--site), or split another way.");
    }
    std::vector<Split> splits(roster.siteNames.size());
    for (const UnitMembers& unit : unitsAmong(roster, indicesBelow(roster.size()))) {
        for (int site = 0; site < roster.siteCount(); ++site) {
            // Someone scanned at two sites is left out of training for both.
            const auto isHere = [&](int subject) { return roster.sites[subject] == site; };
            if (std::ranges::any_of(unit, isHere)) {
                std::ranges::copy_if(unit, std::back_inserter(splits[site].test), isHere);
            } else {
                std::ranges::copy(unit, std::back_inserter(splits[site].train));
            }
        }
    }
    for (int site = 0; site < roster.siteCount(); ++site) {
        splits[site].name = roster.siteTitle(site);
        std::ranges::sort(splits[site].train);
        std::ranges::sort(splits[site].test);
    }
    return splits;
}

}  // namespace

std::vector<Split> makeSplits(const Roster& roster, const StudyPlan& plan) {
    if (roster.target.stratumCount() < 2) {
        throw Error(
            "A study compares two or more groups, and this cohort has {}. Choose the column that tells them apart: "
            "under Compare by on the Cohort page, or with --label.",
            roster.target.stratumCount());
    }
    std::vector<Split> splits;
    if (plan.split == SplitScheme::Holdout) {
        for (int repeat = 0; repeat < plan.repeats; ++repeat) {
            const Random random = Random(plan.seed).derive("holdout", repeat);
            splits.push_back(holdoutSplit(roster, plan.testFraction, repeat, random));
        }
        return splits;
    }
    splits = plan.split == SplitScheme::KFold ? foldSplits(roster, plan) : siteSplits(roster);
    for (const Split& split : splits) {
        if (fewestPeople(roster, split.train) < kFewestTrainingPeople) {
            throw Error("Leaving out {} leaves too few people for training: {}. Each group needs {}.", split.name,
                        peopleText(roster, split.train), kFewestTrainingPeople);
        }
    }
    return splits;
}

std::vector<Split> makeFolds(const Roster& roster, const std::vector<int>& subjects, int folds, Random random) {
    folds = std::min(folds, fewestPeople(roster, subjects));
    if (folds < 2) {
        return {};
    }
    return dealIntoFolds(strata(roster, subjects, random), folds);
}

Roster shuffleWithinSite(Roster roster, Random random) {
    std::map<std::pair<int, std::size_t>, std::vector<UnitMembers>> blocks;
    for (UnitMembers& unit : unitsAmong(roster, indicesBelow(roster.size()))) {
        blocks[{roster.sites[unit.front()], unit.size()}].push_back(std::move(unit));
    }
    std::vector<int> donorOf(roster.ids.size());
    for (const auto& [block, units] : blocks) {
        auto donors = units;
        random.shuffle(donors);
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            random.shuffle(donors[unit]);
            for (std::size_t member = 0; member < block.second; ++member) {
                donorOf[units[unit][member]] = donors[unit][member];
            }
        }
    }
    roster.target = roster.target.takenFrom(donorOf);
    return roster;
}

}  // namespace cohortex
