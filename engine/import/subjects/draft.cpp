#include "engine/import/subjects/draft.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/parallel_lists.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/name_words.h"
#include "engine/import/files/path_pattern.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/field_question.h"
#include "engine/import/subjects/field_roles.h"
#include "engine/import/subjects/further_tables.h"
#include "engine/import/subjects/id_matching.h"
#include "engine/import/subjects/listed_visits.h"
#include "engine/import/subjects/pairing.h"
#include "engine/import/subjects/sites_in_ids.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/subjects/table_evidence.h"
#include "engine/import/subjects/table_join.h"
#include "engine/import/subjects/visit_rows.h"

#include <set>

namespace cohortex {
namespace {

void keepScansOfPatterns(ScanSource& source, const Texts& texts) {
    const auto patterns = convertAll(texts, [](const std::string& text) { return PathPattern(text); });
    const std::vector<int> kept = indicesWhere(std::ssize(source.entries), [&](int scan) {
        return std::ranges::any_of(patterns,
                                   [&](const PathPattern& one) { return one.matches(source.entries[scan].path); });
    });
    if (kept.empty()) {
        throw Error("No scan has a path that matches --pattern '{}'. The first is {}.", texts.front(),
                    source.entries.front().path);
    }
    if (kept.size() < source.entries.size()) {
        source.notes.push_back(
            {fmt::format("{} scans match no pattern, and are not read", source.entries.size() - kept.size())});
    }
    source.entries = itemsAt(source.entries, kept);
    if (source.table) {
        source.table->rows = itemsAt(source.table->rows, kept);
        source.table->lines = itemsAt(source.table->lines, kept);
    }
}

/// The IDs that a stack or BIDS gives; none unless every scan has one.
std::vector<IdPlace> placesOfOwnIds(const ScanSource& source) {
    std::vector<IdPlace> places;
    for (const ScanEntry& entry : source.entries) {
        // Variables and sheets are named as freely as files are, so their names are cut up like those.
        const std::string id = entry.index > 0 && !entry.name.empty() ? entry.name : bidsSubject(entry.path);
        if (id.empty()) {
            return {};
        }
        places.push_back({entry.path.rfind(id), id.size()});
    }
    return places;
}

/// Takes a better spelling of the people's names, provided that it tells the same people apart.
void respellPeople(std::vector<Identity>& identities, const Texts& names) {
    const auto people = convertAll(names, [](const std::string& name) { return PersonId{name}; });
    const auto own = convertAll(identities, &Identity::person);
    if (contains(own, PersonId()) || numbered(own) == numbered(people)) {
        for (std::size_t scan = 0; scan < people.size(); ++scan) {
            identities[scan].person = people[scan];
        }
    }
}

/// Drafts the list of one source. `paths_`, `identities_` and the fields are of the scans that have a row.
class Drafter {
public:
    Drafter(ScanSource source, const Discovery& discovery, Recipe& recipe, UnexplainedPaths unexplained)
        : source_(std::move(source)), discovery_(discovery), recipe_(recipe), unexplained_(unexplained) {
        if (!recipe.source.patterns.empty()) {
            keepScansOfPatterns(source_, recipe.source.patterns);
        }
        paths_ = convertAll(source_.entries, &ScanEntry::path);
        list_ = {.inputs = source_.inputs, .notes = source_.notes};
        // Where a table is given that names the scans, the paths are read once, in its light.
        const Source& given = recipe.source;
        if (given.table.empty() || source_.table || source_.numbered || given.match || !given.patterns.empty()) {
            readPaths(placesOfOwnIds(source_), nullptr);
        }
    }

    ScanList draft() {
        const bool tableWasGiven = !recipe_.source.table.empty();
        if (const Note found = tableWasGiven
                                   ? Note()
                                   : findTables(source_, list_.fields, distinctCount(people()), discovery_, recipe_);
            !found.text.empty()) {
            list_.notes.push_back(found);
        }
        std::error_code missing;
        if (recipe_.source.table.empty() ||
            (source_.table &&
             std::filesystem::equivalent(recipe_.source.table, utf8Path(source_.table->name), missing))) {
            pairWithoutTable();
        } else {
            pairWithTable(tableWasGiven);
        }
        takeGroupsAndSites();
        list_.question = question();
        finishList();
        if (!list_.question && unexplained_ == UnexplainedPaths::Ask) {
            takeSitesInIds(list_, recipe_);
            numberDatedVisits(list_);
        }
        return std::move(list_);
    }

private:
    Texts people() const {
        return convertAll(identities_, [](const Identity& one) { return one.person.name; });
    }

