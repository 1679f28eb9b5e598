#include "engine/analysis/statistics/verdict.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr double kSignificance = 0.05;
constexpr std::size_t kFewestPermutations = 19;  // With fewer, no p-value can reach 0.05.
constexpr double kNotableSiteAuc = 0.58;
constexpr int kSmallGroup = 20;

bool beatsChance(const Target& target, const MethodResult& entry) {
    const Estimate& main = entry.summary.metrics[target.mainMetric()];
    return main.low > target.chance(target.mainMetric()) &&
           (entry.permutedAucs.size() < kFewestPermutations || main.permutationP <= kSignificance + 1e-9);
}

/// Such as "better than"; empty if the two were not compared.
std::string standing(const StudyResult& study, const std::string& method, const std::string& rival) {
    for (const MethodDifference& comparison : study.comparisons) {
        const bool reversed = comparison.first == rival && comparison.second == method;
        if (reversed || (comparison.first == method && comparison.second == rival)) {
            const Estimate& lead = comparison.difference[Metric::SubjectAuc];
            if (reversed ? lead.low > 0 : lead.high < 0) {
                return "worse than";
            }
            // A rival that happens to fall below chance is no credit to a method that is at chance.
            const bool ahead = reversed ? lead.high < 0 : lead.low > 0;
            return ahead && beatsChance(study.roster->target, *study.find(method)) ? "better than"
                                                                                   : "not clearly better than";
        }
    }
    return {};
}

std::string siteNote(const StudyResult& study, const Estimate& leadOverSite) {
    const Roster& roster = *study.roster;
    const auto column = roster.siteColumn.empty() ? "" : fmt::format(" ({})", roster.siteColumn);
    const double brain = study.methods[judgedEntry(study)].summary.metrics[Metric::SubjectAuc].mean;
    const char* how = leadOverSite.low > 0    ? "in part, though less well than the brain data does"
                      : leadOverSite.high < 0 ? "better than the brain data does"
                                              : "about as well as the brain data does";
    return fmt::format("The site or scanner{} alone predicts the group {} (subject AUC {:.2f} against {:.2f}), so the "
                       "result may reflect where people were scanned. See the results by site, or run a permutation "
                       "test, which shuffles within site.",
                       column, how, study.siteOnlyAuc.mean, brain);
}

std::set<std::string> unusedParameters(const StudyResult& study) {
    std::set<std::string> names;
    const Settings given = withCell(study.plan.overrides, study.plan.axes, study.methods.front().cell);
    for (const auto& item : given.values()) {
        if (std::ranges::none_of(study.methods,
                                 [&](const auto& entry) { return entry.settings.contains(item.first); })) {
            names.insert(item.first);
        }
    }
    return names;
}

/// A note for each method that, in half the splits or more, named one group for every test subject.
void noteOneGroupForAll(const StudyResult& study, Texts& notes) {
    std::set<std::string> noted;
    for (const MethodResult& entry : study.methods) {
        const auto splits = std::ranges::count_if(entry.outcomes, [](const OutcomePtr& outcome) {
            return !outcome->diverged &&
                   std::ranges::count(outcome->predicted, outcome->predicted.front()) == std::ssize(outcome->predicted);
        });
        if (2 * splits >= std::ssize(entry.outcomes) && noted.insert(entry.method).second) {
            notes.push_back(
                fmt::format("{}{} named one group for everyone in {} of the {} splits, so its accuracy says little.",
                            entry.method, entry.cell.empty() ? "" : " with " + cellText(study.plan.axes, entry.cell),
                            splits, entry.outcomes.size()));
        }
    }
}

int divergedFits(const StudyResult& study) {
    std::set<std::string> keys;
    for (const MethodResult& entry : study.methods) {
        for (const OutcomePtr& outcome : entry.outcomes) {
            if (outcome->diverged) {
                keys.insert(outcome->key);
            }
        }
    }
    return static_cast<int>(keys.size());
}

}  // namespace

int judgedEntry(const StudyResult& study) {
    const auto& methods = study.plan.methods;
    auto judged = std::ranges::find_if(
        methods, [](const std::string& method) { return method != kLinearMethod && method != kCovariatesMethod; });
    if (judged == methods.end()) {
        judged = std::ranges::find(methods, kLinearMethod);
    }
    return judged == methods.end() ? 0 : static_cast<int>(judged - methods.begin());
}

