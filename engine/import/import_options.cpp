#include "engine/import/import_options.h"

#include "engine/core/error.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <limits>

namespace cohortex {
namespace {

void assignOption(std::string& member, const ImportOption& option, const std::string& value) {
    const std::vector<std::string> choices = splitText(option.valueName, '|');
    const bool free = choices.size() == 1 || option.valueName != lowered(option.valueName);
    if (!free && !value.empty() && std::ranges::find(choices, value) == choices.end()) {
        throw UsageError("--{} takes one of {}, not '{}'.", option.name, fmt::join(choices, ", "), value);
    }
    member = value;
}

void assignOption(std::vector<std::string>& member, const ImportOption& /*option*/, const std::string& value) {
    member.push_back(value);
}

void assignOption(bool& member, const ImportOption& /*option*/, const std::string& /*value*/) {
    member = true;
}

void assignOption(int& member, const ImportOption& option, const std::string& value) {
    const double number = parseNumber(value).value_or(0);
    if (number < 1 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
        throw UsageError("--{} takes a whole number from 1, not '{}'.", option.name, value);
    }
    member = static_cast<int>(number);
}

void assignOption(std::optional<double>& member, const ImportOption& option, const std::string& value) {
    if (parseNumber(value).value_or(0) <= 0) {
        throw UsageError("--{} takes a number above 0, not '{}'.", option.name, value);
    }
    member = parseNumber(value);
}

std::vector<std::string> optionValues(const std::string& member) {
    return std::vector<std::string>(member.empty() ? 0 : 1, member);
}

std::vector<std::string> optionValues(const std::vector<std::string>& member) {
    return member;
}

std::vector<std::string> optionValues(int member) {
    return optionValues(member == 0 ? std::string() : std::to_string(member));
}

std::vector<std::string> optionValues(const std::optional<double>& member) {
    return optionValues(member ? fmt::format("{}", *member) : std::string());
}

}  // namespace

const std::vector<ImportOption>& importOptionTable() {
    using O = ImportOptions;
    static const std::vector<ImportOption> table = {
        {"glob", "PATTERN", "Read only the files whose names match, such as '*_timeseries.tsv'", &O::glob},
        {"table", "FILE", "The subject table: CSV, TSV or .xlsx", &O::table},
        {"id", "COLUMN", "The column of subject IDs", &O::idColumn},
        {"label", "COLUMN", "The column of groups; with no table, each folder is a group", &O::labelColumn},
        {"positive", "VALUE", "The group that a high score stands for", &O::positive},
        {"group-name", "VALUE=NAME", "Name a group, such as 1=autism", &O::groupNames},
        {"ungrouped", "", "Read the subjects without labels, as one group", &O::ungrouped},
        {"kmeans", "COLUMNS", "Make the groups by K-means on these standardised scores, in place of --label",
         &O::kmeansColumns},
        {"kmeans-groups", "K", "How many groups K-means makes; 2 unless given", &O::kmeansGroups},
        {"site", "COLUMN", "The column of sites or scanners, or 'none'; a usual name is found unasked", &O::siteColumn},
        {"family", "COLUMN", "The column of families, whose members no split parts", &O::familyColumn},
        {"age", "COLUMN", "The column of ages, or 'none'; a usual name is found unasked", &O::ageColumn},
        {"sex", "COLUMN", "The column of sexes, or 'none'; a usual name is found unasked", &O::sexColumn},
        {"motion", "COLUMN", "The column of head motion, or 'none'; a usual name is found unasked", &O::motionColumn},
        {"where", "COLUMN=VALUES",
         "Keep subjects with one of these values: A,B or a range 18:30 or * for any; != negates", &O::where},
        {"exclude", "IDS", "Leave out these subjects, separated by commas", &O::exclude},
        {"atlas", "NAME|FILE", "A built-in atlas, a table of regions, a .node file or a label volume", &O::atlas},
        {"region-names", "FILE", "The regions' names, one a line", &O::regionNames},
        {"region-coordinates", "FILE", "The regions' MNI positions, x y z on each line", &O::regionCoordinates},
        {"drop-region", "NAME", "Leave out a region", &O::dropRegions},
        {"variable", "NAME", "The variable to read from MATLAB and .npz files", &O::variable},
        {"contents", "series|matrices|rows", "What a file holds: a time series, a matrix, or a row per subject",
         &O::contents},
        {"orientation", "regions-in-columns|regions-in-rows", "How time series are laid out", &O::orientation},
        {"stack-axis", "first|last", "The axis of a three-dimensional array that counts subjects", &O::stackAxis},
        {"triangle", "upper|lower", "The triangle, read row by row, that a row of edges holds", &O::triangle},
        {"asymmetry", "average|upper|lower", "How to make directed matrices symmetric", &O::asymmetry},
        {"scale", "r|fisher-z|raw", "What matrices hold; raw keeps counts and statistics as they are", &O::scale},
        {"match", "ids|rows", "Pair scans with the table by ID, or by their order", &O::match},
        {"confounds", "NAMES",
         "Regress out columns of each scan's fMRIPrep table, or the sets motion, motion24, wm-csf, global and compcor",
         &O::confounds},
        {"detrend", "", "Remove each time series' linear trend", &O::detrend},
        {"high-pass", "HZ", "Filter out frequencies below this", &O::highPass},
        {"low-pass", "HZ", "Filter out frequencies above this", &O::lowPass},
        {"tr", "SECONDS", "The repetition time, if no JSON file or image header states it", &O::repetitionTime},
        {"scrub", "MM", "Leave out time points whose framewise displacement is above this", &O::scrub},
        {"demo", "", "Use the simulated cohort", &O::demo},
        {"demo-subjects", "N", "Subjects in the simulated cohort", &O::demoSubjects},
        {"demo-regions", "N", "Regions in the simulated cohort", &O::demoRegions},
        {"demo-seed", "N", "The seed of the simulated cohort", &O::demoSeed},
    };
    return table;
}

const ImportOption& importOption(const std::string& name) {
    std::vector<std::string> names;
    for (const ImportOption& option : importOptionTable()) {
        if (option.name == name) {
            return option;
        }
        names.push_back(option.name);
    }
    throw UsageError("There is no option --{}. Did you mean --{}?", name, nearestWord(name, names));
}

void ImportOptions::set(const std::string& option, const std::string& value) {
    const ImportOption& entry = importOption(option);
    std::visit([&](auto member) { assignOption(this->*member, entry, value); }, entry.member);
}

void ImportOptions::clear(const std::string& option) {
    std::visit([&](auto member) { this->*member = {}; }, importOption(option).member);
}

std::vector<std::string> ImportOptions::values(const std::string& option) const {
    return std::visit([&](auto member) { return optionValues(this->*member); }, importOption(option).member);
}

std::vector<std::string> ImportOptions::toArguments() const {
    std::vector<std::string> words = optionValues(path);
    for (const ImportOption& option : importOptionTable()) {
        for (const std::string& value : values(option.name)) {
            words.push_back("--" + option.name);
            if (!option.valueName.empty()) {
                words.push_back(value);
            }
        }
    }
    return words;
}

ImportOptions ImportOptions::fromArguments(const std::vector<std::string>& words) {
    ImportOptions options;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (!word->starts_with("--")) {
            options.path = *word;
            continue;
        }
        const ImportOption& option = importOption(word->substr(2));
        if (!option.valueName.empty() && ++word == words.end()) {
            throw UsageError("--{} needs a value.", option.name);
        }
        options.set(option.name, *word);
    }
    return options;
}

}  // namespace cohortex