    Texts searchedPaths() const { return convertAll(source_.entries, &ScanEntry::searchedPath); }

    std::optional<Ambiguity> question() const {
        if (unexplained_ == UnexplainedPaths::Ignore ||
            !contains(convertAll(list_.fields, &PathField::role), FieldRole::Unexplained)) {
            return std::nullopt;
        }
        const auto kinds = source_.stacked ? std::vector<FileSet>()
                                           : kindsOfFiles(convertAll(source_.entries, &ScanEntry::file), people());
        // An ID that has several rows may be several people's.
        const bool known = tableHasPeople_ && distinctCount(pairing_.ids) == std::ssize(pairing_.ids);
        return questionOfFields(list_.fields, paths_, source_.shape, choicesOfSets(kinds, discovery_.root), known,
                                wantsGroups());
    }

    void ignoreUnexplainedFields() {
        for (PathField& field : list_.fields) {
            field.role = field.role == FieldRole::Unexplained ? FieldRole::Ignored : field.role;
        }
    }

    bool wantsGroups() const { return recipe_.target.takesLabels() && !labelColumnOf(allColumns(), recipe_); }

    ColumnTable allColumns() const {
        ColumnTable all{.columns = pairing_.table.columns};
        append(all.columns, ownCells_.columns);
        for (const PathField& field : list_.fields) {
            if (field.givesColumn()) {
                all.columns.push_back(field.column);
            }
        }
        return all;
    }

    void readPaths(const std::vector<IdPlace>& ids, const TableEvidence* table) {
        const Texts& patterns = recipe_.source.patterns;
        list_.fields = patterns.empty() ? cutPaths(paths_, ids) : fieldsOfPatterns(paths_, patterns);
        explainFields(list_.fields, paths_, recipe_, table, source_.numbered && source_.stacked);
        identities_ = identitiesOf(list_.fields, paths_);
        if (!table) {
            respellPeople(identities_, namesOfScans());
        }
    }

    /// Each scan's own name, after its group or site where two people have the same.
    Texts namesOfScans() const {
        const Texts names = convertAll(source_.entries, [](const ScanEntry& entry) {
            return entry.name.empty() ? nameOfPlace(entry.index) : personInName(entry.name);
        });
        const Texts sets = joinedValues(list_.fields, names.size(), &PathField::partOfPerson);
        std::map<std::string, std::set<std::string>> setsOfName;
        for (std::size_t scan = 0; scan < names.size(); ++scan) {
            setsOfName[names[scan]].insert(sets[scan]);
        }
        return convertAll(indicesBelow(std::ssize(names)), [&](int scan) {
            const bool shared =
                setsOfName[names[scan]].size() > 1 && (recipe_.source.patterns.empty() || source_.stacked);
            return shared ? fmt::format("{}_{}", sets[scan], names[scan]) : names[scan];
        });
    }

    void pairWithoutTable() {
        const std::size_t count = paths_.size();
        pairing_ = {source_.table ? cleanedTable(*source_.table, recipe_)
                                  : ColumnTable{.rows = std::vector<Texts>(count), .lines = std::vector<int>(count)},
                    people(), convertAll(indicesBelow(std::ssize(paths_)), [](int row) { return std::vector{row}; })};
        if (source_.table && !recipe_.source.idColumn.empty()) {
            requireColumn(pairing_.table.columns, recipe_.source.idColumn);
        }
        if (source_.entries.front().index > 0 && !source_.manyFiles && recipe_.source.patterns.empty()) {
            pairing_.ids = convertAll(source_.entries, [](const ScanEntry& entry) { return entry.name; });
            tableHasPeople_ = true;
        }
        if (source_.table) {
            pairing_.rule = {"The scans and their labels are in one file"};
            return;
        }
        const auto folders =
            convertAll(source_.entries, [](const ScanEntry& entry) { return entry.file.parent_path(); });
        for (const auto& folder : std::set(folders.begin(), folders.end())) {
            if (const auto file = braphVariablesOf(folder)) {
                joinFurtherTable(pairing_,
                                 convertAll(source_.entries,
                                            [&](const ScanEntry& entry) {
                                                return entry.file.parent_path() == folder ? entry.name : "";
                                            }),
                                 *file, recipe_);
            }
        }
    }

