#include "engine/model/method.h"

#include "engine/core/text.h"
#include "engine/model/combined_model.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {

Fit Method::fit(const TrainingSet& training, const Settings& settings, const FitContext& context) const {
    requireSuited(training.hasContinuousTarget() ? Predicts::Scores : Predicts::Groups);
    if (family->readsScans && !training.otherMeasures.empty()) {
        return fitCombined(*family, training, settings, context);
    }
    return family->fit(training, settings, context);
}

ModelPtr Method::restore(const Record& record) const {
    return isCombined(record) ? restoreCombined(*family, record) : family->restore(record);
}

bool Method::heeds(const std::string& parameter) const {
    return std::ranges::find(parameters, parameter) != parameters.end();
}

void Method::requireSuited(Predicts wanted) const {
    if (suits(wanted)) {
        return;
    }
    Texts suited;
    for (const Method& method : methodTable()) {
        if (method.suits(wanted)) {
            suited.push_back(method.name);
        }
    }
    throw UsageError("{} {}. Choose among {}.", name,
                     wanted == Predicts::Scores ? "tells groups apart, and cannot predict a score"
                                                : "predicts a score, and cannot tell groups apart",
                     fmt::join(suited, ", "));
}

Settings Method::resolve(const Settings& overrides) const {
    Settings resolved;
    for (const std::string& parameter : parameters) {
        resolved.set(parameter, (overrides.contains(parameter) ? overrides : preset).text(parameter));
    }
    return resolved;
}

const Method& findMethod(const std::string& name) {
    const auto& table = methodTable();
    if (const auto found = std::ranges::find(table, name, &Method::name); found != table.end()) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(table, std::back_inserter(names), &Method::name);
    throw UsageError("There is no method '{}'. Did you mean '{}'?", name, nearestWord(name, names));
}

}  // namespace cohortex