std::string evaluationVerdict(const StudyResult& study) {
    const MethodResult& entry = study.methods[judgedEntry(study)];
    const Estimate& auc = entry.summary.metrics[Metric::SubjectAuc];
    if (std::isnan(auc.mean)) {
        return "No test set holds more than one group, so whether this is better than chance cannot be told.";
    }
    const double p = entry.permutedAucs.size() < kFewestPermutations ? kUnknown : auc.permutationP;
    std::vector<std::string> clauses{
        fmt::format("{} chance (subject AUC {:.2f}, 95% interval {:.2f} to {:.2f}{})",
                    beatsChance(study.roster->target, entry) ? "better than" : "not clearly better than", auc.mean,
                    auc.low, auc.high, std::isnan(p) ? "" : fmt::format(", permutation p = {:.3g}", p))};
    for (const auto& [rival, title] :
         {std::pair{kCovariatesMethod, "the covariates alone"}, std::pair{kLinearMethod, "the linear model"}}) {
        if (const auto words = standing(study, entry.method, rival); !words.empty()) {
            const double rivalAuc = study.find(rival)->summary.metrics[Metric::SubjectAuc].mean;
            clauses.push_back(fmt::format("{} {} ({:.2f})", words, title, rivalAuc));
        }
    }
    if (clauses.size() > 1) {
        clauses.back().insert(0, "and ");
    }
    return fmt::format("On unseen {}people, {} is {}.", study.roster->simulated ? "simulated " : "", entry.method,
                       fmt::join(clauses, ", "));
}

std::string sweepVerdict(const StudyResult& study) {
    std::string verdict = study.withinNoise ? "The differences in subject AUC are within the noise of the splits"
                                            : "Some differences in subject AUC exceed the noise of the splits";
    if (study.best >= 0) {
        const MethodResult& best = study.methods[study.best];
        verdict += fmt::format("; by validation score, {} does best with {} (validation AUC {:.2f}, test AUC {:.2f})",
                               best.method, cellText(study.plan.axes, best.cell), best.summary.validationAuc,
                               best.summary.metrics[Metric::SubjectAuc].mean);
    }
    return verdict + ".";
}

std::vector<std::string> studyNotes(const StudyResult& study, const Estimate& leadOverSite) {
    const Roster& roster = *study.roster;
    std::vector<std::string> notes;
    if (study.siteOnlyAuc.mean >= kNotableSiteAuc && study.methods[judgedEntry(study)].method != kCovariatesMethod) {
        notes.push_back(siteNote(study, leadOverSite));
    }
    if (!roster.hasCovariates && !study.plan.isSweep()) {
        notes.emplace_back("No age, sex, site or motion is known, so the result could not be checked against them.");
    }
    if (study.plan.permutations > 0 && study.plan.permutations < kFewestPermutations) {
        notes.push_back(fmt::format("With fewer than {} permutations p cannot reach 0.05, so the verdict ignores it.",
                                    kFewestPermutations));
    }
    if (const int smallest = std::ranges::min(roster.target.groupSizes()); smallest < kSmallGroup) {
        notes.push_back(
            fmt::format("The smallest group has only {} subjects, so every figure is uncertain.", smallest));
    }
    const auto oneGroup = std::ranges::count_if(study.methods.front().outcomes, [](const OutcomePtr& outcome) {
        return std::isnan(outcome->metrics[Metric::SubjectAuc]);
    });
    if (oneGroup > 0) {
        notes.push_back(
            fmt::format("{} of the {} test sets hold one group only, and give no AUC.", oneGroup, study.splits.size()));
    }
    noteOneGroupForAll(study, notes);
    if (const int diverged = divergedFits(study); diverged > 0) {
        notes.push_back(fmt::format("Training diverged in {} of the fits, which count as chance. Try a lower learning "
                                    "rate.",
                                    diverged));
    }
    if (const auto unused = unusedParameters(study); !unused.empty()) {
        notes.push_back(fmt::format("No effect on these methods' scores: {}.", fmt::join(unused, ", ")));
    }
    return notes;
}

}  // namespace cohortex
