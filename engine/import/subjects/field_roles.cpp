#include "engine/import/subjects/field_roles.h"

#include "engine/core/parallel_lists.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/discovery.h"
#include "engine/import/files/name_words.h"

#include <fmt/format.h>

namespace cohortex {
namespace {

FieldRole roleInNames(const PathField& field) {
    const Texts values = distinctValues(field.values);
    if (!formFewSets(field.values) || (!field.wholeFolder && parseNumber(values.back()))) {
        return FieldRole::Unexplained;
    }
    if (areSiteNames(values)) {
        return FieldRole::Site;
    }
    return areGroupNames(values) ? FieldRole::Group : FieldRole::Unexplained;
}

FieldRole conventionalRole(const PathField& field, const Recipe& recipe) {
    const Texts values = distinctValues(field.values);
    if (std::ranges::any_of(recipe.selection.measures,
                            [&](const std::string& name) { return contains(values, name); })) {
        return FieldRole::Measure;
    }
    if (distinctCount(convertAll(values, withoutLabelledWords)) == 1) {
        // A field of several such words is left to levelsInPath().
        const Identity levels = levelsInPath(values.back());
        const bool oneWord = withoutLabelledWords(values.back()).empty() && levels.visit.empty() != levels.run.empty();
        return !oneWord ? FieldRole::Ignored : levels.run.empty() ? FieldRole::Visit : FieldRole::Run;
    }
    const auto isVisit = [](const std::string& value) {
        return withoutLabelledWords(value).empty() && !levelsInPath(value).visit.empty();
    };
    // As "baseline" beside "week8".
    if (std::ranges::any_of(values, isVisit) && std::ranges::all_of(values, [&](const std::string& value) {
            return isVisit(value) || stageOfVisit(value) != 0;
        })) {
        return FieldRole::Visit;
    }
    const auto named = [keys = convertAll(values, visitKey)](const std::string& visit) {
        return !visit.empty() && contains(keys, visitKey(visit));
    };
    const VisitChoice& visits = recipe.selection.visits;
    return (named(visits.visit) || std::ranges::any_of(splitText(visits.change, ','), named)) &&
                   formFewSets(field.values)
               ? FieldRole::Visit
               : FieldRole::Unexplained;
}

/// The first field that has about as many values as any, and a number in them if any has.
void findPerson(PathFields& fields) {
    const auto weight = [](const PathField& field) {
        const bool candidate = field.role == FieldRole::Unexplained && roleInNames(field) == FieldRole::Unexplained;
        const bool numbers = std::ranges::max(field.values).find_first_of("0123456789") != std::string::npos;
        return std::pair(candidate && numbers, candidate ? distinctCount(field.values) : 0);
    };
    const auto weights = convertAll(fields, weight);
    const auto most = std::ranges::max(weights);
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (weights[field].first == most.first && 2 * weights[field].second > most.second) {
            fields[field].role = FieldRole::Person;
            return;
        }
    }
}

void nameColumnsOfFields(PathFields& fields) {
    Texts names;
    bool afterPerson = false;
    for (PathField& field : fields) {
        const bool few = formFewSets(field.values);
        afterPerson = afterPerson || (field.role == FieldRole::Person && !few);
        if (field.column.empty() &&
            (field.role == FieldRole::Unexplained || (field.role == FieldRole::Person && few))) {
            field.column = afterPerson ? kSuffixColumn : kPrefixColumn;
            if (field.wholeFolder) {
                field.column = contains(names, kFolderColumn) ? kSubfolderColumn : kFolderColumn;
            }
            if ((!few && !field.wholeFolder) || contains(names, field.column)) {
                field.column = fmt::format("part{}", names.size() + 1);
            }
            names.push_back(field.column);
        }
    }
}

/// The groups and the sites, where their names are evident or an option names their column.
void findGroupsAndSites(PathFields& fields, const Texts& people, const Recipe& recipe, bool tableHasPeople,
                        bool byPlaces) {
    for (PathField& field : fields) {
        if (field.column.empty() || (field.role != FieldRole::Unexplained && field.role != FieldRole::Person)) {
            continue;
        }
        // "controls/con01" names its group twice.
        const bool repeated = std::ranges::any_of(fields, [&](const PathField& other) {
            return other.givesColumn() && numbered(other.values) == numbered(field.values);
        });
        const FieldRole evident = repeated ? FieldRole::Unexplained : roleInNames(field);
        const bool label = field.column == recipe.target.labelColumn;
        const bool named = label || field.column == recipe.source.siteColumn;
        const bool apart = followsFrom(field.values, people);
        // Folders of conditions hold the same people again, and folders of evident groups number theirs anew.
        const bool conditions = label && (tableHasPeople || (field.wholeFolder && !byPlaces));
        if (evident != FieldRole::Unexplained && (apart || !tableHasPeople)) {
            field.partOfPerson = field.role == FieldRole::Person || !apart;
            field.role = evident;
        } else if (named && (apart || conditions)) {
            field.partOfPerson = field.role == FieldRole::Person;
            field.role = FieldRole::Column;
        }
    }
}

/// Whether a field adds nothing to those that have a role: it repeats one, or is a further name of the person.
bool repeatsWhatIsKnown(const PathField& field, const PathFields& fields, const Texts& people, bool tableHasPeople) {
    const std::vector<int> order = numbered(field.values);
    const bool ofPerson = followsFrom(field.values, people);
    const auto inStep = [&](const PathField& other) {
        const bool tells = other.role == FieldRole::Person ? ofPerson
                                                           : other.givesColumn() || other.role == FieldRole::Visit ||
                                                                 other.role == FieldRole::Measure;
        return tells && numbered(other.values) == order;
    };
    const auto inId = [&](int scan) { return people[scan].find(field.values[scan]) != std::string::npos; };
    return std::ranges::any_of(fields, inStep) || order == numbered(people) ||
           (ofPerson && tableHasPeople && std::ranges::all_of(indicesBelow(std::ssize(people)), inId));
}

}  // namespace

