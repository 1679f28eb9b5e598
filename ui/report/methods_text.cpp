#include "ui/report/methods_text.h"

#include "engine/analysis/statistics/jackknife.h"
#include "engine/analysis/statistics/partial_correlation.h"
#include "engine/analysis/study/nested_search.h"
#include "engine/cohort/column_titles.h"
#include "engine/cohort/variables.h"
#include "engine/core/text.h"
#include "engine/model/method.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::string inflationText(const StudyResult& study) {
    const double factor = varianceFactor(study.plan, study.splits.size());
    return factor == 1 ? ""
                       : fmt::format(" Its variance was multiplied by {:.3g}, since people also trained one another's "
                                     "models.",
                                     factor);
}

std::string curvesText(const StudyResult& study) {
    const auto [least, most] =
        std::ranges::minmax(convertAll(study.splits, [](const Split& split) { return std::ssize(split.test); }));
    if (most < kFewestForCurves) {
        return "Curved effects of any continuous covariate were taken out of the truth beforehand, over the whole "
               "cohort.";
    }
    return fmt::format("Any continuous covariate also entered by its rank and squared rank{}.",
                       least < kFewestForCurves ? fmt::format(", in the test sets of {} or more", kFewestForCurves)
                                                : "");
}

}  // namespace

std::string describeSplits(const StudyResult& study) {
    const StudyPlan& plan = study.plan;
    const std::string strata =
        fmt::format("{}{}", study.roster->target.kind().strata, study.roster->siteCount() > 1 ? " and site" : "");
    if (plan.split == SplitScheme::Site) {
        return fmt::format("Each of the {} sites was left out in turn as the test set.", study.splits.size());
    }
    if (plan.split == SplitScheme::KFold) {
        return fmt::format("People were divided into {} folds, stratified by {}, and each fold was tested in turn, "
                           "for {} splits in all.",
                           plan.folds, strata, study.splits.size());
    }
    return fmt::format("People were split at random {}, stratified by {}, with {:g}% held out for testing.",
                       plan.repeats == 1 ? "once" : fmt::format("{} times", plan.repeats), strata,
                       100 * plan.testFraction);
}

std::vector<MethodUse> methodUses(const StudyResult& study) {
    const Roster& roster = *study.roster;
    std::vector<MethodUse> uses;
    for (const MethodResult& entry : study.methods) {
        const Method& method = findMethod(entry.method);
        if (std::ranges::count(uses, &method, &MethodUse::method) > 0) {
            continue;
        }
        MethodUse& use =
            uses.emplace_back(MethodUse{&method, {}, roster.regionCount, roster.correlations, roster.covariates});
        use.sites = roster.siteCount();
        use.trainingSubjects = static_cast<int>(
            std::ranges::max(convertAll(study.splits, [](const Split& split) { return split.train.size(); })));
        use.score = roster.target.isContinuous();
        use.series = roster.series;
        use.change = !roster.recipe.selection.visits.change.empty();
        use.tiedFilters = study.tiedFilters;
        use.lowRankFilters = parseNumber(study.numerics).value_or(0) >= 3;
        use.rootsOfWeights = roster.weights.value_or(false);
        for (const auto& [name, value] : entry.settings.values()) {
            use.values[name] = {value};
        }
        for (const auto& axes : {searchGrid(study.plan, method), study.plan.axes}) {
            for (const SweepAxis& axis : axes) {
                if (use.values.contains(axis.parameter)) {
                    use.values[axis.parameter] = axis.values;
                }
            }
        }
        if (!study.plan.isSweep()) {
            use.graphEdges = entry.summary.graphEdges;
            use.addedEdges = entry.summary.addedEdges;
        }
    }
    return uses;
}

std::vector<std::string> describeMethods(const StudyResult& study, Bibliography& sources) {
    Texts descriptions = describeUses(methodUses(study), sources);
    if (descriptions.size() == 1) {
        return descriptions;
    }
    return {descriptions.front(), fmt::format("It was compared with the following, on the same splits. {}",
                                              fmt::join(descriptions.begin() + 1, descriptions.end(), " "))};
}

std::string describeValidation(const StudyResult& study) {
    std::vector<std::string> sentences{
        describeSplits(study),
        "All scans of one person stayed on one side of a split, and everything that was learned from data, "
        "preprocessing included, came from the training subjects alone."};
    if (study.plan.tune) {
        sentences.push_back(fmt::format("Where several values are given for a parameter that was not swept, {}-fold "
                                        "cross-validation inside each training set chose among them.",
                                        kInnerFolds));
    }
    const Roster& roster = *study.roster;
    const Target& target = roster.target;
    if (roster.measures) {
        sentences.push_back(fmt::format(
            "Each method was fitted to each of the measures {} by itself, in the people who had them all. The scores "
            "were standardised and summed, with weights that followed from how well each measure did in {} folds "
            "inside the training set, drawn towards equal weights in small samples. The best single measure was picked "
            "by its "
            "test result, which favours it.",
            spokenList(*roster.measures), kInnerFolds));
    }
    if (target.isContinuous()) {
        sentences.push_back(fmt::format(
            "Predictions of {} were judged among the test subjects by Pearson's r and by the mean absolute error.",
            quotedColumn(target.column)));
    } else {
        sentences.push_back(fmt::format("The subject AUC is that of {} among the test subjects; the pair AUC is that "
                                        "of same-group against different-group pairs of two test subjects.",
                                        target.groupCount() > 2
                                            ? "each group against the rest, averaged,"
                                            : fmt::format("'{}' against the other group", target.positiveName())));
    }
    if (roster.siteCount() > 1) {
        sentences.push_back(fmt::format("Chance was judged within site, {}.", target.kind().withinSiteMethod));
    }
    if (study.answers.covariates != Answer::Unknown) {
        sentences.push_back(fmt::format(
            "What the scans told beyond the covariates was measured in each test set as the partial correlation of the "
            "model's output with the truth, given {}. {} A confound that is measured with noise cannot be removed in "
            "full.",
            spokenList(roster.covariatesAndSite()), curvesText(study)));
    }
    sentences.push_back(fmt::format("Figures are means over the splits. Their 95% intervals, and those of the paired "
                                    "differences, come from a jackknife over people.{}",
                                    inflationText(study)));
    if (study.plan.permutations > 0) {
        sentences.push_back(fmt::format("For the permutation test, the methods were trained again {} times with the "
                                        "labels shuffled{}.",
                                        study.plan.permutations, roster.siteCount() > 1 ? " within site" : ""));
    }
    return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace cohortex
