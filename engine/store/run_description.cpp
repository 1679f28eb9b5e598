#include "engine/store/run_description.h"

#include "engine/model/method.h"

namespace cohortex {
namespace {

QJsonObject jsonSettings(const Settings& settings) {
    QJsonObject object;
    for (const auto& [name, value] : settings.values()) {
        const bool choice = findParameter(name).kind == ParameterKind::Choice;
        object[QString::fromStdString(name)] =
            choice ? QJsonValue(QString::fromStdString(value)) : QJsonValue(settings.real(name));
    }
    return object;
}

QJsonObject jsonCohort(const Roster& roster) {
    QJsonObject groups;
    const auto sizes = roster.target.groupSizes();
    for (int group = 0; group < roster.target.groupCount(); ++group) {
        groups[QString::fromStdString(roster.target.groupNames[group])] = sizes[group];
    }
    QJsonObject cohort{{"subjects", roster.size()},
                       {"regions", roster.regionCount},
                       {"groups", groups},
                       {"positive", QString::fromStdString(roster.target.groupNames.at(roster.target.positiveGroup))},
                       {"simulated", roster.simulated},
                       {"fingerprint", QString::fromStdString(roster.fingerprint)}};
    if (roster.target.isContinuous()) {
        cohort.remove("groups");
        cohort.remove("positive");
        cohort["target"] = QString::fromStdString(roster.target.column);
    }
    return cohort;
}

}  // namespace

QJsonArray jsonTexts(const std::vector<std::string>& texts) {
    QJsonArray array;
    for (const std::string& text : texts) {
        array.append(QString::fromStdString(text));
    }
    return array;
}

QJsonObject describeRun(const std::string& command, const Roster& roster, const StudyPlan& plan) {
    QJsonArray inputs;
    for (const InputFile& input : roster.inputs) {
        inputs.append(QJsonObject{{"path", QString::fromStdString(input.path)},
                                  {"sha256", QString::fromStdString(input.sha256)}});
    }
    QJsonObject parameters;
    for (const std::string& method : plan.methods) {
        Settings settings = findMethod(method).resolve(plan.overrides);
        for (const SweepAxis& axis : plan.axes) {
            settings.unset(axis.parameter);
        }
        parameters[QString::fromStdString(method)] = jsonSettings(settings);
    }
    std::vector<std::string> arguments = recipeArguments(roster.recipe);
    std::ranges::copy(planArguments(plan), std::back_inserter(arguments));
    return {{"command", QString::fromStdString(command)},
            {"arguments", jsonTexts(arguments)},
            {"inputs", inputs},
            {"cohort", jsonCohort(roster)},
            {"plan", jsonTexts(planArguments(plan))},
            {"parameters", parameters},
            {"seed", static_cast<qint64>(plan.seed)}};
}

}  // namespace cohortex
