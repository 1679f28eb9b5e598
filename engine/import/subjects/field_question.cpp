#include "engine/import/subjects/field_question.h"

#include "engine/cohort/columns.h"
#include "engine/import/files/name_words.h"
#include "engine/import/files/path_pattern.h"
#include "engine/import/subjects/field_roles.h"

namespace cohortex {
namespace {

/// One way to read a field.
struct FieldReading {
    FieldRole role = FieldRole::Ignored;
    bool partOfPerson = false;
    const char* meaning = "";
};

/// The likeliest first. A field is `within` people if it tells one person's scans apart. The rarer readings are
/// only for one that is asked about `alone`, or for runs `afterVisits`, since those of several fields multiply.
std::vector<FieldReading> readingsOfField(const PathField& field, bool within, bool alone, bool afterVisits,
                                          bool beforePerson, bool tableHasPeople, bool wantsGroups) {
    std::vector<FieldReading> readings;
    if (!within) {
        readings = {{FieldRole::Site, false, "sites"},
                    {FieldRole::Measure, false, "atlases or measures"},
                    {FieldRole::Column, false, "something else"}};
    } else if (countsOccasions(field.values)) {
        readings = {{FieldRole::Visit, false, "visits"},
                    {FieldRole::Run, false, "runs of one visit"},
                    {FieldRole::Measure, false, "measures"}};
    } else {
        readings = {{FieldRole::Measure, false, "measures"}, {FieldRole::Visit, false, "visits"}};
        if (alone || afterVisits) {
            readings.push_back({FieldRole::Run, false, "runs of one visit"});
        }
    }
    if (wantsGroups) {
        readings.insert(within ? readings.end() : readings.begin(),
                        {FieldRole::Group, false, within ? "conditions of the same people" : "groups"});
    }
    if (!tableHasPeople && within && !formFewSets(field.values)) {
        readings.push_back({FieldRole::Column, true, "parts of the people's names"});
    } else if (!tableHasPeople && within) {
        readings.push_back(wantsGroups ? FieldReading{FieldRole::Group, true, "groups of different people"}
                                       : FieldReading{FieldRole::Site, true, "sites of different people"});
        if (const bool groups = areGroupNames(distinctValues(field.values)); !wantsGroups && (alone || groups)) {
            readings.insert(groups ? readings.begin() : readings.end(), {FieldRole::Column, true, "different people"});
        }
    } else if (!tableHasPeople && !formFewSets(field.values)) {
        readings.insert(beforePerson ? readings.begin() : readings.end(),
                        {FieldRole::Person, false, "the people, each with several visits"});
    }
    return readings;
}

/// Fields that vary in step are read as one.
void takeReading(PathFields& fields, int asked, const FieldReading& reading) {
    const std::vector<int> order = numbered(fields[asked].values);
    for (PathField& field : fields) {
        if (field.role == FieldRole::Person && reading.role == FieldRole::Person) {
            field.role = FieldRole::Visit;
        } else if (field.role == FieldRole::Unexplained && numbered(field.values) == order) {
            field.role = FieldRole::Ignored;
        }
    }
    fields[asked].role = reading.role;
    fields[asked].partOfPerson = reading.partOfPerson;
}

/// Every combination of readings, up to a number that can still be read through.
void offerReadings(const PathFields& fields, const Texts& keys, const std::string& meaning, bool tableHasPeople,
                   bool wantsGroups, std::vector<Ambiguity::Choice>& choices) {
    constexpr std::size_t kMostPatterns = 64;
    const auto open = std::ranges::find(fields, FieldRole::Unexplained, &PathField::role);
    if (open == fields.end()) {
        choices.push_back({patternText(fields), meaning});
        return;
    }
    const bool within = !followsFrom(open->values, keys);
    const bool beforePerson = open < std::ranges::find(fields, FieldRole::Person, &PathField::role);
    const bool alone = meaning.empty() && std::ranges::count(fields, FieldRole::Unexplained, &PathField::role) == 1;
    const std::vector<FieldRole> roles = convertAll(fields, &PathField::role);
    for (const FieldReading& reading : readingsOfField(*open, within, alone, contains(roles, FieldRole::Visit),
                                                       beforePerson, tableHasPeople, wantsGroups)) {
        if (choices.size() >= kMostPatterns) {
            return;
        }
        if (reading.role != FieldRole::Measure && reading.role != FieldRole::Column &&
            reading.role != FieldRole::Person && contains(roles, reading.role)) {
            continue;
        }
        PathFields read = fields;
        takeReading(read, static_cast<int>(open - fields.begin()), reading);
        Texts values = distinctValues(open->values);
        std::ranges::replace(values, std::string(), std::string("none"));
        offerReadings(
            read, keys,
            fmt::format("{}{}{} are {}", meaning, meaning.empty() ? "" : "; ", shortList(values, 3), reading.meaning),
            tableHasPeople, wantsGroups && reading.role != FieldRole::Group, choices);
    }
}

/// Whether the fields' own pattern finds them again.
bool fitOnePattern(const PathFields& fields, const Texts& paths) {
    const PathFields again = PathPattern(patternText(fields)).fieldsOf(paths);
    return std::ranges::all_of(std::array{FieldRole::Unexplained, FieldRole::Person}, [&](FieldRole role) {
        const auto has = [&](const PathField& field) { return field.role == role; };
        return joinedValues(again, paths.size(), has) == joinedValues(fields, paths.size(), has);
    });
}

/// Where only some paths have a part, as those in a folder "old" do, the answer that reads the others alone.
std::vector<Ambiguity::Choice> answerThatLeavesOut(PathFields fields, const Texts& paths) {
    const auto open = std::ranges::find(fields, FieldRole::Unexplained, &PathField::role);
    const Texts values = open->values;
    fields.erase(open);
    if (contains(convertAll(fields, &PathField::role), FieldRole::Unexplained) ||
        std::ranges::none_of(fields, &PathField::namesPerson)) {
        return {};
    }
    const PathPattern pattern(patternText(fields));
    const auto isRight = [&](int scan) { return pattern.matches(paths[scan]) == values[scan].empty(); };
    if (!contains(values, "") || !std::ranges::all_of(indicesBelow(std::ssize(paths)), isRight)) {
        return {};
    }
    return {{patternText(fields), fmt::format("leave out the scans with '{}'", std::ranges::max(values))}};
}

}  // namespace

std::optional<Ambiguity> questionOfFields(const PathFields& fields, const Texts& paths, const std::string& stack,
                                          const std::vector<Ambiguity::Choice>& kinds, bool tableHasPeople,
                                          bool wantsGroups) {
    const auto open = std::ranges::find(fields, FieldRole::Unexplained, &PathField::role);
    if (open == fields.end()) {
        return std::nullopt;
    }
    const std::string finding = fmt::format(
        "Nothing explains a part of the scans' paths, as '{1}' in {2}{0}. It may "
        "tell people, visits or measures apart.",
        stack.empty() || !parseNumber(open->values.front()) ? "" : ", of an array of " + stack,
        std::ranges::max(open->values), paths[std::ranges::max_element(open->values) - open->values.begin()]);
    const Texts keys = explainedKeys(fields, Texts(paths.size()), paths);
    // Names of several schemes leave a field that holds most of each name, and so has a value for each file.
    const auto isJumble = [&](const PathField& field) {
        return field.role == FieldRole::Unexplained && distinctCount(field.values) > distinctCount(keys) &&
               !formFewSets(field.values) && !countsOccasions(field.values);
    };
    const bool linedUp = fitOnePattern(fields, paths);
    if (kinds.size() > 1 && (!linedUp || std::ranges::any_of(fields, isJumble))) {
        return Ambiguity("The files are of several kinds, whose names follow no one pattern.", "glob", kinds,
                         "To read several kinds together, give a --pattern for each.");
    }
    const std::vector<Ambiguity::Choice> leavesOut = answerThatLeavesOut(fields, paths);
    if (!linedUp && !leavesOut.empty()) {
        return Ambiguity(finding, "pattern", leavesOut, "To read those too, give a second --pattern for them.");
    }
    if (!linedUp) {
        throw Error("{} The paths are too unlike for one pattern. Choose files with --glob, give several "
                    "--pattern, or correct the scan list, which inspect --write-scans drafts.",
                    finding);
    }
    std::vector<Ambiguity::Choice> choices;
    offerReadings(fields, keys, {}, tableHasPeople, wantsGroups, choices);
    const bool alone = std::ranges::count(fields, FieldRole::Unexplained, &PathField::role) == 1;
    choices.insert(namesScansSetAside(std::ranges::max(open->values)) ? choices.begin() : choices.end(),
                   leavesOut.begin(), leavesOut.end());
    std::string advice;
    // A further axis of an array is as often of bands as of visits.
    if (alone && stack.empty() && countsOccasions(open->values) && !followsFrom(open->values, keys)) {
        advice = "--visit all also takes them for visits. ";
    } else if (kinds.size() > 1) {
        advice = fmt::format("--glob reads one kind of file alone, such as '{}'. ", kinds.front().value);
    }
    return Ambiguity(finding, "pattern", choices,
                     advice +
                         "A scan list can say more: draft one with inspect --write-scans, and open it with --scans.");
}

}  // namespace cohortex
