#include "app/cohort_options.h"

#include "app/terminal.h"
#include "engine/cohort/columns.h"
#include "engine/store/project/loading.h"

namespace cohortex {

OptionGroup cohortOptions() {
    OptionGroup group{"Cohort"};
    for (const ImportOption& option : importOptionTable()) {
        group.options.push_back({option.name, option.valueName, option.help, option.repeatable()});
    }
    return group;
}

ImportOptions importOptionsFrom(const Arguments& arguments) {
    ImportOptions options;
    for (const ImportOption& option : importOptionTable()) {
        if (option.valueName.empty() && arguments.has(option.name)) {
            options.set(option.name, {});
        } else {
            for (const std::string& value : arguments.all(option.name)) {
                options.set(option.name, value);
            }
        }
    }
    return options;
}

Cohort readCohort(const Arguments& arguments, const Job& job) {
    ImportOptions options = importOptionsFrom(arguments);
    options.path = arguments.positionals.empty() ? std::string() : arguments.positionals.front();
    return loadCohort(options, job);
}

std::vector<std::string> exclusionLines(const Cohort& cohort, int mostNames) {
    std::map<std::string, std::vector<std::string>> namesByReason;
    for (const auto& [name, reason] : cohort.excluded) {
        namesByReason[reason].push_back(name);
    }
    std::vector<std::string> lines;
    lines.reserve(namesByReason.size());
    for (const auto& [reason, names] : namesByReason) {
        lines.push_back(fmt::format("{} ({}): {}.", reason, names.size(), shortList(names, mostNames)));
    }
    return lines;
}

Cohort openCohort(const Arguments& arguments, const Job& job) {
    Cohort cohort = readCohort(arguments, job);
    for (const std::string& note : cohort.notes) {
        printNote(note);
    }
    for (const std::string& line : exclusionLines(cohort, 3)) {
        printNote("Excluded. " + line);
    }
    return cohort;
}

}  // namespace cohortex
