#include "engine/import/proposal.h"

#include "engine/cohort/usual_columns.h"
#include "engine/core/platform.h"
#include "engine/import/regions/atlas_choice.h"
#include "engine/import/scans/read_scans.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/name_columns.h"
#include "engine/import/subjects/pairing.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/import/subjects/table_choice.h"

#include <algorithm>
#include <iterator>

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
    Recipe anyLabel = proposal.recipe;
    anyLabel.target.labelColumn.clear();
    proposal.tables = likelyTables(discovery.sideFiles, anyLabel);
    std::ranges::move(likelyTables(discovery.nearby, anyLabel), std::back_inserter(proposal.tables));
    // A table with unusual column names is still better than none.
    for (const auto& file : discovery.sideFiles) {
        const auto ending = file.extension();
        if ((ending == ".csv" || ending == ".tsv" || ending == ".xlsx") &&
            std::ranges::count(proposal.tables, utf8(file)) == 0) {
            proposal.tables.push_back(utf8(file));
        }
    }
}

void proposeSubjects(ImportProposal& proposal, const ScanSource& source, const Discovery& discovery) {
    Recipe& recipe = proposal.recipe;
    const ColumnTable names = tableOfNames(source.entries);
    if (recipe.source.table.empty()) {
        findTables(source, names, discovery, recipe);
    }
    if (recipe.source.table.empty() && !source.table && possibleGroups(names).empty() && proposal.tables.size() == 1) {
        recipe.source.table = utf8Path(proposal.tables.front());
    }
    if (!recipe.source.table.empty() || source.table) {
        proposal.columns =
            recipe.source.table.empty() ? source.table->columns : readSubjectTable(recipe.source.table, recipe).columns;
    }
    for (const auto& [role, column] : {std::pair(ColumnRole::Label, &recipe.target.labelColumn),
                                       std::pair(ColumnRole::Site, &recipe.source.siteColumn)}) {
        if (const auto usual = usualColumn(proposal.columns, role); usual && column->empty()) {
            *column = proposal.columns[*usual];
        }
    }
    const bool hasTable = !proposal.columns.empty();
    std::ranges::copy_if(names.columns, std::back_inserter(proposal.columns), isColumnOfNames);
    // The match is shown even while the label is still to be chosen.
    Recipe matching = recipe;
    matching.target.ungrouped = !recipe.target.takesLabels() || (recipe.target.labelColumn.empty() && hasTable);
    const Pairing pairing = pairScans(source, discovery, matching);
    const auto ownId = source.table ? usualColumn(source.table->columns, ColumnRole::Id) : std::nullopt;
    recipe.source.idColumn = matching.source.idColumn.empty() && recipe.source.table.empty() && ownId
                                 ? proposal.columns[*ownId]
                                 : matching.source.idColumn;
    proposal.columns = pairing.furtherTables.empty() ? proposal.columns : pairing.table.columns;
    proposal.matchRule = pairing.rule.text.empty() ? "" : pairing.rule.sentence();
    for (std::size_t scan = 0; scan < source.entries.size(); ++scan) {
        const int row = pairing.rows[scan];
        proposal.matches.push_back(
            {fileName(utf8Path(source.entries[scan].origin)), row < 0 ? "" : pairing.ids[row],
             row < 0 || !pairing.labelColumn ? "" : pairing.table.rows[row][*pairing.labelColumn]});
    }
}

void proposeRegions(ImportProposal& proposal, const ScanSource& source, const Discovery& discovery, const Job& job) {
    const RegionSources sources = readRegionSources(proposal.recipe, discovery);
    const ScanLayout layout = decideLayout(source.entries, proposal.recipe, sources.expectedSizes, job);
    LoadedScan first = loadScan(source.entries.front(), layout, proposal.recipe);
    proposal.matrix = first.scan.connectivity;
    for (const std::string& name : builtInAtlasNames()) {
        const int size = builtInAtlas(name).size();
        if (size == layout.regions || size + 1 == layout.regions || (name == "aal-116" && layout.regions == 90)) {
            proposal.atlases.push_back(name);
        }
    }
    const AtlasChoice choice =
        chooseAtlas({static_cast<int>(proposal.matrix.rows()), first.names, first.positions}, sources);
    if (proposal.recipe.source.atlas.empty() && std::ranges::count(proposal.atlases, choice.atlas.name) > 0 &&
        std::ranges::is_sorted(choice.atlas.regions, {}, &Region::label)) {
        proposal.recipe.source.atlas = choice.atlas.name;
    }
}

}  // namespace

ImportProposal proposeImport(const Recipe& given, const Job& job) {
    ImportProposal proposal{given};
    const Discovery discovery = discoverFiles(given, job);
    proposeFiles(proposal, discovery, job);
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const Error& error) {
            proposal.problem = proposal.problem.empty() ? error.what() : proposal.problem;
        }
    };
    attempt([&] {
        const ScanSource source = openScans(discovery.sets.front().files, discovery, given, LoneFile::Cohort, job);
        attempt([&] { proposeSubjects(proposal, source, discovery); });
        proposeRegions(proposal, source, discovery, job);
    });
    return proposal;
}

}  // namespace cohortex
