#include "engine/cohort/recipe_options.h"

#include "engine/cohort/atlas.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/new_columns.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <limits>

namespace cohortex {
namespace {

using Path = std::filesystem::path;

/// Reads and writes the values of one option, by the type of its member.
struct ValueSpelling {
    std::string option;
    Texts choices;

    void read(std::string& member, const std::string& text) const { member = text; }
    void read(Path& member, const std::string& text) const { member = utf8Path(text); }
    void read(bool& member, const std::string& /*text*/) const { member = true; }
    void read(Condition& member, const std::string& text) const { member = Condition::parse(text); }
    void read(int& member, const std::string& text) const {
        const double number = parseNumber(text).value_or(0);
        if (number < 1 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
            throw UsageError("--{} takes a whole number from 1, not '{}'.", option, text);
        }
        member = static_cast<int>(number);
    }
    void read(std::optional<double>& member, const std::string& text) const {
        if (parseNumber(text).value_or(0) <= 0) {
            throw UsageError("--{} takes a number above 0, not '{}'.", option, text);
        }
        member = parseNumber(text);
    }
    void read(std::optional<Threshold>& member, const std::string& text) const {
        const double value = cellNumber(text).value_or(NAN);
        if (!std::isfinite(value)) {
            throw UsageError("--{} takes a number, not '{}'.", option, text);
        }
        member = {value};
    }

    void read(GroupName& member, const std::string& text) const {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || trimmed(text.substr(equals + 1)).empty()) {
            throw UsageError("--{} takes VALUE=NAME, such as 1=autism, not '{}'.", option, text);
        }
        member = {text.substr(0, equals), std::string(trimmed(text.substr(equals + 1)))};
    }
    void read(NewColumn& member, const std::string& text) const { member = parseNewColumn(text); }
    template <typename Choice>
    void read(std::optional<Choice>& member, const std::string& text) const {
        const auto found = std::ranges::find(choices, text);
        if (found == choices.end() && !text.empty()) {
            throw UsageError("--{} takes one of {}, not '{}'.", option, fmt::join(choices, ", "), text);
        }
        member = text.empty() ? std::nullopt : std::optional(static_cast<Choice>(found - choices.begin()));
    }
    template <typename Item>
    void read(std::vector<Item>& member, const std::string& text) const {
        Item item;
        read(item, text);
        member.push_back(std::move(item));
    }