    /// Names the scans of a stack by a variable of its own, such as "all_id", that holds the table's IDs.
    void takeOwnIds() {
        const Texts& columns = pairing_.table.columns;
        const auto id = recipe_.source.idColumn.empty() ? usualColumn(columns, ColumnRole::Id)
                                                        : findColumn(columns, recipe_.source.idColumn);
        for (int column = 0;
             id && source_.table && source_.numbered && source_.stacked && column < std::ssize(source_.table->columns);
             ++column) {
            const Texts names = source_.table->column(column);
            if (matchIds(names, pairing_.table.column(*id)).people == std::ssize(names)) {
                for (std::size_t scan = 0; scan < names.size(); ++scan) {
                    ScanEntry& entry = source_.entries[scan];
                    entry.path.replace(entry.path.rfind('/') + 1, std::string::npos, entry.name = names[scan]);
                }
                source_.numbered = false;
                paths_ = convertAll(source_.entries, &ScanEntry::path);
            }
        }
    }

    /// Of the columns that are stored with the scans, those that tell what the table does not.
    void keepOwnColumns() {
        const ColumnTable own = source_.table ? cleanedTable(*source_.table, recipe_) : ColumnTable();
        const bool hasGroups = labelColumnOf(own, recipe_) && !labelColumnOf(pairing_.table, recipe_);
        const auto kept = indicesWhere(std::ssize(own.columns), [&](int column) {
            const Texts name = {own.columns[column]};
            return hasGroups || usualColumn(name, ColumnRole::Session) || usualColumn(name, ColumnRole::Run);
        });
        ownCells_ = {.columns = itemsAt(own.columns, kept),
                     .rows = convertAll(own.rows, [&](const Texts& row) { return itemsAt(row, kept); })};
        ownCells_.rows.resize(paths_.size());
    }

    void takeOwnLevels() {
        const auto visit = usualColumn(ownCells_.columns, ColumnRole::Session);
        const auto run = usualColumn(ownCells_.columns, ColumnRole::Run);
        for (std::size_t scan = 0; scan < identities_.size(); ++scan) {
            Identity& own = identities_[scan];
            own.visit = visit && own.visit.empty() ? VisitId{ownCells_.rows[scan][*visit]} : own.visit;
            own.run = run && own.run.empty() ? RunId{ownCells_.rows[scan][*run]} : own.run;
        }
    }

    bool pairsByOrder() const {
        if (recipe_.source.match || !source_.numbered) {
            return recipe_.source.match == Match::Rows;
        }
        // Each person may have a stack, as of frequency bands.
        const auto id =
            source_.entries.front().name.empty() ? usualColumn(pairing_.table.columns, ColumnRole::Id) : std::nullopt;
        return !id ||
               2 * matchIds(searchedPaths(), pairing_.table.column(*id)).people <= std::ssize(pairing_.table.rows);
    }

    void pairWithTable(bool tableWasGiven) {
        pairing_ = openTables(paths_, recipe_);
        if (const auto sheets = findColumn(pairing_.table.columns, kTableColumn)) {
            requireNoneSetAside(kTableColumn, pairing_.table.column(*sheets),
                                labelColumnOf(pairing_.table, recipe_).value_or(*sheets) == *sheets ? 2 : 1);
        }
        takeOwnIds();
        keepOwnColumns();
        if (!pairsByOrder()) {
            pairByNames();
            return;
        }
        // A row for each scan says who is who. Otherwise the rows follow the people, whom the paths must show first.
        const bool namesPeople = idColumnOf(pairing_.table, recipe_.source.idColumn) ||
                                 usualColumn(pairing_.table.columns, ColumnRole::Person);
        tableHasPeople_ = pairing_.table.rows.size() == paths_.size() &&
                          (namesPeople || distinctCount(people()) == std::ssize(paths_));
        if (tableHasPeople_) {
            ignoreUnexplainedFields();
        } else if (const auto open = question()) {
            throw Ambiguity(*open);
        }
        takeOwnLevels();
        pairByOrder(pairing_, people(), list_.fields, tableWasGiven, recipe_);
    }

