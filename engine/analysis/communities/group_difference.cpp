#include "engine/analysis/communities/group_difference.h"

#include "engine/analysis/splits.h"

#include <limits>
#include <map>

namespace cohortex {
namespace {

/// The tested subjects alone, with just what a shuffle needs.
Roster testedRoster(const Roster& roster, const std::vector<int>& tested) {
    Roster part{.target = roster.target.takenFrom(tested), .siteNames = roster.siteNames};
    part.ids.resize(tested.size());
    std::map<int, int> unitNumbers;
    for (const int subject : tested) {

        part.sites.push_back(roster.sites[subject]);
        part.units.push_back(unitNumbers.try_emplace(roster.units[subject], unitNumbers.size()).first->second);
    }
    return part;
}

/// NaN for a class that has nobody.
std::vector<double> classMeans(const std::vector<double>& values, const std::vector<int>& classes, int classCount) {
    std::vector<double> means(classCount);
    std::vector<double> sizes(classCount);
    for (int index = 0; index < values.size(); ++index) {
        means[classes[index]] += values[index];
        ++sizes[classes[index]];
    }
    for (int index = 0; index < classCount; ++index) {
        means[index] /= sizes[index];
    }
    return means;
}

/// The sum of squares between the groups, of values whose mean is 0.
double betweenGroups(const std::vector<double>& values, const Roster& roster) {
    const std::vector<double> means = classMeans(values, roster.target.groups, roster.target.groupCount());
    double sum = 0;
    for (const int group : roster.target.groups) {
        sum += means[group] * means[group];
    }
    return sum;
}

}  // namespace

std::vector<GroupDifference> testGroupDifferences(const Roster& roster, const std::vector<int>& tested,
                                                  const Matrix& values, const Random& random, const Job& job) {
    const Roster people = testedRoster(roster, tested);
    const int measures = static_cast<int>(values.cols());
    std::vector<GroupDifference> differences(measures);
    std::vector<std::vector<double>> withinSite(measures, std::vector<double>(tested.size()));
    std::vector<double> observed(measures);
    for (int measure = 0; measure < measures; ++measure) {
        std::vector<double>& column = withinSite[measure];
        for (int index = 0; index < tested.size(); ++index) {
            column[index] = values(tested[index], measure);
        }
        differences[measure].groupMeans = classMeans(column, people.target.groups, people.target.groupCount());
        const std::vector<double> siteMeans = classMeans(column, people.sites, people.siteCount());
        for (int index = 0; index < tested.size(); ++index) {
            column[index] -= siteMeans[people.sites[index]];
        }
        // A shuffle that ties with the truth must count, whatever the order in which its sum was rounded.
        observed[measure] = betweenGroups(column, people) * (1 - 1e-9);
    }

    std::vector<int> asLarge(measures, 1);
    bool anyChanged = false;
    for (int permutation = 0; permutation < kGroupTestPermutations; ++permutation) {
        job.throwIfCancelled();
        const Roster shuffled = shuffleWithinSite(people, random.derive("group test", permutation));
        anyChanged = anyChanged || shuffled.target.groups != people.target.groups;
        for (int measure = 0; measure < measures; ++measure) {
            asLarge[measure] += betweenGroups(withinSite[measure], shuffled) >= observed[measure] ? 1 : 0;
        }
    }
    for (int measure = 0; measure < measures; ++measure) {
        differences[measure].pValue =
            anyChanged ? asLarge[measure] / (kGroupTestPermutations + 1.0) : std::numeric_limits<double>::quiet_NaN();
    }
    return differences;
}

}  // namespace cohortex
