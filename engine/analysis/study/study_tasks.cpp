#include "engine/analysis/statistics/verdict.h"
#include "engine/analysis/study/nested_search.h"
#include "engine/analysis/study/study.h"
#include "engine/core/numerics.h"
#include "engine/io/files.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::vector<MethodResult> blankEntries(const StudyPlan& plan, const Roster& roster, std::size_t splits) {
    std::vector<MethodResult> entries;
    const auto add = [&](const std::string& method, const Cell& cell, bool rival) {
        const Settings settings = findMethod(method).resolve(withCell(plan.overrides, plan.axes, cell));
        entries.push_back({method, cell, rival, settings, std::vector<OutcomePtr>(splits)});
    };
    for (const Cell& cell : gridCells(plan.axes)) {
        for (const std::string& method : plan.methods) {
            add(method, cell, false);
        }
    }
    for (const std::string& rival : rivalMethods(plan, roster.target.kind(), roster.hasCovariates())) {
        add(rival, {}, true);
    }
    return entries;
}

/// The entries as (input, entry), sorted. `input` numbers the cells' values of the parameters that prepare the scans:
/// running those one after another keeps one prepared copy in memory, however many are swept.
std::vector<std::pair<int, int>> entriesByInput(const StudyResult& study) {
    std::map<Cell, int> numbers;
    std::vector<std::pair<int, int>> entries;
    entries.reserve(study.methods.size());
    for (const MethodResult& entry : study.methods) {
        Cell input;
        for (std::size_t axis = 0; axis < entry.cell.size(); ++axis) {
            if (findParameter(study.plan.axes[axis].parameter).preparesScans) {
                input.push_back(entry.cell[axis]);
            }
        }
        entries.emplace_back(numbers.try_emplace(input, numbers.size()).first->second, entries.size());
    }
    std::ranges::sort(entries);
    return entries;
}

void addTasks(StudyTasks& work) {
    const StudyResult& study = work.blank;
    std::vector<std::string> identities(study.methods.size());
    std::ranges::transform(study.methods, identities.begin(), [&](const MethodResult& entry) {
        return fitIdentity(study.numerics, *study.roster, study.plan, entry.method, entry.settings);
    });
    const auto entries = entriesByInput(study);
    work.entryTasks.resize(study.methods.size());
    for (int permutation = 0; permutation <= study.plan.permutations; ++permutation) {
        for (int split = 0; split < std::ssize(study.splits); ++split) {
            std::map<std::string_view, int> shared;
            for (const auto& [input, entry] : entries) {
                if (permutation > 0 && study.methods[entry].rival) {
                    continue;
                }
                const auto [task, isNew] = shared.try_emplace(identities[entry], work.tasks.size());
                if (isNew) {
                    const std::string key = taskKey(identities[entry], split, permutation);
                    work.tasks.push_back({key, entry, split, permutation, input});
                }
                work.entryTasks[entry].push_back(task->second);
            }
        }
    }
}

}  // namespace

StudyTasks listTasks(const Cohort& cohort, const StudyPlan& plan) {
    checkPlan(plan);
    for (const std::string& method : plan.methods) {
        findMethod(method).requireSuited(TargetKind::of(cohort).predicts);
    }
    StudyTasks work{{.version = COHORTEX_VERSION,
                     .numerics = currentNumerics(),
                     .roster = std::make_shared<Roster>(makeRoster(cohort)),
                     .plan = plan}};
    StudyResult& study = work.blank;
    study.splits = makeSplits(*study.roster, plan);
    const std::size_t fits =
        gridCells(plan.axes).size() * plan.methods.size() * study.splits.size() * (plan.permutations + 1);
    if (fits > kMaxFits) {
        throw UsageError("This study needs {} fits, and one may have {}. Ask for fewer cells, repeats or permutations.",
                         fits, kMaxFits);
    }
    study.methods = blankEntries(plan, *study.roster, study.splits.size());
    addTasks(work);
    return work;
}

std::string fitIdentity(const std::string& numerics, const Roster& roster, const StudyPlan& plan,
                        const std::string& method, const Settings& settings) {
    const double splitSize = plan.split == SplitScheme::Holdout ? plan.testFraction
                             : plan.split == SplitScheme::KFold ? plan.folds
                                                                : 0;
    std::string identity = fmt::format("{} {} {} {} {} {} {} {}", numerics, roster.fingerprint, splitName(plan.split),
                                       splitSize, plan.seed, plan.isSweep(), method, settings.values());
    for (const SweepAxis& axis : searchGrid(plan, findMethod(method))) {
        identity += fmt::format(" {}{}", axis.parameter, axis.values);
    }
    return sha256(identity);
}

std::string taskKey(const std::string& identity, int split, int permutation) {
    return sha256(fmt::format("{} {} {}", identity, split, permutation));
}

Random fitRandom(const StudyPlan& plan, int split) {
    return Random(plan.seed).derive("fit", split);
}

}  // namespace cohortex
