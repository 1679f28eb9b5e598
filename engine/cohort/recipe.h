#pragma once

#include "engine/cohort/condition.h"

#include <filesystem>
#include <optional>

namespace cohortex {

// How a cohort is made. Whatever is left empty is inferred and stated, or asked about if the files do not tell.
// recipeOptions() describes each member.

enum class Contents { Series, Matrices, Rows };
enum class Orientation { RegionsInColumns, RegionsInRows };
enum class StackAxis { First, Last };
/// Nilearn is the lower triangle with its diagonal, which is divided by the root of 2.
enum class Triangle { Upper, Lower, UpperDiagonal, LowerDiagonal, Nilearn };
enum class Asymmetry { Average, Upper, Lower };
enum class Scale { R, FisherZ, Raw };
enum class Match { Ids, Rows };
enum class Mismatch { Refuse, Accept };

/// In place of a covariate's column, so that none is inferred.
constexpr const char* kNoColumn = "none";
/// In place of the column of people: the part that look-alike IDs share.
constexpr const char* kIdStem = "stem";

/// Which files are read, and what they hold.
struct Source {
    std::filesystem::path path;      ///< A folder, one file that holds the whole cohort, or a project.
    std::filesystem::path scanList;  ///< In place of the path.
    std::vector<std::string> patterns;

    std::string glob;
    std::filesystem::path table;
    std::vector<std::filesystem::path> joinedTables;  ///< Their columns are added to the table's, by ID.
    std::string sheet;
    std::string idColumn;
    std::string siteColumn;
    std::string familyColumn;
    std::string ageColumn;
    std::string sexColumn;
    std::string motionColumn;
    std::string atlas;  ///< A built-in atlas's name, or a path.
    std::filesystem::path regionNames;
    std::filesystem::path regionCoordinates;
    std::vector<std::string> dropRegions;
    std::string regionRange;  ///< FIRST:LAST, counted from 1.
    std::string variable;
    std::optional<Contents> contents;
    std::optional<Orientation> orientation;
    std::optional<StackAxis> stackAxis;
    std::optional<Triangle> triangle;
    std::optional<Asymmetry> asymmetry;
    std::optional<Scale> scale;
    std::optional<Match> match;
    std::optional<Mismatch> mismatch;
    bool demo = false;
    int demoSubjects = 0;  ///< 0 takes the demo's own.
    int demoRegions = 0;
    int demoSeed = 0;
    /// The path is a project, whose own later choices are ignored. The other members, and the cleaning, then only
    /// record how its scans were read.
    bool asImported = false;
    std::vector<std::string> measureOptions;  ///< MEASURE:OPTION=VALUE, each in place of that option for one measure.
    bool demoTrial = false;
    std::string personColumn;  ///< Or kIdStem.
    std::string visitRows;     ///< COLUMN:VISIT=VALUE,...
    std::string visitOrder;    ///< With commas between the names.

    bool operator==(const Source&) const = default;
};

/// A scan that cleaning leaves shorter is left out.
constexpr int kFewestCleanTimePoints = 35;

struct Cleaning {
    std::vector<std::string> confounds;
    bool detrend = false;
    std::optional<double> highPass;
    std::optional<double> lowPass;
    std::optional<double> repetitionTime;  ///< In place of whatever the scans state.
    std::optional<double> scrub;
    std::optional<double> usualRepetitionTime;  ///< A model's own, for new scans that state none.
    int crop = 0;                               ///< Volumes kept of every scan; 0 keeps all.

    bool any() const { return !confounds.empty() || detrend || highPass || lowPass || scrub || crop > 0; }
    bool operator==(const Cleaning&) const = default;
};

struct GroupName {
    std::string value;
    std::string name;

    bool operator==(const GroupName&) const = default;
};

/// Groups made by K-means on behavioural scores, as Ma et al. make them for healthy people. No scan has a say in them.
struct ScoreGrouping {
    std::vector<std::string> columns;
    int count = 2;

    bool operator==(const ScoreGrouping&) const = default;
};

enum class LabelKind {
    Groups,
    Score,
    WhicheverFits  ///< A score if the column looks like one. A cohort's own recipe says which it was.
};

/// Parts a score into those below it and the others.
struct Threshold {
    double value = 0;

    bool operator==(const Threshold&) const = default;
};

/// A column that is made from the table's others. engine/cohort/new_columns.h has the rules.
struct NewColumn {
    std::string name;
    std::string rule;

    bool operator==(const NewColumn&) const = default;
};

/// What is to be told from the scans, and which further columns might tell it too.
struct TargetChoice {
    std::string labelColumn;
    std::string positive;
    std::vector<GroupName> groupNames;
    bool ungrouped = false;
    ScoreGrouping scores;
    std::vector<std::string> covariates;
    LabelKind kind = LabelKind::Groups;
    std::optional<Threshold> cut;
    std::vector<std::string> classColumns;   ///< Taken as classes, whatever their cells suggest.
    std::vector<std::string> numberColumns;  ///< Taken as quantities.
    std::vector<NewColumn> newColumns;

    bool hasContinuousTarget() const { return kind == LabelKind::Score && !cut; }
    bool takesLabels() const { return !ungrouped && scores.columns.empty(); }
    /// Those that the target is made from.
    std::vector<std::string> columns() const { return takesLabels() ? std::vector{labelColumn} : scores.columns; }
    bool operator==(const TargetChoice&) const = default;
};

/// In place of a visit's name, for every visit.
constexpr const char* kAllVisits = "all";
/// In place of two visits, for each person's slope over all of theirs.
constexpr const char* kSlope = "slope";

/// What stands for a person who was scanned at several visits.
struct VisitChoice {
    std::string visit;
    std::string change;       ///< FROM,TO or kSlope.
    bool randomised = false;  ///< The change is adjusted for each connection's first value.

    bool empty() const { return visit.empty() && change.empty(); }
    bool operator==(const VisitChoice&) const = default;
};

struct Selection {
    std::vector<Condition> where;      ///< All must hold.
    std::vector<std::string> exclude;  ///< Subject::id, or the person for all scans of one.
    std::vector<std::string> balance;  ///< Covariates or columns on which the groups are matched, last of all.
    VisitChoice visits;
    std::vector<std::string> measures;  ///< None stands for all.

    bool operator==(const Selection&) const = default;
};

struct Recipe {
    Source source;
    Cleaning cleaning;
    TargetChoice target;
    Selection selection;

    bool operator==(const Recipe&) const = default;
};

}  // namespace cohortex
