#include "engine/analysis/study/study_plan.h"

#include "engine/core/text.h"
#include "engine/model/choice_title.h"
#include "engine/model/method.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

constexpr std::array kSplitNames{"holdout", "kfold", "site"};

std::vector<std::string> rangeValues(const std::string& text) {
    const auto parts = splitText(text, ':');
    const auto first = parseNumber(parts[0]);
    const auto last = parseNumber(parts[1]);
    const auto step = parts.size() > 2 ? parseNumber(parts[2]) : 1.0;
    if (parts.size() > 3 || !first || !last || !step || *step <= 0 || *last < *first) {
        throw UsageError("'{}' is not a range; write FIRST:LAST or FIRST:LAST:STEP, rising, such as 30:100:10.", text);
    }
    // The tolerance keeps the end of a range such as 0:0.3:0.1, whose step has no exact binary form.
    const double count = std::floor((*last - *first) / *step + 1e-9) + 1;
    if (count > kMaxCells) {
        throw UsageError("The range {} has {} values, and a sweep may have {} cells.", text, count, kMaxCells);
    }
    if (count == 1 && *last > *first) {
        throw UsageError("The range {} holds one value at a step of {}; give a smaller step, as in FIRST:LAST:STEP.",
                         text, *step);
    }
    std::vector<std::string> values(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = fmt::format("{:.10g}", *first + static_cast<double>(index) * *step);
    }
    return values;
}

void checkAxes(const std::vector<SweepAxis>& axes) {
    std::set<std::string> names;
    double cells = 1;
    for (const SweepAxis& axis : axes) {
        if (!names.insert(axis.parameter).second) {
            throw UsageError("{} is varied twice; give all its values at once.", axis.parameter);
        }
        if (axis.values.empty()) {
            throw UsageError("{} is varied over no values.", axis.parameter);
        }
        cells *= static_cast<double>(axis.values.size());
    }
    if (cells > kMaxCells) {
        throw UsageError("The grid has {} cells, and may have at most {}.", cells, kMaxCells);
    }
}

void checkCount(const char* what, int value, int minimum, int maximum) {
    if (value < minimum || value > maximum) {
        throw UsageError("The number of {} must be from {} to {}, not {}.", what, minimum, maximum, value);
    }
}

}  // namespace

std::string splitName(SplitScheme scheme) {
    return kSplitNames.at(static_cast<std::size_t>(scheme));
}

SplitScheme parseSplit(const std::string& name) {
    const auto* found = std::ranges::find(kSplitNames, lowered(name));
    if (found == kSplitNames.end()) {
        throw UsageError("'{}' is not a way to split; choose one of {}.", name, fmt::join(kSplitNames, ", "));
    }
    return static_cast<SplitScheme>(found - kSplitNames.begin());
}

SweepAxis parseAxis(const std::string& text) {
    const auto equals = text.find('=');
    if (equals == std::string::npos) {
        throw UsageError("'{}' gives no values; write NAME=VALUES, such as order=1,2,4 or order=1:8.", text);
    }
    SweepAxis axis{findParameter(std::string(trimmed(text.substr(0, equals)))).name, {}};
    Settings spelling;
    for (const std::string& item : splitText(text.substr(equals + 1), ',')) {
        for (const std::string& value : item.find(':') == std::string::npos ? std::vector{item} : rangeValues(item)) {
            spelling.set(axis.parameter, value);
            if (std::ranges::count(axis.values, spelling.text(axis.parameter)) == 0) {
                axis.values.push_back(spelling.text(axis.parameter));
            }
        }
    }
    return axis;
}

std::vector<Cell> gridCells(const std::vector<SweepAxis>& axes) {
    std::vector<Cell> cells(1);
    for (const SweepAxis& axis : axes) {
        std::vector<Cell> longer;
        for (const Cell& cell : cells) {
            for (const std::string& value : axis.values) {
                longer.emplace_back(cell).push_back(value);
            }
        }
        cells = std::move(longer);
    }
    return cells;
}

Settings withCell(Settings settings, const std::vector<SweepAxis>& axes, const Cell& cell) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        settings.set(axes[axis].parameter, cell[axis]);
    }
    return settings;
}

std::string cellText(const std::vector<SweepAxis>& axes, const Cell& cell) {
    std::string text;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        text += fmt::format("{}{} {}", axis > 0 ? ", " : "", findParameter(axes[axis].parameter).label,
                            choiceTitle(cell[axis]));
    }
    return text;
}

StudyPlan learningCurveOf(StudyPlan plan) {
    plan.overrides.unset(kTrainingShare);
    plan.axes = {{kTrainingShare, {"0.25", "0.5", "0.75", "1"}}};
    plan.permutations = 0;
    return plan;
}

void checkPlan(const StudyPlan& plan) {
    if (plan.methods.empty()) {
        throw UsageError("Choose at least one method.");
    }
    for (const std::string& method : plan.methods) {
        if (std::ranges::count(plan.methods, findMethod(method).name) > 1) {
            throw UsageError("The method {} is named twice.", method);
        }
    }
    checkCount("repeats", plan.repeats, 1, kMaxRepeats);
    checkCount("folds", plan.folds, 2, kMaxRepeats);
    checkCount("permutations", plan.permutations, 0, kMaxPermutations);
    if (plan.testFraction <= 0 || plan.testFraction >= 1) {
        throw UsageError("The test fraction must lie between 0 and 1, such as 0.4, not {}.", plan.testFraction);
    }
    if (plan.isSweep() && plan.permutations > 0) {
        throw UsageError("A sweep has no permutation test; evaluate the chosen settings with one.");
    }
    checkAxes(plan.axes);
    checkAxes(plan.search);
}

std::vector<std::string> planArguments(const StudyPlan& plan) {
    std::vector<std::string> words;
    const auto add = [&](const char* option, const auto& value) {
        words.insert(words.end(), {option, fmt::format("{}", value)});
    };
    const auto addAxes = [&](const char* option, const std::vector<SweepAxis>& axes) {
        for (const SweepAxis& axis : axes) {
            add(option, fmt::format("{}={}", axis.parameter, fmt::join(axis.values, ",")));
        }
    };
    add("--methods", fmt::format("{}", fmt::join(plan.methods, ",")));
    add("--split", splitName(plan.split));
    if (plan.split != SplitScheme::Site) {
        add("--repeats", plan.repeats);
    }
    if (plan.split == SplitScheme::Holdout) {
        add("--test-fraction", plan.testFraction);
    } else if (plan.split == SplitScheme::KFold) {
        add("--folds", plan.folds);
    }
    add("--seed", plan.seed);
    for (const auto& [name, value] : plan.overrides.values()) {
        add("--set", fmt::format("{}={}", name, value));
    }
    addAxes("--vary", plan.axes);
    if (plan.tune) {
        words.emplace_back("--tune");
        addAxes("--search", plan.search);
    }
    if (plan.permutations > 0) {
        add("--permutations", plan.permutations);
    }
    if (!plan.rivals && !plan.isSweep()) {
        words.emplace_back("--no-rivals");
    }
    return words;
}

}  // namespace cohortex
