#include "app/findings_options.h"

#include "app/run_options.h"
#include "engine/analysis/findings/measures.h"
#include "engine/analysis/findings/terms.h"
#include "engine/cohort/columns.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {
namespace {

template <typename Choice>
Choice findingsChoice(const Arguments& arguments, const std::string& option, const Texts& names) {
    const std::string word = arguments.text(option, names.front());
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
        throw UsageError("--{} takes one of {}, not '{}'.", option, fmt::join(names, ", "), word);
    }
    return static_cast<Choice>(found - names.begin());
}

/// Splits each list at the separator, except inside one of the `known` names.
Texts splitNames(const Texts& lists, char separator, const Texts& known) {
    Texts names;
    for (const std::string& list : lists) {
        const Texts pieces = splitText(list, separator);
        for (auto first = pieces.begin(); first != pieces.end();) {
            const auto joined = [&](auto end) {
                return std::string(trimmed(fmt::to_string(fmt::join(first, end, std::string(1, separator)))));
            };
            auto end = pieces.end();
            while (end - first > 1 && !contains(known, joined(end))) {
                --end;
            }
            names.push_back(joined(end));
            first = end;
        }
    }
    std::erase(names, "");
    return names;
}

Contrast readContrast(const std::string& text, const Variable& effect) {
    const Texts sides = splitNames({text}, ',', effect.classes);
    if (sides.size() != 2) {
        throw UsageError("--contrast takes two classes, as in A,B, or merged ones, as in A+B,C; not '{}'.", text);
    }
    return {splitNames({sides[0]}, '+', effect.classes), splitNames({sides[1]}, '+', effect.classes)};
}

}  // namespace

std::vector<Option> measureOptions() {
    return {
        {"values", "fisher-z|r", "The scale of correlations. Default: fisher-z."},
        {"focus", "NAMES", "Regions or networks that were chosen beforehand: take the connections that touch them.",
         true},
        {"focus-to", "NAMES", "The regions or networks at the other ends of those connections. Default: any.", true}};
}

TestedValues readTestedValues(const Arguments& arguments) {
    return findingsChoice<TestedValues>(arguments, "values", kTestedValuesNames);
}

ConnectionFocus readFocus(const Arguments& arguments, const Cohort& cohort) {
    const Texts known = focusNames(*cohort.atlas);
    return {splitNames(arguments.all("focus"), ',', known), splitNames(arguments.all("focus-to"), ',', known)};
}

Texts readAdjustment(const Arguments& arguments, const Cohort& cohort) {
    Texts names = splitNames(arguments.all("adjust"), ',', cohort.columns);
    std::erase(names, kNoColumn);
    return names;
}

OptionGroup findingsOptions() {
    const FindingsRequest usual;
    OptionGroup group{
        "Findings",
        {{"effect", "COLUMN|A:B",
          "What is tested: a score, a column of classes, or the interaction of two. Default: the groups, or the "
          "--target."},
         {"contrast", "A,B", "Test class A less class B, among three or more. A+B,C merges A and B."},
         {"adjust", "COLUMNS|none",
          "What to adjust for: columns, or age, sex, motion, site, volumes, group and mean-connectivity. Default: "
          "every known covariate.",
          true},
         {"classical", "", "Least squares with straight-line covariates, pooled variance and permutations."},
         {"correction", "fwe|tfnbs|nbs|fdr", "What counts as surviving, in the summary and the report. Default: fwe."},
         {"tail", "both|greater|less",
          "greater asks for t above 0: higher in the positive group, or rising with the score. Default: both."},
         {"threshold", "T", fmt::format("Of t, for the network-based statistic. Default: {}.", usual.threshold)},
         {"permutations", "N",
          fmt::format("How many resamples give the corrected p-values. Default: {}.", usual.permutations)},
         {"no-graph-measures", "", "Leave out the graph measures."},
         {"seed", "N", fmt::format("Fixes the resamples. Default: {}.", usual.seed)}}};
    append(group.options, measureOptions());
    return group;
}

FindingsRequest readFindingsRequest(const Arguments& arguments) {
    using Request = FindingsRequest;
    Request request{.values = readTestedValues(arguments),
                    .tail = findingsChoice<Tail>(arguments, "tail", kTailNames),
                    .classical = arguments.has("classical"),
                    .correction = findingsChoice<Correction>(arguments, "correction", kCorrectionNames)};
    request.threshold =
        arguments.real("threshold", Request::kLeastThreshold, Request::kMostThreshold).value_or(request.threshold);
    request.permutations = arguments.integer("permutations", Request::kLeastPermutations, Request::kMostPermutations)
                               .value_or(request.permutations);
    request.seed = readSeed(arguments).value_or(request.seed);
    return request;
}

void readFindingsNames(const Arguments& arguments, const Cohort& cohort, FindingsRequest& request) {
    request.effect = arguments.text("effect");
    if (request.effect.find(':') != std::string::npos) {
        const Texts factors = splitNames({request.effect}, ':', cohort.columns);
        if (factors.size() == 2) {
            request.effect = factors[0];
            request.moderator = factors[1];
        }
    }
    if (arguments.has("contrast")) {
        request.contrast =
            readContrast(arguments.text("contrast"),
                         request.effect.empty() ? targetVariable(cohort) : findTerm(cohort, request.effect));
    }
    if (arguments.has("adjust")) {
        request.adjust = readAdjustment(arguments, cohort);
    }
    request.focus = readFocus(arguments, cohort);
}

}  // namespace cohortex
