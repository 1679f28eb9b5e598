#include "engine/import/subjects/enrolment.h"

#include "engine/cohort/columns.h"
#include "engine/cohort/subject_filter.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/name_words.h"

#include <algorithm>
#include <map>
#include <set>

namespace cohortex {
namespace {

void inferCovariateColumns(const ColumnTable& table, Recipe& recipe, std::vector<Note>& notes) {
    std::vector<std::string> found;
    for (const auto& [role, name, column] : {std::tuple(ColumnRole::Site, "site", &recipe.source.siteColumn),
                                             std::tuple(ColumnRole::Age, "age", &recipe.source.ageColumn),
                                             std::tuple(ColumnRole::Sex, "sex", &recipe.source.sexColumn),
                                             std::tuple(ColumnRole::Motion, "motion", &recipe.source.motionColumn)}) {
        if (const auto usual = usualColumn(table.columns, role); usual && column->empty()) {
            *column = table.columns[*usual];
            found.push_back(fmt::format("{} from '{}'", name, *column));
        }
    }
    if (!found.empty()) {
        notes.push_back({fmt::format("Covariates are taken by their usual names: {}", shortList(found))});
    }
}

/// The scans that have a row and an ID, in order of their IDs; the others are listed.
std::vector<int> pairedScans(const ScanSource& source, const Pairing& pairing, Cohort& cohort) {
    std::vector<int> scans;
    for (int scan = 0; scan < std::ssize(source.entries); ++scan) {
        const std::string name = fileName(utf8Path(source.entries[scan].origin));
        if (pairing.rows[scan] < 0) {
            const std::string& id = source.entries[scan].names.front();
            cohort.excluded.push_back({name.starts_with(id) ? name : id, {"Has no row in the subject table"}});
        } else if (isMissingValue(pairing.ids[pairing.rows[scan]])) {
            cohort.excluded.push_back({name, {"Has no ID"}});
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
        ++counts[subject.person().name];
    }
    std::map<std::string, int> numbers;
    for (Subject& subject : subjects) {
        subject.id = subject.person().name;
        while (counts[subject.person().name] > 1 && counts.contains(subject.id)) {
            subject.id = fmt::format("{}_scan{}", subject.person().name, ++numbers[subject.person().name]);
        }
    }
}

/// Rows that share an ID, such as ABIDE's "no_filename", are each listed.
void listRowsWithoutScans(const Pairing& pairing, const SubjectFilter& filter, Cohort& cohort) {
    std::set<std::string> scanned;
    for (const int row : pairing.rows) {
        scanned.insert(row < 0 ? "" : pairing.ids[row]);
    }
    const std::multiset<std::string> ids(pairing.ids.begin(), pairing.ids.end());
    for (std::size_t row = 0; row < pairing.table.rows.size(); ++row) {
        const std::string& id = pairing.ids[row];
        if (!isMissingValue(id) && !scanned.contains(id) &&
            !filter.objection({.attributes = pairing.table.rows[row]})) {
            cohort.excluded.push_back(
                {ids.count(id) > 1 ? fmt::format("{} (line {})", id, pairing.table.lines[row]) : id,
                 {"Is in the subject table, but has no scan"}});
        }
    }
}

}  // namespace

Enrolment enrolSubjects(const ScanSource& source, const Pairing& pairing, Recipe& recipe) {
    Enrolment enrolment;
    Cohort& cohort = enrolment.cohort;
    const ColumnTable& table = pairing.table;
    cohort.columns = table.columns;
    cohort.labelColumn = pairing.labelColumn ? table.columns[*pairing.labelColumn] : "";
    inferCovariateColumns(table, recipe, cohort.notes);

    const std::vector<int> scans = pairedScans(source, pairing, cohort);
    std::vector<Subject> subjects;
    subjects.reserve(scans.size());
    for (const int scan : scans) {
        const int row = pairing.rows[scan];
        subjects.push_back({.identity = {.person = {pairing.ids[row]}}, .attributes = table.rows[row]});
    }
    numberRepeatedScans(subjects);
    for (Subject& subject : subjects) {
        subject.identity.person.name = withoutVisit(subject.person().name);
    }
    const SubjectFilter filter(
        recipe.selection,
        {.subjects = recipe.selection.exclude.empty() ? std::vector<Subject>() : subjects, .columns = table.columns});
    filter.requireKnownValues(table.rows);
    recipe.selection = filter.selection();
    listRowsWithoutScans(pairing, filter, cohort);
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        Subject& subject = subjects[index];
        if (pairing.labelColumn && subject.attributes[*pairing.labelColumn].empty()) {
            cohort.excluded.push_back(lackOfLabel(subject, cohort.labelColumn));
        } else if (const auto objection = filter.objection(subject)) {
            cohort.excluded.push_back(*objection);
        } else {
            enrolment.entries.push_back(source.entries[scans[index]]);

            cohort.subjects.push_back(std::move(subject));
        }
    }
    if (cohort.subjects.empty()) {
        throw Error("None of the {} scans is left. {}: {}.", source.entries.size(), cohort.excluded.back().name,
                    cohort.excluded.back().reason.phrase());
    }
    if (pairing.labelColumn) {
        recipe.target.labelColumn = cohort.labelColumn;
    }
    return enrolment;
}

}  // namespace cohortex