    Texts write(const std::string& member) const { return {member}; }
    Texts write(const Path& member) const { return {utf8(member)}; }
    Texts write(bool /*member*/) const { return {""}; }
    Texts write(const Condition& member) const { return {member.text()}; }
    Texts write(int member) const { return {std::to_string(member)}; }
    Texts write(const std::optional<double>& member) const { return {fmt::format("{}", *member)}; }
    Texts write(const std::optional<Threshold>& member) const { return {fmt::format("{}", member->value)}; }
    Texts write(const GroupName& member) const { return {member.value + '=' + member.name}; }
    Texts write(const NewColumn& member) const { return {member.name + '=' + member.rule}; }
    template <typename Choice>
    Texts write(const std::optional<Choice>& member) const {
        return {choices.at(static_cast<std::size_t>(*member))};
    }
    template <typename Item>
    Texts write(const std::vector<Item>& member) const {
        return convertAll(member, [this](const Item& item) { return write(item).front(); });
    }
};

template <typename Member>
constexpr bool kIsList = false;
template <typename Item>
constexpr bool kIsList<std::vector<Item>> = true;

/// The members lead from the recipe to the value, such as &Recipe::source and &Source::glob.
template <auto... Members>
RecipeOption option(const char* name, const char* valueName, OptionKind kind, const char* help) {
    static const Recipe kUnset;
    const auto member = [](auto& recipe) -> auto& { return (recipe.*....*Members); };
    const ValueSpelling spelling{name, splitText(valueName, '|')};
    RecipeOption row{name, valueName, help, kind, kIsList<std::remove_cvref_t<decltype(member(kUnset))>>};
    row.set = [=](Recipe& recipe, const std::string& text) { spelling.read(member(recipe), text); };
    row.clear = [=](Recipe& recipe) { member(recipe) = member(kUnset); };
    row.values = [=](const Recipe& recipe) {
        return member(recipe) == member(kUnset) ? Texts() : spelling.write(member(recipe));
    };
    // Free text and files may name people.
    const bool mayName = kind == OptionKind::Text || kind == OptionKind::File;
    row.anonymousValues = [mayName, values = row.values, placeholder = spelling.choices.back()](const Recipe& recipe) {
        return mayName && !values(recipe).empty() ? Texts{placeholder} : values(recipe);
    };
    return row;
}

RecipeOption readingOption(RecipeOption row) {
    row.concernsReading = true;
    return row;
}

template <auto Member>
RecipeOption sourceOption(const char* name, const char* valueName, OptionKind kind, const char* help) {
    return readingOption(option<&Recipe::source, Member>(name, valueName, kind, help));
}

template <auto Member>
RecipeOption cleaningOption(const char* name, const char* valueName, OptionKind kind, const char* help) {
    return readingOption(option<&Recipe::cleaning, Member>(name, valueName, kind, help));
}

/// For a pattern of paths, which is typed with the system's own slash and kept with the forward one.
RecipeOption ofPaths(RecipeOption row) {
    row.set = [set = row.set](Recipe& recipe, const std::string& text) { set(recipe, utf8(utf8Path(text))); };
    return row;
}

/// For text that names groups, columns or regions, which every report shows anyway.
RecipeOption shown(RecipeOption row) {
    row.anonymousValues = row.values;
    return row;
}

RecipeOption shownAs(Texts (*anonymousValues)(const Recipe&), RecipeOption row) {
    row.anonymousValues = anonymousValues;
    return row;
}

/// The first value is the table, and any others are joined to it.
RecipeOption tablesOption() {
    RecipeOption row = sourceOption<&Source::table>(
        "table", "FILE", OptionKind::File, "The subject table: CSV, TSV or .xlsx; further ones are joined to it by ID");
    row.repeatable = true;
    row.set = [](Recipe& recipe, const std::string& text) {
        (recipe.source.table.empty() ? recipe.source.table : recipe.source.joinedTables.emplace_back()) =
            utf8Path(text);
    };
    row.clear = [](Recipe& recipe) {
        recipe.source.table.clear();
        recipe.source.joinedTables.clear();
    };
    row.values = [first = row.values](const Recipe& recipe) {
        Texts tables = first(recipe);
        for (const Path& table : recipe.source.joinedTables) {
            tables.push_back(utf8(table));
        }
        return tables;
    };
    return row;
}

RecipeOption trialOption() {
    RecipeOption row = sourceOption<&Source::demoTrial>("demo-trial", "", OptionKind::Switch,
                                                        "Use the simulated trial, with two arms and two visits");
    row.set = [](Recipe& recipe, const std::string& /*text*/) { recipe.source.demo = recipe.source.demoTrial = true; };
    return row;
}

/// --label and --target name one column, and say how it is read.
RecipeOption labelOption(const char* name, LabelKind kind, const char* help) {
    RecipeOption row{name, "COLUMN", help, OptionKind::Column};
    const auto owns = [kind](const TargetChoice& target) {
        return !target.labelColumn.empty() && (target.kind == LabelKind::Score) == (kind == LabelKind::Score);
    };
    row.set = [=](Recipe& recipe, const std::string& text) {
        if (!recipe.target.labelColumn.empty() && !owns(recipe.target)) {
            throw UsageError("--label names groups, and --target a score. Give one of the two.");
        }
        recipe.target.labelColumn = text;
        recipe.target.kind = kind;
    };
    row.clear = [](Recipe& recipe) {
        recipe.target.labelColumn.clear();
        recipe.target.kind = LabelKind::Groups;
    };
    row.values = row.anonymousValues = [=](const Recipe& recipe) {
        return Texts(owns(recipe.target) ? 1 : 0, recipe.target.labelColumn);
    };
    return row;
}

Texts anonymousAtlas(const Recipe& recipe) {
    const std::string& atlas = recipe.source.atlas;
    if (atlas.empty()) {
        return {};
    }
    return {isBuiltInAtlas(atlas.substr(0, atlas.find(':'))) ? atlas : "FILE"};
}

/// Only groups, sites, sexes and ranges of age or motion are known to describe many people at once.
Texts anonymousConditions(const Recipe& recipe) {
    const Source& source = recipe.source;
    return convertAll(recipe.selection.where, [&](Condition condition) {
        const auto concerns = [&](const Texts& columns) { return findColumn(columns, condition.column).has_value(); };
        const bool general = condition.values == "*" ||
                             concerns({recipe.target.labelColumn, source.siteColumn, source.sexColumn}) ||
                             (condition.isRange() && concerns({source.ageColumn, source.motionColumn}));
        condition.values = general ? condition.values : "VALUES";
        return condition.text();
    });
}

}  // namespace

