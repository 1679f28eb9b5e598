#include "engine/cohort/confounding.h"

#include "engine/core/distributions.h"
#include "engine/core/median.h"
#include "engine/core/roc.h"
#include "engine/core/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <optional>
#include <set>

namespace cohortex {
namespace {

constexpr double kConfoundPValue = 0.05;
constexpr double kConfoundAuc = 0.55;

using People = std::vector<const Subject*>;

struct Association {
    double pValue = 1;
    double auc = 0.5;
    std::string evidence;
};

People onePerPerson(const Cohort& cohort) {
    People people;
    std::set<std::pair<std::string, int>> seen;
    for (const Subject& subject : cohort.subjects) {
        if (seen.emplace(subject.person.empty() ? subject.id : subject.person, subject.group).second) {
            people.push_back(&subject);
        }
    }
    return people;
}

/// `counts` is levels x groups. Each person is scored by the share of `group` at their level.
double aucOfLevels(const Eigen::MatrixXd& counts, int group) {
    std::vector<float> members;
    std::vector<float> others;
    for (const auto level : counts.rowwise()) {
        const auto share = static_cast<float>(level[group] / level.sum());
        members.insert(members.end(), static_cast<std::size_t>(level[group]), share);
        others.insert(others.end(), static_cast<std::size_t>(level.sum() - level[group]), share);
    }
    return areaUnderRoc(members, others);
}

Association associateLevels(const Cohort& cohort, const People& people, const std::string& variable,
                            const std::function<std::string(const Subject&)>& levelOf) {
    std::map<std::string, std::vector<int>> groupsByLevel;
    for (const Subject* person : people) {
        groupsByLevel[levelOf(*person)].push_back(person->group);
    }
    groupsByLevel.erase("");
    if (groupsByLevel.size() < 2) {
        return {};
    }
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(std::ssize(groupsByLevel), cohort.groupCount());
    for (int level = 0; const auto& [name, groups] : groupsByLevel) {
        for (const int group : groups) {
            ++counts(level, group);
        }
        ++level;
    }
    const double total = counts.sum();
    const Eigen::ArrayXXd expected = counts.rowwise().sum() * counts.colwise().sum() / total;
    const Eigen::ArrayXXd residuals = (expected > 0).select((counts.array() - expected) / expected.sqrt(), 0);
    const auto freedom = static_cast<int>((counts.rows() - 1) * ((counts.colwise().sum().array() > 0).count() - 1));
    if (freedom == 0) {
        return {};
    }
    int level = 0;
    int group = 0;
    residuals.maxCoeff(&level, &group);
    const double here = counts.row(level).sum();
    return {chiSquaredTail(residuals.square().sum(), freedom), aucOfLevels(counts, group),
            fmt::format("group {} makes up {:.0f}% of the people with {} {}, and {:.0f}% of the others",
                        cohort.groups[group], 100 * counts(level, group) / here, variable,
                        std::next(groupsByLevel.begin(), level)->first,
                        100 * (counts.col(group).sum() - counts(level, group)) / (total - here))};
}

/// The Kruskal-Wallis test, as the share of the ranks' variance that lies between the groups.
double kruskalWallis(const std::vector<std::vector<float>>& groups) {
    std::vector<float> pooled;
    for (const auto& values : groups) {
        pooled.insert(pooled.end(), values.begin(), values.end());
    }
    std::ranges::sort(pooled);
    double between = 0;
    double total = 0;
    int filled = 0;
    for (const auto& values : groups) {
        double sum = 0;
        for (const float value : values) {
            const auto ties = std::ranges::equal_range(pooled, value);
            const double centredRank =
                static_cast<double>((ties.begin() - pooled.begin()) - (pooled.end() - ties.end())) / 2;
            sum += centredRank;
            total += centredRank * centredRank;
        }
        between += values.empty() ? 0 : sum * sum / static_cast<double>(values.size());
        filled += values.empty() ? 0 : 1;
    }
    return filled > 1 && total > 0
               ? chiSquaredTail(static_cast<double>(pooled.size() - 1) * between / total, filled - 1)
               : 1;
}

Association associateValues(const Cohort& cohort, const People& people, std::optional<double> Covariates::* member) {
    std::vector<std::vector<float>> groups(cohort.groupCount());
    for (const Subject* person : people) {
        if (const auto value = person->observation.covariates.*member) {
            groups[person->group].push_back(static_cast<float>(*value));
        }
    }
    Association association{kruskalWallis(groups)};
    for (int group = 0; group < cohort.groupCount(); ++group) {
        const std::vector<float>& members = groups[group];
        std::vector<float> others;
        for (const auto& values : groups) {
            if (&values != &members) {
                others.insert(others.end(), values.begin(), values.end());
            }
        }
        const double auc = 0.5 + std::abs(areaUnderRoc(members, others) - 0.5);
        if (auc > association.auc) {
            association.auc = auc;
            association.evidence = fmt::format("its median is {:.3g} in group {}, and {:.3g} in the others",
                                               median({members.begin(), members.end()}), cohort.groups[group],
                                               median({others.begin(), others.end()}));
        }
    }
    return association;
}

bool namesAScanner(const std::string& column) {
    constexpr std::array words{"scanner", "manufacturer", "vendor", "fieldstrength", "field_strength", "coil"};
    const std::string name = lowered(column);
    return name.starts_with("site") || name.ends_with("_site") ||
           std::ranges::any_of(words, [&](const char* word) { return name.find(word) != std::string::npos; });
}

}  // namespace

std::vector<Confound> findConfounds(const Cohort& cohort) {
    const People people = onePerPerson(cohort);
    std::vector<Confound> confounds;
    const auto consider = [&](const std::string& variable, const Association& found) {
        if (found.pValue < kConfoundPValue && found.auc >= kConfoundAuc) {
            const std::string chance = found.pValue < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", found.pValue);
            confounds.push_back({variable, found.pValue, found.auc,
                                 fmt::format("Group is confounded with {0}: {1} ({2}). With no brain data, {0} alone "
                                             "tells the groups apart with an AUC of {3:.2f}.",
                                             variable, found.evidence, chance, found.auc)});
        }
    };
    const auto considerLevels = [&](const std::string& variable, const auto& levelOf) {
        consider(variable, associateLevels(cohort, people, variable, levelOf));
    };

    considerLevels(namesAScanner(cohort.siteColumn) && !lowered(cohort.siteColumn).starts_with("site")
                       ? cohort.siteColumn
                       : "site",
                   [](const Subject& subject) { return subject.site(); });
    considerLevels("sex", [](const Subject& subject) { return subject.observation.covariates.sex; });
    for (std::size_t column = 0; column < cohort.columns.size(); ++column) {
        const std::string& name = cohort.columns[column];
        if (namesAScanner(name) && name != cohort.siteColumn && name != cohort.labelColumn) {
            considerLevels(name, [&](const Subject& subject) { return subject.attributes[column]; });
        }
    }
    consider("age", associateValues(cohort, people, &Covariates::age));
    consider("motion", associateValues(cohort, people, &Covariates::motion));
    std::ranges::stable_sort(confounds, std::greater(), &Confound::auc);
    return confounds;
}

}  // namespace cohortex
