#include "engine/import/subjects/enrolment.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/grouping.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/subjects/usual_columns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

namespace cohortex {
namespace {

/// The column's value in every row; all empty if there is no such column.
std::vector<std::string> covariateCells(const ColumnTable& table, const std::string& column) {
    return column.empty() || column == "none" ? std::vector<std::string>(table.rows.size())
                                              : unifiedSpellings(table.column(requireColumn(table.columns, column)));
}

void inferCovariateColumns(const ColumnTable& table, ImportOptions& options, std::vector<std::string>& notes) {
    std::vector<std::string> found;
    for (const auto& [role, name, column] : {std::tuple(ColumnRole::Site, "site", &options.siteColumn),
                                             std::tuple(ColumnRole::Age, "age", &options.ageColumn),
                                             std::tuple(ColumnRole::Sex, "sex", &options.sexColumn),
                                             std::tuple(ColumnRole::Motion, "motion", &options.motionColumn)}) {
        if (const auto usual = usualColumn(table.columns, role); usual && column->empty()) {
            *column = table.columns[*usual];
            found.push_back(fmt::format("{} from '{}'", name, *column));
        }
    }
    if (!found.empty()) {
        notes.push_back(fmt::format("Covariates are taken by their usual names: {}.", shortList(found)));
    }
}

std::vector<Covariates> covariatesOfRows(const ColumnTable& table, const ImportOptions& options,
                                         std::vector<std::string>& notes) {
    const auto sites = covariateCells(table, options.siteColumn);
    const auto sexes = covariateCells(table, options.sexColumn);
    const auto ages = covariateCells(table, options.ageColumn);
    const auto motions = covariateCells(table, options.motionColumn);
    std::set<std::string> unread;
    const auto number = [&](const std::string& cell) {
        const auto value = cellNumber(cell);
        if (!cell.empty() && !(value && std::isfinite(*value))) {
            unread.insert(fmt::format("'{}'", cell));
        }
        return value && std::isfinite(*value) ? value : std::nullopt;
    };
    std::vector<Covariates> covariates;
    covariates.reserve(table.rows.size());
    static const std::map<std::string, std::string> sexNames = {{"m", "M"}, {"male", "M"}, {"f", "F"}, {"female", "F"}};
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const auto sex = sexNames.find(valueKey(sexes[row]));
        covariates.push_back(
            {sites[row], sex == sexNames.end() ? sexes[row] : sex->second, number(ages[row]), number(motions[row])});
    }
    if (!unread.empty()) {
        notes.push_back(fmt::format("These ages or motions are not numbers, and count as missing: {}.",
                                    shortList({unread.begin(), unread.end()})));
    }
    return covariates;
}

/// The scans that have a row and an ID, in order of their IDs; the others are listed.
std::vector<int> pairedScans(const ScanSource& source, const Pairing& pairing, Cohort& cohort) {
    std::vector<int> scans;
    for (int scan = 0; scan < std::ssize(source.entries); ++scan) {
        const std::string name = fileName(utf8Path(source.entries[scan].origin));
        if (pairing.rows[scan] < 0) {
            const std::string& id = source.entries[scan].names.front();
            cohort.excluded.push_back({name.starts_with(id) ? name : id, "Has no row in the subject table"});
        } else if (isMissingValue(pairing.ids[pairing.rows[scan]])) {
            cohort.excluded.push_back({name, "Has no ID"});
        } else {
            scans.push_back(scan);
        }
    }
    std::ranges::stable_sort(scans, naturalLess,
                             [&](int scan) -> const std::string& { return pairing.ids[pairing.rows[scan]]; });
    return scans;
}

void numberRepeatedScans(std::vector<Subject>& subjects) {
    std::map<std::string, int> counts;
    for (const Subject& subject : subjects) {
        ++counts[subject.person];
    }
    std::map<std::string, int> numbers;
    for (Subject& subject : subjects) {
        subject.id = subject.person;
        while (counts[subject.person] > 1 && counts.contains(subject.id)) {
            subject.id = fmt::format("{}_scan{}", subject.person, ++numbers[subject.person]);
        }
    }
}

void listRowsWithoutScans(const Pairing& pairing, const std::vector<Subject>& subjects, const SubjectFilter& filter,
                          Cohort& cohort) {
    std::set<std::string> listed = {""};
    for (const Subject& subject : subjects) {
        listed.insert(subject.person);
    }
    for (std::size_t row = 0; row < pairing.table.rows.size(); ++row) {
        if (!isMissingValue(pairing.ids[row]) && filter.objection({.attributes = pairing.table.rows[row]}).empty() &&
            listed.insert(pairing.ids[row]).second) {
            cohort.excluded.push_back({pairing.ids[row], "Is in the subject table, but has no scan"});
        }
    }
}

/// Applies --group-name to the labels, and to --positive, which may give either the value or its name.
void nameGroups(std::vector<std::string>& labels, ImportOptions& options) {
    std::map<std::string, std::string> names;
    for (const std::string& naming : options.groupNames) {
        const std::size_t equals = naming.find('=');
        if (equals == std::string::npos || trimmed(naming.substr(equals + 1)).empty()) {
            throw UsageError("--group-name takes VALUE=NAME, such as 1=autism, not '{}'.", naming);
        }
        names[valueKey(naming.substr(0, equals))] = trimmed(naming.substr(equals + 1));
    }
    const auto rename = [&](std::string& label) {
        const auto name = names.find(valueKey(label));
        label = name == names.end() ? label : name->second;
    };
    std::ranges::for_each(labels, rename);
    if (std::ranges::find(labels, options.positive) == labels.end()) {
        rename(options.positive);
    }
}

std::string_view bytesOf(const Matrix& matrix) {
    return {reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)};
}

}  // namespace

