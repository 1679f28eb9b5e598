#include "app/help_text.h"

#include "engine/core/text.h"

namespace cohortex {
namespace {

constexpr std::size_t kHelpWidth = 100;
constexpr std::size_t kHelpTermWidth = 30;

/// The text in lines that start at column `indent`, with the term before the first.
std::string helpEntry(const std::string& term, const std::string& text, std::size_t indent = kHelpTermWidth) {
    std::string result;
    std::string line = term.empty() ? "" : "  " + term;
    if (!term.empty() && line.size() + 2 > indent) {
        result = line + '\n';
        line.clear();
    }
    line.resize(indent, ' ');
    for (const std::string& word : splitText(text, ' ')) {
        if (line.size() > indent && line.size() + word.size() >= kHelpWidth) {
            result += line + '\n';
            line.assign(indent, ' ');
        }
        line += line.size() > indent ? " " + word : word;
    }
    return result + line + '\n';
}

}  // namespace

std::string usageLine(const Command& command) {
    return fmt::format("cohortex {}{}{}", command.name, command.name.empty() ? "" : " ", command.usage);
}

std::string optionSpelling(const Option& option) {
    return fmt::format("--{}{}{}{}", option.name, option.valueName.empty() ? "" : " ", option.valueName,
                       option.repeatable ? "..." : "");
}

std::string commandHelp(const Command& command) {
    std::string help = fmt::format("Usage: {}\n\n{}", usageLine(command), helpEntry("", command.summary, 0));
    for (const OptionGroup& group : command.groups) {
        help += fmt::format("\n{}:\n", group.title);
        for (const Option& option : group.options) {
            help += helpEntry(optionSpelling(option), option.help);
        }
    }
    help += command.examples.empty() ? "" : "\nExamples:\n";
    for (const std::string& example : command.examples) {
        help += fmt::format("  cohortex {} {}\n", command.name, example);
    }
    return help;
}

std::string programHelp() {
    std::string help = "Cohortex: similarity learning on brain networks. For research, not for diagnosis.\n\n"
                       "Usage: cohortex [PROJECT | COHORT]    opens the window; try cohortex --demo\n"
                       "       cohortex COMMAND ...           needs no display\n\nCommands:\n";
    for (const Command& command : commandTable()) {
        help += helpEntry(command.name, command.summary, 16);
    }
    return help + "\nRun cohortex COMMAND --help for a command's options, and cohortex --version for the version.\n"
                  "Exit status: 0 done, 1 the data or the run failed, 2 wrong usage, 130 interrupted.\n";
}

}  // namespace cohortex