    void pairByNames() {
        // A pattern's people come first, unless the table's IDs hold more of the paths, such as their visits.
        const bool byPeople =
            !recipe_.source.patterns.empty() &&
            mostPeopleFound(pairing_.table, people()) >= std::max(1, mostPeopleFound(pairing_.table, searchedPaths()));
        pairByIds(pairing_, byPeople ? people() : searchedPaths(), recipe_);
        const std::vector<int> paired =
            indicesWhere(std::ssize(paths_), [&](int scan) { return !pairing_.rows[scan].empty(); });
        for (std::size_t scan = 0; scan < paths_.size(); ++scan) {
            if (pairing_.rows[scan].empty()) {
                unpaired_.push_back(source_.entries[scan]);
            }
        }
        source_.entries = itemsAt(source_.entries, paired);
        ownCells_.rows = itemsAt(ownCells_.rows, paired);
        pairing_.rows = itemsAt(pairing_.rows, paired);
        paths_ = itemsAt(paths_, paired);
        const TableEvidence table{
            convertAll(pairing_.rows, [&](const auto& rows) { return pairing_.ids[rows.front()]; }),
            [&](const PathField& field) { return roleInTable(field, pairing_, recipe_); }};
        keepRowsOfLevels(pairing_, convertInParallel(paths_, levelsInPath));
        // An ID may be only a part of BIDS's subject, as ADNI's are.
        const std::vector<IdPlace> own = placesOfOwnIds(source_);
        const Texts subjects = convertAll(paths_, bidsSubject);
        const bool whole = !source_.stacked && !own.empty() && numbered(subjects) == numbered(table.people);
        readPaths(whole ? own : itemsAt(pairing_.places, paired), &table);
        takeOwnLevels();
        keepRowsOfLevels(pairing_, identities_);
        for (const PathField& field : list_.fields) {
            if (field.partOfPerson || field.givesColumn() || (field.namesPerson() && formFewSets(field.values))) {
                keepRowsOfValues(pairing_, field.values);
            }
        }
        keepRowsOfSharedWords(pairing_, paths_);
        tableHasPeople_ = true;
        if (!question()) {
            requireRowsOfVisits(pairing_, identities_, recipe_);
        }
    }

    void takeGroupsAndSites() {
        std::string& label = recipe_.target.labelColumn;
        PathFields& fields = list_.fields;
        // One level of folders that hold different people is the groups, where nothing else gives any.
        const auto open = std::ranges::find(fields, FieldRole::Unexplained, &PathField::role);
        const bool soleFolders =
            open != fields.end() && open->column == kFolderColumn && formFewSets(open->values) &&
            followsFrom(open->values, people()) && std::ranges::all_of(fields, [&](const PathField& field) {
                return field.role != FieldRole::Group &&
                       (field.role != FieldRole::Unexplained || numbered(field.values) == numbered(open->values));
            });
        if (soleFolders && (wantsGroups() || !recipe_.target.takesLabels())) {
            ignoreUnexplainedFields();
            open->role = pairing_.table.columns.empty() ? FieldRole::Group : FieldRole::Column;
        }
        for (PathField& field : fields) {
            if (field.role == FieldRole::Group && wantsGroups() && (label.empty() || recipe_.source.table.empty())) {
                field.column = label = label.empty() ? field.column : label;
                requireNoneSetAside(field.column, field.values, 2);
                list_.notes.push_back(
                    {fmt::format("The groups are taken from the scans' paths, as the column '{}'", label)});
            }
            if (field.role == FieldRole::Site && recipe_.source.siteColumn.empty() &&
                !usualColumn(pairing_.table.columns, ColumnRole::Site)) {
                recipe_.source.siteColumn = field.column;
            }
        }
    }

    /// A folder or a sheet such as "excluded" may lie beside the others, of which there are at least `fewest`.
    void requireNoneSetAside(const std::string& column, const Texts& values, std::size_t fewest) const {
        const Texts names = distinctValues(values);
        Texts aside;
        std::ranges::copy_if(names, std::back_inserter(aside), namesScansSetAside);
        if (!aside.empty() && names.size() >= aside.size() + fewest && unexplained_ == UnexplainedPaths::Ask &&
            !findColumn(convertAll(recipe_.selection.where, &Condition::column), column)) {
            throw Ambiguity(
                fmt::format("'{}' may be no part of the study, but scans that were set aside.", aside.front()), "where",
                {{fmt::format("{}!={}", column, fmt::join(aside, ",")), "leave them out"},
                 {Condition::hasValue(column).text(), "they belong to it"}});
        }
    }