const std::vector<RecipeOption>& recipeOptions() {
    using enum OptionKind;
    constexpr auto target = &Recipe::target;
    static const std::vector<RecipeOption> table = {
        sourceOption<&Source::demo>("demo", "", Switch, "Use the simulated cohort"),
        trialOption(),
        sourceOption<&Source::demoSubjects>("demo-subjects", "N", Number, "Subjects in the simulated cohort"),
        sourceOption<&Source::demoRegions>("demo-regions", "N", Number, "Regions in the simulated cohort"),
        sourceOption<&Source::demoSeed>("demo-seed", "N", Number, "The seed of the simulated cohort"),
        sourceOption<&Source::scanList>("scans", "LIST", File,
                                        "A list with a row for each scan, in place of the cohort's folder"),
        ofPaths(sourceOption<&Source::patterns>(
            "pattern", "TEXT", Text,
            "What the parts of the scans' paths stand for, such as '{group}/{person}_{visit}.csv'")),
        shown(option<&Recipe::selection, &Selection::measures>(
            "measure", "NAMES", Text,
            "The measures to use, where people have several; the first is the one that is shown and tested")),
        sourceOption<&Source::measureOptions>(
            "for-measure", "NAME:OPTION=VALUE", Text,
            "How one measure alone is read, such as FA:scale=raw or cc200:atlas=craddock-200"),
        shown(option<&Recipe::selection, &Selection::visits, &VisitChoice::visit>(
            "visit", "NAME|all", Text,
            "The visit to analyse, or all of them pooled. SCORE@VISIT and SCORE@change then name a column's values at "
            "other visits")),
        shown(option<&Recipe::selection, &Selection::visits, &VisitChoice::change>(
            "change", "FROM,TO|slope", Text,
            "Analyse each person's change between two visits, or their slope over all of theirs")),
        option<&Recipe::selection, &Selection::visits, &VisitChoice::randomised>(
            "randomised", "", Switch,
            "The arms were allotted at random: adjust their difference in change for each connection's first value"),
        shown(sourceOption<&Source::visitOrder>(
            "visit-order", "NAMES", Text,
            "The visits from first to last, if their names do not tell, such as acute,subacute,chronic")),
        shown(sourceOption<&Source::visitRows>("visit-rows", "COLUMN:VISIT=VALUE,...", Text,
                                               "Which of a person's rows is of which visit, if the table names them "
                                               "otherwise than the scans, such as time:T1=0,T2=1")),
        ofPaths(sourceOption<&Source::glob>(
            "glob", "PATTERN", Text,
            "Read only the files whose names match, such as '*_timeseries.tsv', or 'FA/*' for a folder")),
        tablesOption(),
        sourceOption<&Source::sheet>("sheet", "NAME", Text,
                                     "The sheet of the subject table, if its workbook has several"),
        sourceOption<&Source::idColumn>("id", "COLUMN", Column, "The column of subject IDs"),
        labelOption("label", LabelKind::Groups, "The column of groups; with no table, each folder is a group"),
        labelOption("target", LabelKind::Score, "A column of scores to predict, in place of --label"),
        option<target, &TargetChoice::cut>("cut", "VALUE", Number,
                                           "Make two groups of the score: below this value, and the others"),
        shown(option<target, &TargetChoice::positive>("positive", "VALUE", Text,
                                                      "The group that a high score stands for")),
        shown(option<target, &TargetChoice::groupNames>("group-name", "VALUE=NAME", Text,
                                                        "Name a group, such as 1=autism")),
        option<target, &TargetChoice::ungrouped>("ungrouped", "", Switch,
                                                 "Read the subjects without labels, as one group"),
        shown(option<target, &TargetChoice::scores, &ScoreGrouping::columns>(
            "kmeans", "COLUMNS", Text, "Make the groups by K-means on these standardised scores, in place of --label")),
        option<target, &TargetChoice::scores, &ScoreGrouping::count>("kmeans-groups", "K", Number,
                                                                     "How many groups K-means makes; 2 unless given"),
        sourceOption<&Source::siteColumn>("site", "COLUMN", OptionalColumn,
                                          "The column of sites or scanners, or 'none'; a usual name is found unasked"),
        sourceOption<&Source::personColumn>(
            "person", "COLUMN", OptionalColumn,
            "The column of people, where IDs name scans; 'stem' for the part that IDs such as 101_1 and 101_2 share, "
            "or 'none'"),
        sourceOption<&Source::familyColumn>(
            "family", "COLUMN", OptionalColumn,
            "The column of families, whose members no split parts, or 'none'; a usual name is found unasked"),
        sourceOption<&Source::ageColumn>("age", "COLUMN", OptionalColumn,
                                         "The column of ages, or 'none'; a usual name is found unasked"),
        sourceOption<&Source::sexColumn>("sex", "COLUMN", OptionalColumn,
                                         "The column of sexes, or 'none'; a usual name is found unasked"),
        sourceOption<&Source::motionColumn>("motion", "COLUMN", OptionalColumn,
                                            "The column of head motion, or 'none'; a usual name is found unasked"),
        shown(option<target, &TargetChoice::covariates>(
            "covariate", "COLUMN", Text,
            "A further column that counts as a covariate, beside age, sex, site, motion and the number of volumes")),
        shown(option<target, &TargetChoice::classColumns>("classes", "COLUMN", Text,
                                                          "Take this column's numbers for the names of classes")),
        shown(option<target, &TargetChoice::numberColumns>(
            "numbers", "COLUMN", Text, "Take this column for a quantity, though it has few different numbers")),
        option<target, &TargetChoice::newColumns>("new-column", "NAME=RULE", Text, kNewColumnHelp),
        shownAs(anonymousConditions,
                option<&Recipe::selection, &Selection::where>(
                    "where", "COLUMN=VALUES", Text,
                    "Keep subjects with one of these values: A,B or a range 18:30 or * for any; != negates")),
        option<&Recipe::selection, &Selection::exclude>("exclude", "IDS", Text,
                                                        "Leave out these subjects, separated by commas"),
        shown(option<&Recipe::selection, &Selection::balance>(
            "balance", "COLUMNS", Text,
            "Keep a subset whose groups are matched on these: columns, or age, sex, site, motion and volumes")),
        option<&Recipe::source, &Source::asImported>(
            "as-imported", "", Switch,
            "Take a project's cohort as it was imported, without the groups and filters chosen in the window"),
        shownAs(anonymousAtlas,
                sourceOption<&Source::atlas>("atlas", "NAME|FILE", File,
                                             "A built-in atlas, a table of regions, a .node file or a label volume")),
        sourceOption<&Source::regionNames>("region-names", "FILE", File, "The regions' names, one a line"),
        sourceOption<&Source::regionCoordinates>("region-coordinates", "FILE", File,
                                                 "The regions' MNI positions, x y z on each line"),
        shown(sourceOption<&Source::dropRegions>("drop-region", "NAME", Text, "Leave out a region")),
        shown(sourceOption<&Source::regionRange>(
            "region-range", "FIRST:LAST", Text,
            "Read only these regions of each scan, counted from 1, as where atlases are joined")),
        sourceOption<&Source::variable>(
            "variable", "NAME", Text,
            "The variable, sheet or block to read from each file of scans; * stands for any text"),
        sourceOption<&Source::contents>("contents", "series|matrices|rows", Choice,
                                        "What a file holds: a time series, a matrix, or a row per subject"),
        sourceOption<&Source::orientation>("orientation", "regions-in-columns|regions-in-rows", Choice,
                                           "How time series are laid out"),
        sourceOption<&Source::stackAxis>("stack-axis", "first|last", Choice,
                                         "The axis of a three-dimensional array that counts subjects"),
        sourceOption<&Source::triangle>("triangle", "upper|lower|upper-diagonal|lower-diagonal|nilearn", Choice,
                                        "The triangle, read row by row, that a row of edges holds"),
        sourceOption<&Source::asymmetry>("asymmetry", "average|upper|lower", Choice,
                                         "How to make directed matrices symmetric"),
        sourceOption<&Source::scale>("scale", "r|fisher-z|raw", Choice,
                                     "What matrices hold; raw keeps counts and statistics as they are"),
        sourceOption<&Source::match>("match", "ids|rows", Choice, "Pair scans with the table by ID, or by their order"),
        sourceOption<&Source::mismatch>(
            "mismatch", "refuse|accept", Choice,
            "What to do if files, groups or sites differ in kind, or the scans do not fit the atlas"),
        shown(cleaningOption<&Cleaning::confounds>("confounds", "NAMES", Text,
                                                   "Regress out columns of each scan's fMRIPrep table, or the sets "
                                                   "motion, motion24, wm-csf, global and compcor")),
        cleaningOption<&Cleaning::detrend>("detrend", "", Switch, "Remove each time series' linear trend"),
        cleaningOption<&Cleaning::highPass>("high-pass", "HZ", Number, "Filter out frequencies below this"),
        cleaningOption<&Cleaning::lowPass>("low-pass", "HZ", Number, "Filter out frequencies above this"),
        cleaningOption<&Cleaning::repetitionTime>("tr", "SECONDS", Number,
                                                  "The repetition time, if no JSON file or image header states it"),
        cleaningOption<&Cleaning::scrub>("scrub", "MM", Number,
                                         "Leave out time points whose framewise displacement is above this"),
        cleaningOption<&Cleaning::crop>("crop", "VOLUMES", Number,
                                        "Keep only so many volumes of every scan, and leave out shorter scans"),
    };
    return table;
}

