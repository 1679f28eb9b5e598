#include "engine/import/proposal.h"

#include "engine/cohort/measure_options.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/usual_columns.h"
#include "engine/core/platform.h"
#include "engine/import/assembly.h"
#include "engine/import/draft_cohort.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/scans/read_scans.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/listed_measures.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/thresholds.h"

#include <algorithm>

namespace cohortex {
namespace {

void proposeFiles(ImportProposal& proposal, const Discovery& discovery, const Job& job) {
    Recipe everything = proposal.recipe;
    everything.source.glob.clear();
    std::vector<FileSet> sets = discovery.sets;
    try {
        sets = proposal.recipe.source.glob.empty() ? sets : discoverFiles(everything, job).sets;
    } catch (const Error&) {
        sets = discovery.sets;  // Only the user's pattern finds any.
    }
    for (const FileSet& set : sets) {
        proposal.fileSets.push_back({set.glob, static_cast<int>(set.files.size())});
    }
    if (proposal.recipe.source.glob.empty() && sets.size() > 1) {
        proposal.recipe.source.glob = sets.front().glob;
    }
    proposal.tables = likelyTables(discovery.sideFiles);
    append(proposal.tables, likelyTables(discovery.nearby));
    // A table with unusual column names is still better than none.
    for (const auto& file : discovery.sideFiles) {
        const auto ending = file.extension();
        if ((ending == ".csv" || ending == ".tsv" || ending == ".xlsx") &&
            std::ranges::count(proposal.tables, utf8(file)) == 0) {
            proposal.tables.push_back(utf8(file));
        }
    }
}

void proposeColumns(ImportProposal& proposal, const Texts& columns) {
    proposal.columns = columns;
    Recipe& recipe = proposal.recipe;
    for (const auto& [role, column] : {std::pair(ColumnRole::Label, &recipe.target.labelColumn),
                                       std::pair(ColumnRole::Site, &recipe.source.siteColumn)}) {
        if (const auto usual = usualColumn(columns, role); usual && column->empty()) {
            *column = columns[*usual];
        }
    }
}

/// A column named "group" that counts the people from 1 only says whose scans belong together.
bool countsPeople(const ScanList& list, const std::string& name) {
    const auto column = findColumn(list.columns, name);
    const Texts cells =
        convertAll(list.scans, [&](const ListedScan& scan) { return column ? scan.cells[*column] : ""; });
    const int people =
        distinctCount(convertAll(list.scans, [](const ListedScan& scan) { return scan.identity.person; }));
    return people > static_cast<int>(kMostLikelyGroups) &&
           distinctValues(cells) ==
               convertAll(indicesBelow(people), [](int person) { return std::to_string(person + 1); });
}

/// Returns the list of the scans that have a row.
ScanList proposeSubjects(ImportProposal& proposal, const Discovery& discovery, const Job& job) {
    const bool guessesLabel = proposal.recipe.target.labelColumn.empty();
    Recipe inferred = proposal.recipe;
    ScanList list;
    try {
        list = listScans(discovery, inferred, job);
        proposal.scansHoldTable = true;
        proposal.recipe.source.idColumn = inferred.source.idColumn;
        proposal.recipe.target.covariates = inferred.target.covariates;
    } catch (const Error&) {
        list = discovery.sets.empty() ? readScanList(inferred.source.scanList) : listByNames(discovery, inferred, job);
        inferred.source.siteColumn = inferred.target.labelColumn = "";
    }
    proposal.scans = draftTable(list, discovery, proposal.recipe, inferred);
    proposal.fieldsAreOpen = list.question.has_value();
    proposal.recipe.source.table = inferred.source.table;
    proposal.recipe.source.joinedTables = inferred.source.joinedTables;
    proposal.recipe.source.match = inferred.source.match;
    const bool apart = !proposal.scansHoldTable && !inferred.source.table.empty();
    proposeColumns(proposal, apart ? readSubjectTable(inferred.source.table, inferred).columns : list.columns);
    std::erase_if(list.scans, [](const ListedScan& scan) { return scan.id.empty(); });
    if (TargetChoice& target = proposal.recipe.target; guessesLabel && countsPeople(list, target.labelColumn)) {
        target.labelColumn.clear();
        target.ungrouped = true;
    }
    const std::vector<Identity> identities = convertAll(list.scans, &ListedScan::identity);
    proposal.counts = identities.empty() ? "" : countsText(identities);
    proposal.matchRule = list.rule.text.empty() ? "" : list.rule.sentence();
    proposal.fields = list.fields;
    return list;
}

void proposeRegions(ImportProposal& proposal, ScanList list, const Discovery& discovery, const Job& job) {
    const Texts measures = chosenMeasures(proposal.recipe.selection.measures, listedMeasures(list));
    Recipe recipe = recipeOfMeasure(proposal.recipe, measures.empty() ? "" : measures.front());
    makePathsAbsolute(recipe.source);
    const RegionSources sources = readRegionSources(recipe, discovery);
    keepOneMeasure(list, recipe);
    if (list.scans.empty()) {
        return;
    }
    attachReaders(entriesToRead(list), recipe, job);
    const std::vector<ScanEntry> entries = convertAll(list.scans, &ListedScan::entry);
    const ScanLayout layout = decideLayout(entries, recipe, sources.expectedSizes, job);
    LoadedScan first = loadScan(entries.front(), layout, recipe);
    proposal.matrix = first.scan.connectivity;
    proposal.atlases = atlasesOfSize(layout.regions);
    const AtlasChoice choice =
        chooseAtlas({static_cast<int>(proposal.matrix.rows()), first.names, first.positions}, sources);
    proposal.namedAtlas = choice.atlas.hasPositions() ? "" : atlasNamedIn(first.origin, layout.regions);
    if (measures.size() < 2 && recipe.source.atlas.empty() &&
        std::ranges::count(proposal.atlases, choice.atlas.name) > 0 &&
        std::ranges::is_sorted(choice.atlas.regions, {}, &Region::label)) {
        proposal.recipe.source.atlas = choice.atlas.name;
    }
}

}  // namespace

ImportProposal proposeImport(const Recipe& given, const Job& job) {
    ImportProposal proposal{given};
    const Discovery discovery = discoverCohort(given, job);
    if (given.source.scanList.empty()) {
        proposeFiles(proposal, discovery, job);
    }
    try {
        proposeRegions(proposal, proposeSubjects(proposal, discovery, job), discovery, job);
    } catch (const Error&) {
        return proposal;  // The preview stays partial, and importCohort() names the cause.
    }
    return proposal;
}

}  // namespace cohortex
