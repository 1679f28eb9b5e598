#pragma once

#include "engine/core/job.h"
#include "engine/core/platform.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cohortex {

/// Declared as data, so that parsing, --help, the reference and the man page cannot disagree.
struct Option {
    std::string name;       ///< Without the dashes.
    std::string valueName;  ///< Empty for a switch.
    std::string help;
    bool repeatable = false;

    bool operator==(const Option&) const = default;
};

struct OptionGroup {
    std::string title;
    std::vector<Option> options;

    bool operator==(const OptionGroup&) const = default;
};

/// A parsed command line. Its accessors throw UsageError naming the option.
struct Arguments {
    std::vector<std::string> positionals;
    std::map<std::string, std::vector<std::string>> options;

    bool has(const std::string& name) const { return options.contains(name); }
    /// `what` is the name that the usage line gives it, such as "MODEL".
    const std::string& positional(std::size_t index, const std::string& what) const;
    std::vector<std::string> all(const std::string& name) const;
    std::string text(const std::string& name, const std::string& fallback = {}) const;
    std::string required(const std::string& name) const;
    std::filesystem::path requiredPath(const std::string& name) const { return utf8Path(required(name)); }
    std::optional<double> real(const std::string& name, double minimum, double maximum) const;
    std::optional<long long> integer(const std::string& name, long long minimum, long long maximum) const;
};

/// What a command needs of Qt's application object. On Windows the least of them makes a hidden window, which is slow.
enum class QtUse {
    None,
    Events,   ///< For the network, and for Slurm's jobs.
    Painting  ///< Fonts and painters, on the offscreen platform.
};

struct Command {
    std::string name;
    std::string usage;  ///< What follows the name, such as "COHORT RUN --out DIR".
    std::string summary;
    std::vector<OptionGroup> groups;

    /// Writes results to standard output. The job draws the progress bar, and stops on an interrupt.
    void (*run)(const Arguments& arguments, const Job& job) = nullptr;
    QtUse qt = QtUse::None;
    int maxPositionals = 1;
    std::vector<std::string> examples;  ///< What follows the name, as typed in a shell.
};

const std::vector<Command>& commandTable();

/// What runs when no command is named. It has no name, and makes its own QApplication.
Command windowCommand();

/// Throws UsageError with the nearest name.
const Command& findCommand(const std::string& name);

/// Parses the words after the command's name. Every command takes --help and --version. Throws UsageError.
Arguments parseArguments(const Command& command, const std::vector<std::string>& words);

}  // namespace cohortex
