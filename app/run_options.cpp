#include "app/run_options.h"

#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/model/method.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

constexpr int kMaxThreads = 4096;
constexpr long long kMaxSeed = 1LL << 53;  // The largest whole number that every reader of JSON keeps exact.

std::vector<std::string> readMethods(const std::string& list) {
    std::vector<std::string> methods;
    for (const std::string& word : splitText(list, ',')) {
        const std::string& name = findMethod(lowered(trimmed(word))).name;
        if (std::ranges::count(methods, name) == 0) {
            methods.push_back(name);
        }
    }
    return methods;
}

Settings readSettings(const std::vector<std::string>& assignments) {
    Settings settings;
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        if (equals == std::string::npos) {
            throw UsageError("--set takes NAME=VALUE, such as order=3, not '{}'.", assignment);
        }
        settings.set(std::string(trimmed(assignment.substr(0, equals))), assignment.substr(equals + 1));
    }
    return settings;
}

std::vector<SweepAxis> readAxes(const std::vector<std::string>& texts) {
    std::vector<SweepAxis> axes(texts.size());
    std::ranges::transform(texts, axes.begin(), parseAxis);
    return axes;
}

void readSplits(const Arguments& arguments, StudyPlan& plan) {
    plan.split = parseSplit(arguments.text("split", arguments.has("folds") ? "kfold" : "holdout"));
    plan.testFraction = arguments.real("test-fraction", 0, 1).value_or(plan.testFraction);
    const auto repeats = arguments.integer("repeats", 1, kMaxRepeats);
    const auto folds = arguments.integer("folds", 2, kMaxRepeats);
    if (plan.split != SplitScheme::KFold) {
        if (folds) {
            throw UsageError("--folds goes with --split kfold.");
        }
        plan.repeats = repeats.value_or(plan.repeats);
    } else if (folds || repeats == 1) {
        plan.folds = folds.value_or(plan.folds);
        plan.repeats = repeats.value_or(1);
    } else {
        plan.folds = repeats.value_or(plan.folds);
        plan.repeats = 1;
    }
}

}  // namespace

OptionGroup runOptions() {
    const StudyPlan usual;
    std::vector<std::string> names;
    std::ranges::transform(methodTable(), std::back_inserter(names), &Method::name);
    return {"RUN",
            {{"methods", "A,B",
              fmt::format("From {}. Default: {}; a sweep takes {} alone.", fmt::join(names, ", "),
                          fmt::join(usual.methods, ","), usual.methods.front())},
             {"split", "holdout|kfold|site", "Repeated hold-out (the default), k-fold, or leave one site out."},
             {"repeats", "N",
              fmt::format("How many splits: hold-outs, or folds. With --folds, how many rounds of all the folds. "
                          "Default: {} hold-outs, or one round of {} folds.",
                          usual.repeats, usual.folds)},
             {"test-fraction", "SHARE",
              fmt::format("The share of the subjects that a hold-out tests. Default: {}.", usual.testFraction)},
             {"folds", "N", "How many folds each round of k-fold has."},
             {"seed", "N", fmt::format("Fixes the splits and the training. Default: {}.", usual.seed)},
             {"threads", "N", "How many threads to use; the results do not depend on it. Default: one per core."},
             {"set", "NAME=VALUE", "Sets a parameter for every method that uses it.", true}}};
}

OptionGroup threadOptions() {
    OptionGroup threads = runOptions();
    std::erase_if(threads.options, [](const Option& option) { return option.name != "threads"; });
    return threads;
}

OptionGroup searchOptions() {
    return {"Search",
            {{"tune", "",
              "Choose the walk length, window, K and the baselines' dimension by 5-fold search inside each training "
              "set."},
             {"search", "NAME=VALUES", "Tune over these values, in place of the usual grid.", true}}};
}

OptionGroup validationOptions() {
    OptionGroup group{"Validation", searchOptions().options};
    group.options.insert(
        group.options.end(),
        {{"permutations", "N", "Retrain N times with the labels shuffled within site, for a p-value. Not in a sweep."},
         {"no-rivals", "", "Do not fit the linear model and the covariates for the verdict."}});
    return group;
}

OptionGroup sweepOptions() {
    return {"Sweep",
            {{"vary", "NAME=VALUES", "A parameter and its values: 1,2,4 or FIRST:LAST[:STEP], ends included.", true}}};
}

OptionGroup outputOptions(const std::string& valueName, const std::string& help) {
    return {"Output", {{"out", valueName, help}, {"overwrite", "", "Replace what is there."}}};
}

StudyPlan readPlan(const Arguments& arguments) {
    StudyPlan plan;
    plan.axes = readAxes(arguments.all("vary"));
    if (arguments.has("methods")) {
        plan.methods = readMethods(arguments.text("methods"));
    } else if (plan.isSweep()) {
        plan.methods.resize(1);
    }
    plan.overrides = readSettings(arguments.all("set"));
    for (const SweepAxis& axis : plan.axes) {
        if (plan.overrides.contains(axis.parameter)) {
            throw UsageError("{} is given to both --set and --vary; keep one.", axis.parameter);
        }
    }
    readSplits(arguments, plan);
    plan.seed = readSeed(arguments).value_or(plan.seed);
    plan.search = readAxes(arguments.all("search"));
    plan.tune = arguments.has("tune") || !plan.search.empty();
    plan.permutations = arguments.integer("permutations", 0, kMaxPermutations).value_or(0);
    plan.rivals = !arguments.has("no-rivals");
    checkPlan(plan);

    return plan;
}

std::optional<long long> readSeed(const Arguments& arguments) {
    return arguments.integer("seed", 0, kMaxSeed);
}

void limitThreads(const Arguments& arguments) {
    setThreadCount(arguments.integer("threads", 0, kMaxThreads).value_or(0));
}

}  // namespace cohortex
