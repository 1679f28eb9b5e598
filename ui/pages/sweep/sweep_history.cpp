#include "ui/pages/sweep/sweep_history.h"

#include "engine/model/choice_title.h"
#include "engine/model/method.h"
#include "ui/figures/qt_text.h"

#include <fmt/ranges.h>

namespace cohortex {

std::vector<RunPtr> sweepsOf(const Workspace& workspace) {
    std::vector<RunPtr> sweeps(workspace.work().runs.rbegin(), workspace.work().runs.rend());
    std::erase_if(sweeps, [](const RunPtr& run) { return !run->result->plan.isSweep(); });
    return sweeps;
}

QString sweepTitle(const Run& sweep) {
    const StudyPlan& plan = sweep.result->plan;
    const Texts axes = convertAll(plan.axes, [](const SweepAxis& axis) {
        return fmt::format("{} {} to {}", findParameter(axis.parameter).label, choiceTitle(axis.values.front()),
                           choiceTitle(axis.values.back()));
    });
    const Texts methods = convertAll(plan.methods, [](const std::string& name) { return findMethod(name).title; });
    return qText(fmt::format("Sweep {}: {}; {}; {}", sweep.number, fmt::join(axes, " by "), fmt::join(methods, ", "),
                             sweep.result->roster->headCount()));
}

}  // namespace cohortex