const RecipeOption& recipeOption(const std::string& name) {
    const auto found = std::ranges::find(recipeOptions(), name, &RecipeOption::name);
    if (found == recipeOptions().end()) {
        throw UsageError("There is no option --{}. Did you mean --{}?", name,
                         nearestWord(name, convertAll(recipeOptions(), &RecipeOption::name)));
    }
    return *found;
}

Texts recipeArguments(const Recipe& recipe, Naming naming) {
    const bool identified = naming == Naming::Identified;
    Texts words;
    if (!recipe.source.path.empty()) {
        words.push_back(identified ? utf8(recipe.source.path) : "COHORT");
    }
    for (const RecipeOption& row : recipeOptions()) {
        if (row.concernsReading && recipe.source.asImported) {
            continue;
        }
        for (const std::string& value : (identified ? row.values : row.anonymousValues)(recipe)) {
            words.push_back("--" + row.name);
            if (row.kind != OptionKind::Switch) {
                words.push_back(value);
            }
        }
    }
    return words;
}

Record recipeRecord(const Recipe& recipe) {
    Record record{{{"path", utf8(recipe.source.path)}}};
    for (const RecipeOption& row : recipeOptions()) {
        if (Texts values = row.values(recipe); !values.empty()) {
            record.fields[row.name] = std::move(values);
        }
    }
    return record;
}

Recipe restoreRecipe(const Record& record) {
    Recipe recipe{{.path = utf8Path(record.get<std::string>("path"))}};
    for (const RecipeOption& row : recipeOptions()) {
        for (const std::string& value : record.getOr<Texts>(row.name, {})) {
            row.set(recipe, value);
        }
    }
    return recipe;
}

}  // namespace cohortex