Texts explainedKeys(const PathFields& fields, Texts keys, const Texts& paths) {
    const std::vector<Identity> identities = identitiesOf(fields, paths);
    const Texts groups = joinedValues(fields, paths.size(), &PathField::givesColumn);
    for (std::size_t scan = 0; scan < keys.size(); ++scan) {
        const Identity& own = identities[scan];
        keys[scan] = fmt::format("{}/{}/{}/{}/{}/{}", keys[scan], own.person.name, own.visit.name, own.run.name,
                                 own.measure.name, groups[scan]);
    }
    return keys;
}

void explainFields(PathFields& fields, const Texts& paths, const Recipe& recipe, const TableEvidence* table,
                   bool byPlaces) {
    for (PathField& field : fields) {
        field.role = field.role == FieldRole::Unexplained ? conventionalRole(field, recipe) : field.role;
    }
    if (!table && std::ranges::none_of(fields, &PathField::namesPerson)) {
        findPerson(fields);
    }
    nameColumnsOfFields(fields);
    const auto peopleNow = [&] {
        return table ? table->people : joinedValues(fields, paths.size(), &PathField::namesPerson);
    };
    findGroupsAndSites(fields, peopleNow(), recipe, table != nullptr, byPlaces);
    const Texts people = peopleNow();
    for (PathField& field : fields) {
        field.role = field.role == FieldRole::Unexplained && table ? table->roleOf(field) : field.role;
    }
    const Texts keys = explainedKeys(fields, people, paths);
    const bool poolsAll = !recipe.source.glob.empty() && recipe.source.mismatch == Mismatch::Accept;
    for (PathField& field : fields) {
        if (field.role != FieldRole::Unexplained) {
            continue;
        }
        const bool within = !followsFrom(field.values, keys);
        const auto isEnding = [](const std::string& value) { return isReadableFile(utf8Path("scan." + value)); };
        // Where the table has said who is who, a field that seldom repeats is a date or a further number.
        const bool detail =
            table && 2 * distinctCount(field.values) > distinctCount(keys) && !formFewSets(field.values);
        const bool respelled = distinctCount(convertAll(field.values, nameKey)) == 1;
        if (repeatsWhatIsKnown(field, fields, people, table != nullptr) || poolsAll ||
            (!within && (detail || respelled || std::ranges::all_of(field.values, isEnding)))) {
            field.role = FieldRole::Ignored;
        } else if (within &&
                   (recipe.selection.visits.visit == kAllVisits || recipe.selection.visits.change == kSlope) &&
                   countsOccasions(field.values)) {
            field.role = FieldRole::Visit;
        }
    }
}

std::vector<Identity> identitiesOf(const PathFields& fields, const Texts& paths) {
    const auto valuesOf = [&](FieldRole role) {
        return joinedValues(fields, paths.size(), [role](const PathField& field) { return field.role == role; });
    };
    const Texts people = joinedValues(fields, paths.size(), &PathField::namesPerson);
    Texts visits = valuesOf(FieldRole::Visit);
    const Texts runs = valuesOf(FieldRole::Run);
    const Texts measures = valuesOf(FieldRole::Measure);
    const bool measured = contains(convertAll(fields, &PathField::role), FieldRole::Measure);
    std::vector<Identity> identities = convertInParallel(paths, levelsInPath);
    // As in "101" beside "101_retest".
    if (distinctCount(visits) > 1 && std::ranges::all_of(identities, &VisitId::empty, &Identity::visit)) {
        std::ranges::replace(visits, std::string(), std::string("initial"));
    }
    for (std::size_t scan = 0; scan < paths.size(); ++scan) {
        Identity& own = identities[scan];
        own.person = {people[scan]};
        own.measure = {measures[scan].empty() && measured ? "plain" : measures[scan]};
        own.visit = visits[scan].empty() || visits[scan] == "ses-" + own.visit.name ? own.visit : VisitId{visits[scan]};
        own.run = runs[scan].empty() ? own.run : RunId{runs[scan]};
    }
    return identities;
}

ColumnTable tableOfFields(const PathFields& fields, std::size_t count) {
    ColumnTable table{"the paths", {}, std::vector<Texts>(count)};
    for (const PathField& field : fields) {
        if (!field.column.empty() && !contains(table.columns, field.column)) {
            table.columns.push_back(field.column);
            const Texts cells =
                joinedValues(fields, count, [&](const PathField& one) { return one.column == field.column; });
            for (std::size_t scan = 0; scan < count; ++scan) {
                table.rows[scan].push_back(cells[scan]);
            }
        }
    }
    return table;
}

}  // namespace cohortex
