#include "engine/analysis/statistics/verdict.h"
#include "engine/cohort/variables.h"
#include "engine/core/text.h"
#include "engine/model/method.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr double kSignificance = 0.05;
constexpr std::size_t kFewestPermutations = 19;  // With fewer, no p-value can reach 0.05.

constexpr int kSmallGroup = 20;

Answer answerOf(bool yes) {
    return yes ? Answer::Yes : Answer::No;
}

double usablePermutationP(const Target& target, const MethodResult& entry) {
    return entry.permutedMetrics.size() < kFewestPermutations ? kUnknown
                                                              : entry.summary.metrics[target.kind().main].permutationP;
}

/// Of the judged method over the linear model, in the main metric; unknown if the two were not compared.
Estimate leadOverLinear(const StudyResult& study) {
    const std::string& method = study.methods[judgedEntry(study)].method;
    for (const MethodDifference& comparison : study.comparisons) {
        const Estimate& lead = comparison.difference[study.roster->target.kind().main];
        if (comparison.first == method && comparison.second == kLinearMethod) {
            return lead;
        }
        if (comparison.first == kLinearMethod && comparison.second == method) {
            return {.mean = -lead.mean, .low = -lead.high, .high = -lead.low};
        }
    }
    return {};
}

std::string withInterval(const Estimate& estimate) {
    return fmt::format("{:.2f}, 95% interval {:.2f} to {:.2f}", estimate.mean, estimate.low, estimate.high);
}

std::string chanceClause(const StudyResult& study, const MethodResult& entry) {
    const Target& target = study.roster->target;
    const PerMetric<Estimate>& metrics = entry.summary.metrics;
    const double pooled = metrics[target.kind().main].mean;
    if (study.answers.chance == Answer::Unknown) {
        return fmt::format("reaches a pooled {} of {:.2f}", target.kind().mainName, pooled);
    }
    const double p = usablePermutationP(target, entry);
    return fmt::format("is {} chance ({} {}{}{}{})",
                       study.answers.chance == Answer::Yes ? "better than" : "not clearly better than",
                       target.kind().mainName,
                       study.roster->siteCount() > 1 && study.plan.split != SplitScheme::Site
                           ? fmt::format("{:.2f}; within site ", pooled)
                           : "",
                       withInterval(metrics[target.kind().withinSite]),
                       std::isnan(p) ? "" : fmt::format(", permutation p = {:.3g}", p),
                       target.isContinuous() ? fmt::format("; mean error {:.3g}, against {:.3g} for guessing the mean",
                                                           metrics[Metric::Mae].mean, target.chance(Metric::Mae))
                                             : "");
}

std::string covariatesClause(const StudyResult& study, const MethodResult& entry) {

    const Estimate& beyond = entry.summary.metrics[Metric::PartialR];
    return fmt::format("{} beyond the covariates ({}{})",
                       study.answers.covariates == Answer::Yes ? "tells something" : "tells nothing clear",
                       spokenList(study.roster->covariatesAndSite()),
                       beyond.low == beyond.high || (beyond.low > 0 && study.answers.covariates == Answer::No)
                           ? ""
                           : "; partial r " + withInterval(beyond));
}

std::string linearClause(const StudyResult& study) {
    return fmt::format("is {} the linear model ({:.2f})",
                       study.answers.linear == Answer::Yes ? "better than"
                       : leadOverLinear(study).high < 0    ? "worse than"
                                                           : "not clearly better than",
                       study.find(kLinearMethod)->summary.metrics[study.roster->target.kind().main].mean);
}

std::string answerText(Answer answer, const Estimate& lead) {
    if (answer == Answer::No) {
        return lead.high < 0 ? "No, worse" : "Not clearly";
    }
    return answer == Answer::Yes ? "Yes" : "Not known";
}

std::string signedWithInterval(const Estimate& lead) {
    return fmt::format("{:+.2f} (95% interval {:+.2f} to {:+.2f})", lead.mean, lead.low, lead.high);
}

