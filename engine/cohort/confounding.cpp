#include "engine/cohort/confounding.h"

#include "engine/cohort/column_titles.h"
#include "engine/cohort/scores.h"
#include "engine/cohort/variables.h"
#include "engine/core/descriptives.h"
#include "engine/core/distributions.h"
#include "engine/core/roc.h"
#include "engine/core/text.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace cohortex {

namespace {

constexpr double kConfoundPValue = 0.05;
constexpr double kSlightestConfound = 0.1;

struct Association {
    double pValue = 1;
    double strength = 0;
    std::string evidence;
};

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

Association groupsByClass(const Cohort& cohort, const std::vector<int>& groups, const std::vector<double>& classes,
                          const Variable& variable) {
    std::map<double, std::vector<int>> groupsByLevel;
    for (std::size_t person = 0; person < groups.size(); ++person) {
        groupsByLevel[classes[person]].push_back(groups[person]);
    }
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(std::ssize(groupsByLevel), cohort.groupCount());
    for (int level = 0; const auto& [name, members] : groupsByLevel) {
        for (const int group : members) {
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
    const std::string& name = variable.classTitles[static_cast<int>(std::next(groupsByLevel.begin(), level)->first)];
    const std::string people =
        variable.key == kSex ? name : fmt::format("people with {} {}", variable.key.title(), name);
    return {chiSquaredTail(residuals.square().sum(), freedom), 2 * aucOfLevels(counts, group) - 1,
            fmt::format("group {} makes up {:.0f}% of the {}, and {:.0f}% of the others", cohort.groups[group],
                        100 * counts(level, group) / here, people,
                        100 * (counts.col(group).sum() - counts(level, group)) / (total - here))};
}

/// One scan of each person of whom the variable is known.
std::vector<int> peopleKnown(const Cohort& cohort, const Variable& variable) {
    std::vector<int> people;
    std::set<std::pair<PersonId, int>> seen;
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        if (variable.isKnown(index) && seen.emplace(subject.person(), subject.group).second) {
            people.push_back(index);
        }
    }
    return people;
}

/// Kruskal and Wallis's test. The strength is the root of the share of the ranks' variance that lies between classes.
Association kruskalWallis(const std::vector<double>& values, const std::vector<double>& classes) {
    const Eigen::VectorXd ranks = centredRanks(values);
    std::map<double, std::pair<double, double>> sumsAndCounts;
    for (int person = 0; person < ranks.size(); ++person) {
        sumsAndCounts[classes[person]].first += ranks[person];
        ++sumsAndCounts[classes[person]].second;
    }
    if (sumsAndCounts.size() < 2 || ranks.isZero()) {
        return {};
    }
    double share = 0;
    for (const auto& [name, one] : sumsAndCounts) {
        share += one.first * one.first / one.second / ranks.squaredNorm();
    }
    return {chiSquaredTail(static_cast<double>(ranks.size() - 1) * share, std::ssize(sumsAndCounts) - 1),
            std::sqrt(share)};
}

Association groupsByMeasure(const Cohort& cohort, const std::vector<int>& groups, const std::vector<double>& values) {
    Association association{kruskalWallis(values, listOf(groups)).pValue};
    for (int group = 0; group < cohort.groupCount(); ++group) {
        std::vector<float> members;
        std::vector<float> others;
        for (std::size_t person = 0; person < groups.size(); ++person) {
            (groups[person] == group ? members : others).push_back(static_cast<float>(values[person]));
        }
        if (const double strength = std::abs(2 * areaUnderRoc(members, others) - 1); strength > association.strength) {
            association.strength = strength;
            association.evidence = fmt::format(
                "its median is {:.3g} in group {}, and {:.3g} in {}", median({members.begin(), members.end()}),
                cohort.groups[group], median({others.begin(), others.end()}),
                cohort.groupCount() == 2 ? "group " + cohort.groups[1 - group] : "the others");
        }
    }
    return association;
}

Association scoreByClass(const std::vector<double>& scores, const std::vector<double>& classes) {
    Association association = kruskalWallis(scores, classes);
    association.evidence = fmt::format("it accounts for {:.0f}% of the variance of the score's ranks",
                                       100 * association.strength * association.strength);
    return association;
}

Association scoreByMeasure(const std::vector<double>& scores, const std::vector<double>& values) {
    const double r = correlation(listOf(centredRanks(scores)), listOf(centredRanks(values)));
    if (std::isnan(r)) {
        return {};
    }
    return {normalTails(r * std::sqrt(scores.size() - 1)), std::abs(r),
            fmt::format("their rank correlation is {:.2f}", r)};
}

Association associate(const Cohort& cohort, const std::vector<double>& scores, const Variable& variable) {
    const std::vector<int> people = peopleKnown(cohort, variable);
    const auto of = [&](const auto& all) { return convertAll(people, [&](int person) { return all[person]; }); };
    if (!scores.empty()) {
        return variable.isQuantity() ? scoreByMeasure(of(scores), of(variable.values))
                                     : scoreByClass(of(scores), of(variable.values));
    }
    const std::vector<int> groups = of(convertAll(cohort.subjects, &Subject::group));
    return variable.isQuantity() ? groupsByMeasure(cohort, groups, of(variable.values))
                                 : groupsByClass(cohort, groups, of(variable.values), variable);
}

}  // namespace

std::vector<Confound> findConfounds(const Cohort& cohort) {
    const std::vector<double> scores = targetScores(cohort);
    std::vector<Confound> confounds;
    for (const Variable& variable : covariateVariables(cohort)) {
        const Association found = associate(cohort, scores, variable);
        if (found.pValue >= kConfoundPValue || found.strength < kSlightestConfound) {
            continue;
        }
        Confound& confound = confounds.emplace_back(Confound{variable.name(), found.pValue, found.strength});
        std::string title = variable.key.title();
        if (variable.key == kSite) {
            confound.kind = Confound::Kind::Site;
            title += lowered(cohort.siteColumn).starts_with(title) || cohort.siteColumn.empty()
                         ? ""
                         : fmt::format(" ({})", cohort.siteColumn);
        } else if (variable.key == kVolumes) {
            confound.kind = Confound::Kind::ScanLength;
            confound.shortestScan =
                static_cast<int>(std::accumulate(variable.values.begin(), variable.values.end(), double{NAN},
                                                 [](double least, double one) { return std::fmin(least, one); }));
        }
        confound.warning = fmt::format(
            "{} is confounded with {}: {} ({}{}).", scores.empty() ? "Group" : quotedColumn(cohort.labelColumn), title,
            found.evidence, found.pValue < 0.001 ? "p < 0.001" : fmt::format("p = {:.3f}", found.pValue),
            scores.empty() ? fmt::format("; AUC {:.2f} with no brain data", (1 + found.strength) / 2) : "");
    }
    std::ranges::stable_sort(confounds, std::greater(), &Confound::strength);
    return confounds;
}

}  // namespace cohortex
