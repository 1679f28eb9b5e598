#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cohortex {

/// How to open a cohort. Whatever is left empty is inferred and stated, or asked about if the files do not tell.
/// importOptionTable() describes each member and lists its choices.
struct ImportOptions {
    std::string path;  ///< A folder, or one file that holds the whole cohort.
    std::string glob;
    std::string table;

    std::string idColumn;
    std::string labelColumn;
    std::string positive;
    std::vector<std::string> groupNames;  ///< Such as "1=autism".
    bool ungrouped = false;
    std::vector<std::string> kmeansColumns;
    int kmeansGroups = 0;  ///< 0 makes two.
    std::string siteColumn;
    std::string familyColumn;
    std::string ageColumn;
    std::string sexColumn;
    std::string motionColumn;
    std::vector<std::string> where;
    std::vector<std::string> exclude;

    std::string atlas;
    std::string regionNames;
    std::string regionCoordinates;
    std::vector<std::string> dropRegions;

    std::string variable;
    std::string contents;
    std::string orientation;
    std::string stackAxis;
    std::string triangle;
    std::string asymmetry;
    std::string scale;
    std::string match;

    std::vector<std::string> confounds;
    bool detrend = false;
    std::optional<double> highPass;
    std::optional<double> lowPass;
    std::optional<double> repetitionTime;
    std::optional<double> scrub;

    bool demo = false;
    int demoSubjects = 0;  ///< 0 takes the demo's own.
    int demoRegions = 0;
    int demoSeed = 0;

    /// Sets an option as the command line spells it, without the dashes; one that may be repeated gains a value.
    /// Throws UsageError for an unknown name or a value that the option does not take.
    void set(const std::string& option, const std::string& value);

    void clear(const std::string& option);

    /// As set() takes them; empty if the option is not set.
    std::vector<std::string> values(const std::string& option) const;

    /// The command-line words that give these options.
    std::vector<std::string> toArguments() const;
    static ImportOptions fromArguments(const std::vector<std::string>& words);

    bool operator==(const ImportOptions&) const = default;
};

struct ImportOption {
    std::string name;       ///< Without the dashes.
    std::string valueName;  ///< Empty for a switch; choices are joined by '|'.
    std::string help;
    std::variant<std::string ImportOptions::*, std::vector<std::string> ImportOptions::*, bool ImportOptions::*,
                 int ImportOptions::*, std::optional<double> ImportOptions::*>
        member;

    bool repeatable() const { return std::holds_alternative<std::vector<std::string> ImportOptions::*>(member); }
};

/// Every option but the path.
const std::vector<ImportOption>& importOptionTable();

/// Throws UsageError with the nearest name.
const ImportOption& importOption(const std::string& name);

}  // namespace cohortex