VerdictPoint chancePoint(const StudyResult& study, const MethodResult& entry) {
    const Target& target = study.roster->target;
    const Metric metric = target.kind().withinSite;
    const Estimate& value = entry.summary.metrics[metric];
    const double p = usablePermutationP(target, entry);
    return {"chance",
            fmt::format("Is {} better than chance?", findMethod(entry.method).title),
            study.answers.chance,
            answerText(study.answers.chance, {}),
            study.answers.chance == Answer::Unknown
                ? "No test set lets people of one site be compared."
                : fmt::format("{}{} {:.2f} (95% interval {:.2f} to {:.2f}){}", target.kind().shortName,
                              study.roster->siteCount() > 1 ? " within site" : "", value.mean, value.low, value.high,
                              std::isnan(p) ? "" : fmt::format(", permutation p = {:.3g}", p)),
            fmt::format("{} Chance gives {}.",
                        target.meaning(study.roster->siteCount() > 1 ? metric : target.kind().main),
                        target.chance(metric))};
}

VerdictPoint covariatesPoint(const StudyResult& study, const MethodResult& entry) {
    const Roster& roster = *study.roster;
    const Estimate& beyond = entry.summary.metrics[Metric::PartialR];
    VerdictPoint point{
        "covariates",
        roster.hasCovariates() ? fmt::format("Beyond {}?", spokenList(roster.covariatesAndSite()))
                               : "Beyond the covariates?",
        study.answers.covariates,
        answerText(study.answers.covariates, {}),
        fmt::format("Partial r {:.2f} (95% interval {:.2f} to {:.2f})", beyond.mean, beyond.low, beyond.high),
        roster.target.meaning(Metric::PartialR)};
    if (point.answer == Answer::Unknown) {
        point.figure = roster.hasCovariates() ? "It was not tested." : "No age, sex, site or motion is known.";
    } else if (beyond.low == beyond.high) {
        point.figure = "The covariates alone give the answer away.";
    } else if (point.answer == Answer::No && beyond.low > 0) {
        point.figure = "It must first be better than chance.";
    }
    return point;
}

/// `lead` is that of the judged method over `rival`, in the main metric.
VerdictPoint leadPoint(const StudyResult& study, VerdictPoint point, const std::string& rival, const Estimate& lead) {
    const Target& target = study.roster->target;
    point.answerText = answerText(point.answer, lead);
    point.figure = point.answer == Answer::Unknown ? "The two were not compared."
                   : point.answer == Answer::No && lead.low > 0
                       ? "It must first be better than chance."
                       : fmt::format("{} {}", target.kind().shortName, signedWithInterval(lead));
    point.meaning =
        fmt::format("The {} less that of {}, on the same people and splits.", target.kind().mainName, rival);
    return point;
}

std::string learningCurveVerdict(const StudyResult& study) {
    const Estimate& gain = study.doublingGain;
    if (std::isnan(gain.mean)) {
        return "A learning curve needs two shares or more.";
    }
    return fmt::format(
        "Doubling the training set last changed the {} of {} by {:+.3f} (95% interval {:+.3f} to {:+.3f}). {}",
        study.roster->target.kind().mainName, findMethod(study.plan.methods.front()).title, gain.mean, gain.low,
        gain.high,
        gain.low > 0 ? fmt::format("A cohort of {} would likely add at most as much again.", 2 * study.roster->size())
                     : "These data do not show that more people would help.");
}

