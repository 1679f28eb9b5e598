#include "app/help/manual.h"

#include "engine/model/method.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

void extend(Manual& manual, const Manual& more) {
    manual.insert(manual.end(), more.begin(), more.end());
}

std::string invocation(const Command& command, const std::string& rest) {
    return fmt::format("cohortex {}{}{}", command.name, command.name.empty() ? "" : " ", rest);
}

std::vector<std::string> exampleLines(const Command& command) {
    std::vector<std::string> lines;
    lines.reserve(command.examples.size());
    for (const std::string& example : command.examples) {
        lines.push_back(invocation(command, example));
    }
    return lines;
}

void addOptions(ManualSection& section, const OptionGroup& group) {
    section.entryKind = "Option";
    for (const Option& option : group.options) {
        section.entries.push_back(
            {"--" + option.name, option.valueName + (option.repeatable ? "..." : ""), option.help});
    }
}

ManualSection groupSection(const OptionGroup& group) {
    ManualSection section{.heading = group.title, .nested = true};
    addOptions(section, group);
    return section;
}

/// The longer groups that several commands take, in the order of first use.
std::vector<OptionGroup> sharedGroups() {
    std::vector<OptionGroup> all;
    for (const Command& command : commandTable()) {
        all.insert(all.end(), command.groups.begin(), command.groups.end());
    }
    std::vector<OptionGroup> shared;
    for (const OptionGroup& group : all) {
        if (group.options.size() > 2 && std::ranges::count(all, group) > 1 && std::ranges::count(shared, group) == 0) {
            shared.push_back(group);
        }
    }
    return shared;
}

Manual commandReference(const Command& command, const std::vector<OptionGroup>& shared) {
    ManualSection section{.heading = command.name.empty() ? "The window" : command.name,
                          .nested = true,
                          .code = {invocation(command, command.usage)},
                          .text = command.summary};
    std::vector<std::string> sharedTitles;
    for (const OptionGroup& group : command.groups) {
        if (std::ranges::count(shared, group) > 0) {
            sharedTitles.push_back(group.title);
        } else {
            addOptions(section, group);
        }
    }
    section.text += sharedTitles.empty() ? "" : fmt::format(" Shared options: {}.", fmt::join(sharedTitles, "; "));
    return {section, {.code = exampleLines(command)}};
}

std::string allowedValues(const Parameter& parameter) {
    return parameter.kind == ParameterKind::Choice ? fmt::to_string(fmt::join(parameter.choices, "|"))
                                                   : fmt::format("{} to {}", parameter.minimum, parameter.maximum);
}

std::string defaultsOf(const Parameter& parameter) {
    std::map<std::string, std::vector<std::string>> departures;
    for (const Method& method : methodTable()) {
        if (method.heeds(parameter.name) && method.preset.text(parameter.name) != parameter.defaultValue) {
            departures[method.preset.text(parameter.name)].push_back(method.name);
        }
    }
    std::string text = "Default: " + parameter.defaultValue;
    for (const auto& [value, methods] : departures) {
        text += fmt::format("; {} for {}", value, fmt::join(methods, ", "));
    }
    return text + '.';
}

ManualSection statusSection() {
    return {.heading = "Exit status",
            .text = "Results go to standard output. Notes, errors and the progress bar go to standard error.",
            .entryKind = "Status",
            .entries = {{"0", "", "Done."},
                        {"1", "", "The data or the run failed."},
                        {"2", "", "Wrong usage."},
                        {"130", "", "Interrupted."}}};
}

ManualSection introduction() {
    return {.heading = "Usage",
            .code = {"cohortex [PROJECT | COHORT]", "cohortex COMMAND ...", "cohortex [COMMAND] --help",
                     "cohortex --version"},
            .text = "Cohortex learns which brain networks are alike, from a cohort of fMRI connectivity matrices. It "
                    "is for research, not for diagnosis. Without a command it opens the window (try cohortex --demo); "
                    "with one it needs no display. COHORT is --demo, or a folder or file with the cohort options."};
}

}  // namespace

Manual programManual() {
    ManualSection commands{.heading = "Commands"};
    for (const Command& command : commandTable()) {
        commands.entries.push_back({command.name, "", command.summary});
    }
    return {introduction(), commands, statusSection()};
}

Manual commandManual(const Command& command) {
    Manual manual{{.heading = "Usage", .code = {invocation(command, command.usage)}, .text = command.summary}};
    for (const OptionGroup& group : command.groups) {
        manual.push_back(groupSection(group));
    }
    if (!command.examples.empty()) {
        manual.push_back({.heading = "Examples", .code = exampleLines(command)});
    }
    return manual;
}

Manual methodManual() {
    ManualSection section{.heading = "Methods", .text = "The names that --methods takes.", .entryKind = "Method"};
    for (const Method& method : methodTable()) {
        const std::string heeded = fmt::format(" Parameters: {}.", fmt::join(method.parameters, ", "));
        section.entries.push_back({method.name, "", method.description + (method.parameters.empty() ? "" : heeded)});
    }
    return {section};
}

Manual parameterManual() {
    Manual manual{{.heading = "Parameters", .text = "The names that --set and --vary take, with their ranges."}};
    for (const Parameter& parameter : parameterTable()) {
        auto section = std::ranges::find(manual, parameter.section, &ManualSection::heading);
        if (section == manual.end()) {
            section = manual.insert(section, {.heading = parameter.section, .nested = true, .entryKind = "Parameter"});
        }
        section->entries.push_back(
            {parameter.name, allowedValues(parameter), fmt::format("{} {}", parameter.help, defaultsOf(parameter))});
    }
    return manual;
}

Manual referenceManual() {
    const std::vector<OptionGroup> shared = sharedGroups();
    Manual manual{introduction(), {.heading = "Commands"}};
    extend(manual, commandReference(windowCommand(), shared));
    for (const Command& command : commandTable()) {
        extend(manual, commandReference(command, shared));
    }
    manual.push_back({.heading = "Shared options", .text = "An option whose value ends in dots may be repeated."});
    for (const OptionGroup& group : shared) {
        manual.push_back(groupSection(group));
    }
    extend(manual, methodManual());
    extend(manual, parameterManual());
    manual.push_back(statusSection());
    return manual;
}

}  // namespace cohortex
