#include "engine/analysis/study/remedies.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"

#include <fmt/ranges.h>

namespace cohortex {

namespace {

Settings adjustmentFor(const Confound& confound) {
    return confound.kind == Confound::Kind::Site ? Settings{{"harmonise", "combat"}}
                                                 : Settings{{"regress", "covariates"}};
}

bool isAdjusted(const Confound& confound, const StudyResult& study) {
    const Settings& used = study.methods[judgedEntry(study)].settings;
    return used.changedBy(adjustmentFor(confound)) == used;
}

}  // namespace

std::string Remedy::option() const {
    if (crop > 0) {
        return fmt::format("--crop {}", crop);
    }
    if (!balance.empty()) {
        return "--balance " + shellWord(balance);
    }
    return fmt::format("--set {}={}", settings.values().begin()->first, settings.values().begin()->second);
}

std::vector<Remedy> remediesFor(const Confound& confound, const StudyResult& study) {
    std::vector<Remedy> remedies;
    if (confound.kind == Confound::Kind::ScanLength && confound.shortestScan >= kFewestCleanTimePoints) {
        remedies.push_back(
            {.title = fmt::format("Crop scans to {} volumes", confound.shortestScan), .crop = confound.shortestScan});
    }
    if (!isAdjusted(confound, study)) {
        remedies.push_back({.title = "Adjust for it", .settings = adjustmentFor(confound)});
    }
    // Groups that do not overlap at all have nobody to match.
    if (confound.strength < 1 && std::ranges::count(study.roster->recipe.selection.balance, confound.variable) == 0) {
        remedies.push_back({.title = "Keep a matched subset", .balance = confound.variable});
    }
    return remedies;
}

std::string confoundText(const Confound& confound, const StudyResult& study) {
    return confound.warning + (isAdjusted(confound, study) ? " The scans were adjusted for it." : "");
}

Texts confoundsWithRemedies(const StudyResult& study) {
    return convertAll(study.roster->confounds, [&](const Confound& confound) {
        const Texts remedies = convertAll(remediesFor(confound, study), [](const Remedy& remedy) {
            return fmt::format("{} ({})", lowered(remedy.title), remedy.option());
        });
        return confoundText(confound, study) +
               (remedies.empty() ? "" : fmt::format(" You can {}.", fmt::join(remedies, ", or ")));
    });
}

}  // namespace cohortex