std::set<std::string> unusedParameters(const StudyResult& study) {
    std::set<std::string> names;
    const Settings given = withCell(study.plan.overrides, study.plan.axes, study.methods.front().cell);
    for (const auto& item : given.values()) {
        const auto& [name, value] = item;
        const Roster& roster = *study.roster;
        const bool idle =
            (roster.target.isContinuous() && (name == "loss" || name == "rule" || name == "site-input")) ||
            (value == "combat" && roster.siteCount() < 2) || (name == "regress" && roster.covariates.empty());
        if (idle || std::ranges::none_of(study.methods,
                                         [&](const auto& entry) { return entry.settings.contains(item.first); })) {
            names.insert(findParameter(name).label);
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
                            findMethod(entry.method).title,
                            entry.cell.empty() ? "" : " with " + cellText(study.plan.axes, entry.cell), splits,
                            entry.outcomes.size()));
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

Texts rivalMethods(const StudyPlan& plan, const TargetKind& target, bool hasCovariates) {
    Texts rivals{kLinearMethod, kCpmMethod, kCovariatesMethod};
    std::erase_if(rivals, [&](const std::string& rival) {
        return !plan.rivals || plan.isSweep() || std::ranges::count(plan.methods, rival) > 0 ||
               !findMethod(rival).suits(target.predicts) || (rival == kCovariatesMethod && !hasCovariates);
    });
    return rivals;
}

int judgedEntry(const StudyResult& study) {
    const auto& methods = study.plan.methods;
    auto judged = std::ranges::find_if(methods, [](const std::string& method) {
        return method != kLinearMethod && method != kCpmMethod && method != kCovariatesMethod;
    });
    if (judged == methods.end()) {
        judged = std::ranges::find(methods, kLinearMethod);
    }
    return judged == methods.end() ? 0 : static_cast<int>(judged - methods.begin());
}

Answers evaluationAnswers(const StudyResult& study) {
    const Target& target = study.roster->target;
    const MethodResult& entry = study.methods[judgedEntry(study)];
    Answers answers;
    if (const Estimate& within = entry.summary.metrics[target.kind().withinSite]; !std::isnan(within.mean)) {
        const bool refuted = usablePermutationP(target, entry) > kSignificance + 1e-9;
        answers.chance = answerOf(within.low > target.chance(target.kind().withinSite) && !refuted);
    }
    // A lead is no credit to a method that is at chance.
    if (const Estimate& beyond = entry.summary.metrics[Metric::PartialR];
        study.roster->hasCovariates() && !std::isnan(beyond.mean)) {
        answers.covariates = answerOf(beyond.low > 0 && answers.chance == Answer::Yes);
    }
    if (const Estimate lead = leadOverLinear(study); !std::isnan(lead.mean)) {
        answers.linear = answerOf(lead.low > 0 && answers.chance == Answer::Yes);
    }
    if (const MeasureResult* best = entry.summary.bestMeasure(); best != nullptr && !std::isnan(best->gain.mean)) {
        answers.measures = answerOf(best->gain.low > 0 && answers.chance == Answer::Yes);
    }
    return answers;
}

std::vector<VerdictPoint> verdictPoints(const StudyResult& study) {
    const MethodResult& entry = study.methods[judgedEntry(study)];
    std::vector points{chancePoint(study, entry), covariatesPoint(study, entry),
                       leadPoint(study, {"linear", "Better than the linear model?", study.answers.linear},
                                 "the linear model", leadOverLinear(study))};
    if (const MeasureResult* best = entry.summary.bestMeasure()) {
        const std::string question = fmt::format("More together than {}, the best alone?", best->measure);
        points.push_back(leadPoint(study, {"measures", question, study.answers.measures}, best->measure, best->gain));
    }
    return points;
}

std::string evaluationVerdict(const StudyResult& study) {
    const Target& target = study.roster->target;
    const MethodResult& entry = study.methods[judgedEntry(study)];
    if (std::isnan(entry.summary.metrics[target.kind().main].mean)) {
        return fmt::format("No test set holds {}, so nobody can tell whether this is better than chance.",
                           target.kind().variety);
    }
    const Answers& answers = study.answers;
    Texts clauses{chanceClause(study, entry)};
    if (answers.covariates == Answer::Yes) {
        clauses.push_back(covariatesClause(study, entry));
    }
    if (answers.linear != Answer::Unknown) {
        clauses.push_back(linearClause(study));
    }
    std::string verdict = fmt::format(
        "On unseen {}people, {} {}{}.", study.roster->simulated ? "simulated " : "", findMethod(entry.method).title,
        answers.covariates == Answer::No ? covariatesClause(study, entry) + ". It " : "", spokenList(clauses));
    if (answers.chance == Answer::Unknown) {
        verdict += fmt::format(" Nobody can tell whether that is better than chance, since site and {} coincide.",
                               target.kind().noun);
    }
    return verdict;
}

std::string measuresVerdict(const StudyResult& study) {
    if (study.answers.measures == Answer::Unknown) {
        return {};
    }
    const Target& target = study.roster->target;
    const MethodSummary& summary = study.methods[judgedEntry(study)].summary;
    const MeasureResult& best = *summary.bestMeasure();
    return fmt::format("Together, the {} measures {} the best alone, {} ({} {:.2f} against {:.2f}; difference {:+.3f}, "
                       "95% interval {:+.3f} to {:+.3f}).",
                       summary.measures.size(),
                       study.answers.measures == Answer::Yes ? "tell more than"
                       : best.gain.high < 0                  ? "tell less than"
                                                             : "do not clearly tell more than",
                       best.measure, target.kind().mainName, summary.metrics[target.kind().main].mean, best.alone.mean,
                       best.gain.mean, best.gain.low, best.gain.high);
}

std::string sweepVerdict(const StudyResult& study) {
    if (study.plan.isLearningCurve()) {
        return learningCurveVerdict(study);
    }
    const Target& target = study.roster->target;
    std::string verdict =
        fmt::format(fmt::runtime(study.withinNoise ? "The differences in {} are within the noise of the splits"
                                                   : "Some differences in {} exceed the noise of the splits"),
                    target.kind().mainName);
    if (study.best >= 0) {
        const MethodResult& best = study.methods[study.best];
        verdict +=
            fmt::format("; by validation score, {0} does best with {1} (validation {2} {3:.2f}, test {2} {4:.2f})",
                        findMethod(best.method).title, cellText(study.plan.axes, best.cell), target.kind().shortName,
                        best.summary.validationMetric, best.summary.metrics[target.kind().main].mean);
    }
    return verdict + ".";
}

std::vector<std::string> studyNotes(const StudyResult& study) {
    const Roster& roster = *study.roster;
    std::vector<std::string> notes;
    if (const MethodResult& judged = study.methods[judgedEntry(study)];
        !study.plan.isSweep() && study.answers.covariates == Answer::Unknown && judged.method != kCovariatesMethod) {
        notes.emplace_back(
            !roster.hasCovariates()
                ? "No age, sex, site or motion is known, so the result could not be checked against them."
            : judged.outcomes.front()->partialShifts.empty()
                ? "This run was not tested against the covariates. Train again for that."
                : "The test sets are too small to tell whether the scans add anything to the covariates.");
    }
    if (study.plan.permutations > 0 && study.plan.permutations < kFewestPermutations) {
        notes.push_back(fmt::format("With fewer than {} permutations p cannot reach 0.05, so the verdict ignores it.",
                                    kFewestPermutations));
    }
    if (const int smallest = std::ranges::min(roster.target.groupSizes()); smallest < kSmallGroup) {
        notes.push_back(
            roster.target.isContinuous()
                ? fmt::format("There are only {} subjects, or few different scores, so every figure is uncertain.",
                              roster.size())
                : fmt::format("The smallest group has only {} subjects, so every figure is uncertain.", smallest));
    }
    const auto oneGroup = std::ranges::count_if(study.methods.front().outcomes, [](const OutcomePtr& outcome) {
        return std::isnan(outcome->metrics[Metric::SubjectAuc]);
    });
    if (oneGroup > 0 && !roster.target.isContinuous()) {
        notes.push_back(
            fmt::format("{} of the {} test sets hold one group only, and give no AUC.", oneGroup, study.splits.size()));
    }
    if (!roster.target.isContinuous()) {
        noteOneGroupForAll(study, notes);
    }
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