Enrolment enrolSubjects(const ScanSource& source, const Pairing& pairing, ImportOptions& options) {
    Enrolment enrolment;
    Cohort& cohort = enrolment.cohort;
    const ColumnTable& table = pairing.table;
    cohort.columns = table.columns;
    cohort.labelColumn = pairing.labelColumn ? table.columns[*pairing.labelColumn] : "";
    inferCovariateColumns(table, options, cohort.notes);
    cohort.siteColumn = options.siteColumn.empty() || options.siteColumn == "none"
                            ? ""
                            : table.columns[requireColumn(table.columns, options.siteColumn)];
    const std::vector<Covariates> covariates = covariatesOfRows(table, options, cohort.notes);

    const std::vector<int> scans = pairedScans(source, pairing, cohort);
    std::vector<Subject> subjects;
    subjects.reserve(scans.size());
    for (const int scan : scans) {
        const int row = pairing.rows[scan];
        subjects.push_back(
            {.person = pairing.ids[row], .observation = {{}, covariates[row]}, .attributes = table.rows[row]});
    }
    numberRepeatedScans(subjects);
    const SubjectFilter filter(options.where, excludedIds(options.exclude, subjects), table.columns);
    listRowsWithoutScans(pairing, subjects, filter, cohort);
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        Subject& subject = subjects[index];
        const std::string label = pairing.labelColumn ? subject.attributes[*pairing.labelColumn] : "all";
        const std::string objection = filter.objection(subject);
        if (label.empty() || !objection.empty()) {
            cohort.excluded.push_back(
                {subject.id, label.empty() ? fmt::format("{} '{}'", kNoLabel, cohort.labelColumn) : objection});
        } else {
            enrolment.entries.push_back(source.entries[scans[index]]);
            enrolment.labels.push_back(label);
            cohort.subjects.push_back(std::move(subject));
        }
    }
    if (cohort.subjects.empty()) {
        throw Error("None of the {} scans is left. {}: {}.", source.entries.size(), cohort.excluded.back().name,
                    cohort.excluded.back().reason);
    }
    nameGroups(enrolment.labels, options);
    return enrolment;
}

void assignUnits(Cohort& cohort, const std::string& familyColumn) {
    std::vector<int> parents(cohort.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](int subject) {
        while (parents[subject] != subject) {
            subject = parents[subject] = parents[parents[subject]];
        }
        return subject;
    };
    const auto join = [&](int first, int second) {
        const std::array roots = {root(first), root(second)};
        parents[std::ranges::max(roots)] = std::ranges::min(roots);
    };
    const int family = familyColumn.empty() ? -1 : requireColumn(cohort.columns, familyColumn);
    std::unordered_map<std::string, int> people;
    std::unordered_map<std::string, int> families;
    std::unordered_map<std::string_view, int> matrices;
    std::vector<std::string> identical;
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        join(index, people.try_emplace(lowered(subject.person), index).first->second);
        if (family >= 0 && !subject.attributes[family].empty()) {
            join(index, families.try_emplace(valueKey(subject.attributes[family]), index).first->second);
        }
        if (const int first = matrices.try_emplace(bytesOf(subject.connectivity()), index).first->second;
            first != index) {
            join(index, first);
            identical.push_back(fmt::format("{} = {}", cohort.subjects[first].id, subject.id));
        }
    }
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].unit = cohort.subjects[root(index)].person;
    }
    if (std::ssize(people) < cohort.size()) {
        cohort.notes.push_back(
            fmt::format("The {} scans are of {} people. A person's scans stay on one side of every split.",
                        cohort.size(), people.size()));
    }
    if (!identical.empty()) {
        cohort.notes.push_back(
            fmt::format("These scans are identical duplicates, and stay on one side of every split: {}.",
                        shortList(identical, 20)));
    }
}

}  // namespace cohortex