    /// Where people have several rows, the table's own words for their visits and runs stand.
    void takeLevelsOfRows(const std::vector<int>& rows) {
        const ColumnTable& table = pairing_.table;
        const std::vector<Identity> ofRows = identitiesOfRows(pairing_);
        const auto people = convertAll(ofRows, &Identity::person);
        const bool repeats = std::set(people.begin(), people.end()).size() < people.size();
        const auto session = usualColumn(table.columns, ColumnRole::Session);
        const bool patterned = !recipe_.source.patterns.empty();
        respellPeople(identities_, convertAll(rows, [&](int row) { return row < 0 ? "" : people[row].name; }));
        for (std::size_t scan = 0; scan < rows.size(); ++scan) {
            Identity& own = identities_[scan];
            if (const int row = rows[scan]; row >= 0) {
                own.person = tableHasPeople_ && !patterned ? people[row] : own.person;
                own.visit = own.visit.empty() ? ofRows[row].visit : own.visit;
                own.run = own.run.empty() ? ofRows[row].run : own.run;
                if (session && repeats && pairing_.rows[scan].size() == 1 &&
                    (own.visit.empty() || visitKey(own.visit.name) == visitKey(table.rows[row][*session]))) {
                    own.visit = {table.rows[row][*session]};
                }
            }
        }
    }

    void finishList() {
        ColumnTable ofPaths = tableOfFields(list_.fields, paths_.size());
        const std::vector<int> shown = indicesWhere(std::ssize(ofPaths.columns), [&](int column) {
            const std::string& name = ofPaths.columns[column];
            const PathField& field = *std::ranges::find(list_.fields, name, &PathField::column);
            return field.givesColumn() || field.role == FieldRole::Unexplained || name == recipe_.target.labelColumn ||
                   name == recipe_.source.siteColumn || &field == sitesInIds(list_.fields);
        });
        list_.columns = itemsAt(ofPaths.columns, shown);
        append(list_.columns, ownCells_.columns);
        ownCells_.rows.resize(paths_.size());
        Recipe labelled = recipe_;
        if (const auto usual = labelColumnOf(pairing_.table, recipe_); usual && recipe_.target.takesLabels()) {
            labelled.target.labelColumn = pairing_.table.columns[*usual];
        }
        // Rows that disagree may only wait for the answer to the question.
        std::vector<int> rows = settledRows(pairing_, list_.question ? Recipe() : labelled);
        takeLevelsOfRows(rows);
        for (std::size_t scan = 0; scan < paths_.size(); ++scan) {
            list_.scans.push_back({source_.entries[scan],
                                   rows[scan] < 0 ? Identity() : identities_[scan],
                                   {},
                                   itemsAt(ofPaths.rows[scan], shown)});
            append(list_.scans.back().cells, ownCells_.rows[scan]);
            list_.scans.back().entry.person =
                unexplained_ == UnexplainedPaths::Ask ? identities_[scan].person.name : "";
        }
        for (const ScanEntry& entry : unpaired_) {
            list_.scans.push_back({.entry = entry, .cells = Texts(list_.columns.size())});
            rows.push_back(-1);
        }
        takeTable(list_, pairing_, rows);
        append(list_.notes, misfiledScans(list_, labelled));
        if (const Texts covariates = designCovariates(pairing_.table, labelled);
            !covariates.empty() && recipe_.target.covariates.empty() && !labelled.target.labelColumn.empty()) {
            recipe_.target.covariates = covariates;
            list_.notes.push_back(
                {fmt::format("These columns of the design matrix are covariates: {}", shortList(covariates))});
        }
        sortByVisit(list_.scans);
    }

    ScanSource source_;
    const Discovery& discovery_;
    Recipe& recipe_;
    UnexplainedPaths unexplained_;
    ScanList list_;
    Pairing pairing_;
    ColumnTable ownCells_;  ///< A row for each scan.
    Texts paths_;
    std::vector<Identity> identities_;
    std::vector<ScanEntry> unpaired_;
    bool tableHasPeople_ = false;
};

}  // namespace

ScanList draftScanList(ScanSource source, const Discovery& discovery, Recipe& recipe, UnexplainedPaths unexplained) {
    return Drafter(std::move(source), discovery, recipe, unexplained).draft();
}

}  // namespace cohortex
