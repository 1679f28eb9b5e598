#include "engine/import/assembly.h"

#include "engine/cohort/choices.h"
#include "engine/cohort/region_edits.h"
#include "engine/core/ambiguity.h"
#include "engine/core/lists.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/scans/edge_layout.h"
#include "engine/import/scans/one_kind.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/scans/value_scale.h"
#include "engine/import/subjects/draft.h"
#include "engine/import/subjects/lookalike_ids.h"
#include "engine/import/subjects/settled_visits.h"
#include "engine/import/subjects/table_choice.h"
#include "engine/import/subjects/table_evidence.h"
#include "engine/import/subjects/wide_tables.h"
#include "engine/import/thresholds.h"
#include "engine/io/array_file.h"
#include "engine/io/files.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace cohortex {
namespace {

std::vector<ScanSplit> groupsAndSites(const Cohort& cohort, const Recipe& recipe) {
    std::vector<ScanSplit> splits;
    for (const std::string& name : {cohort.labelColumn, recipe.source.siteColumn}) {
        if (const auto column = name.empty() ? std::nullopt : findColumn(cohort.columns, name)) {
            ScanSplit& split = splits.emplace_back(name);
            const Texts cells = unifiedSpellings(
                convertAll(cohort.subjects, [&](const Subject& one) { return one.attributes[*column]; }));
            for (int index = 0; index < cohort.size(); ++index) {
                split.scans[cells[index]].push_back(index);
            }
            split.scans.erase("");
        }
    }
    return splits;
}

/// True if there is a finding, and the recipe does not accept it.
bool stands(const std::string& finding, const Recipe& recipe, Cohort& cohort) {
    if (!finding.empty() && recipe.source.mismatch == Mismatch::Accept) {
        cohort.notes.push_back({"The scans were accepted though they fail a check",
                                {.cells = {finding.substr(0, finding.size() - 1)}},
                                NoteKind::Warning});
        return false;
    }
    return !finding.empty();
}

/// Reading on would mix two kinds of data, so the only way offered is to leave out a few scans.
void requireOneKind(const KindDifference& difference, const Recipe& recipe, Cohort& cohort) {
    if (!stands(difference.finding, recipe, cohort)) {
        return;
    }
    const Texts ids = convertAll(difference.odd, [&](int scan) { return cohort.subjects[scan].id; });
    const auto label = cohort.labelColumn.empty() ? std::nullopt : findColumn(cohort.columns, cohort.labelColumn);
    std::map<std::string, int> keptOfGroup;
    for (int scan = 0; scan < cohort.size() && label; ++scan) {
        keptOfGroup[valueKey(cohort.subjects[scan].attributes[*label])] +=
            std::ranges::count(difference.odd, scan) == 0 ? 1 : 0;
    }
    if (ids.size() > mostOddScans(cohort.subjects.size()) ||
        std::ranges::any_of(keptOfGroup, [](const auto& group) { return group.second == 0; })) {
        throw Error("{} Make the files alike, or read one of the two sets.", difference.finding);
    }
    throw Ambiguity(difference.finding + " Correct the odd ones, or do without them.", "exclude",
                    {{fmt::format("{}", fmt::join(ids, ",")), "leave out the odd scans"}});
}

/// For an atlas that is taken in order. Only correlations can show whether it fits.
void requireFittingAtlas(AtlasChoice& choice, const std::vector<LoadedScan>& scans, const Recipe& recipe,
                         Cohort& cohort) {
    const MeanPattern pattern =
        cohort.correlations ? meanPattern(scans, indicesBelow(std::ssize(scans))) : MeanPattern();
    settleOrder(choice, recipe.source.atlas, recipe.source.mismatch == Mismatch::Accept ? Matrix() : pattern.mean);
    const AtlasMisfit misfit =
        cohort.correlations && !recipe.source.atlas.empty() ? atlasMisfit(choice.atlas, pattern) : AtlasMisfit();
    if (!stands(misfit.finding, recipe, cohort)) {
        return;
    }
    if (misfit.certain) {
        throw Error("{} Give a table of the regions as the scans have them, or no atlas.", misfit.finding);
    }
    throw Ambiguity(misfit.finding + " Check the atlas.", "mismatch",
                    {{"accept", "only if you know that the scans are in this atlas's order"}});
}

/// Sets whether the cohort holds correlations, and the recipe's scale.
void settleValues(std::vector<LoadedScan>& scans, const std::vector<ScanSplit>& splits, Recipe& recipe,
                  Cohort& cohort) {
    const bool known = recipe.source.scale || statesScale(scans);
    const bool mixed = !recipe.source.scale && reconcileScales(scans);
    const KindDifference stray = known ? KindDifference() : strayValues(scans);
    const KindDifference general = differenceInValues(scans, splits, known);
    // A scan or two are best told by their cells, and whole groups by their names.
    const bool byCells = general.odd.empty() || (!stray.odd.empty() && stray.odd.size() <= 2);
    requireOneKind(byCells ? stray : general, recipe, cohort);
    const Scale scale = settleScale(scans, recipe.source.scale, cohort.notes);
    recipe.source.scale = mixed ? std::nullopt : std::optional(scale);
    cohort.correlations = scale != Scale::Raw;
}

/// After the folder, the file or the list, unless that has a name such as "data".
std::string cohortName(const Source& source) {
    const std::filesystem::path& path = source.path.empty() ? source.scanList : source.path;
    const std::filesystem::path own = path.has_filename() ? path : path.parent_path();
    const bool generic = mentions(fileStem(own), "^(time_?series|matrices|data|func|func_conn|derivatives|scans)$");
    return generic ? utf8(own.parent_path().filename()) : fileStem(own);
}

}  // namespace

void changePaths(Source& source, const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
    for (auto* path : {&source.path, &source.scanList, &source.table, &source.regionNames, &source.regionCoordinates}) {
        *path = change(*path);
    }
    std::ranges::transform(source.joinedTables, source.joinedTables.begin(), change);
    if (!isBuiltInAtlas(source.atlas)) {
        source.atlas = utf8(change(utf8Path(source.atlas)));
    }
}

void makePathsAbsolute(Source& source) {
    changePaths(source, [](const std::filesystem::path& path) {
        std::error_code missing;
        return std::filesystem::exists(path, missing) ? std::filesystem::absolute(path).lexically_normal() : path;
    });
}

Discovery discoverCohort(const Recipe& recipe, const Job& job) {
    const Source& source = recipe.source;
    if (source.path.empty() == source.scanList.empty()) {
        throw UsageError("Give the folder or the file of a cohort, or else --scans or --demo.");
    }
    if (!source.scanList.empty() && (!source.glob.empty() || !source.patterns.empty() || source.match)) {
        throw UsageError("A scan list says which scans are whose, so --scans takes no --glob, --pattern or --match.");
    }
    if (source.scanList.empty()) {
        return discoverFiles(recipe, job);
    }
    return discoverBeside(
        convertAll(readScanList(source.scanList).scans, [](const ListedScan& scan) { return scan.entry.file; }), recipe,
        job);
}

namespace {

ScanList listFoundScans(const Discovery& discovery, Recipe& recipe, const Job& job) {
    // The draft knows a measure's part of the paths by these names.
    for (const std::string& value : std::exchange(recipe.selection.measures, {})) {
        append(recipe.selection.measures, splitText(value, ','));
    }
    const bool expectsCohort = recipe.target.takesLabels() || !recipe.source.table.empty();
    const std::vector<std::filesystem::path>& files = chosenFileSet(discovery).files;
    // The length of the table beside a stack tells which of its axes counts the people.
    Recipe tabled = recipe;
    if (recipe.target.takesLabels() && recipe.source.table.empty() && files.size() == 1 && isArrayFile(files.front())) {
        const Texts tables = likelyTables(discovery.sideFiles);
        tabled.source.table = tables.size() == 1 ? utf8Path(tables.front()) : "";
    }
    ScanSource source = findScans(files, discovery, tabled, expectsCohort ? LoneFile::Cohort : LoneFile::Scan, job);
    if (ScanEntry& first = source.entries.front(); source.entries.size() == 1 && recipe.target.takesLabels()) {
        attachReaders({&first}, recipe, job);
        const RawScan scan = first.read();
        const bool edges = scan.values.rows() != scan.values.cols() &&
                           (isEdgeCount(scan.values.rows()) || isEdgeCount(scan.values.cols()));
        throw Error("{} holds one scan ({} x {}), and a cohort needs many. {}Give the folder of all the scans, or add "
                    "--ungrouped to look at this one.",
                    first.origin, scan.values.rows(), scan.values.cols(),
                    edges ? "If each row or column holds a scan's edges, add --contents rows. " : "");
    }
    return draftScanList(std::move(source), discovery, recipe, UnexplainedPaths::Ask);
}

}  // namespace

ScanList listScans(const Discovery& discovery, Recipe& recipe, const Job& job) {
    ScanList list = recipe.source.scanList.empty() ? listFoundScans(discovery, recipe, job) : openScanList(recipe);
    takePeopleFrom(recipe.source.personColumn, list);
    settleVisits(list, recipe);
    gatherVisitColumns(list);
    return list;
}

Enrolment enrolScans(ScanList list, Recipe& recipe) {
    Enrolment enrolment = enrolSubjects(std::move(list), recipe);
    enrolment.cohort.name = cohortName(recipe.source);
    enrolment.cohort.recipe = recipe;
    chooseSubjects(enrolment.cohort, {});
    return enrolment;
}

void attachScans(Cohort& cohort, std::vector<LoadedScan> scans, AtlasChoice regions, const Cleaning& cleaning) {
    if (cleaning.any()) {
        cohort.notes.push_back(describeCleaning(cleaning));
    }
    append(cohort.notes, gatheredNotes(scans));
    append(cohort.notes, regions.notes);
    for (const auto& file : regions.files) {
        cohort.inputs.push_back({utf8(file), fileSha256(file)});
    }
    cohort.atlas = std::make_shared<const Atlas>(std::move(regions.atlas));
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].observation.scan = std::make_shared<const Scan>(std::move(scans[index].scan));
    }
}

void takeStock(Cohort& cohort, std::vector<LoadedScan>& scans) {
    for (const LoadedScan& scan : scans) {
        std::ranges::copy(scan.inputs, std::back_inserter(cohort.inputs));
    }
    const std::string first = scans.front().origin;
    for (int index = std::ssize(scans) - 1; index >= 0; --index) {
        if (std::ssize(absentRegions(scans[index].scan)) == scans[index].scan.connectivity.rows()) {
            const std::string& objection = scans[index].objection;
            cohort.excluded.push_back({cohort.subjects[index].id,
                                       {objection.empty() ? "Its scan is all missing, zero or constant" : objection}});
            cohort.subjects.erase(cohort.subjects.begin() + index);
            scans.erase(scans.begin() + index);
        }
    }
    if (scans.empty()) {
        throw Error("No scan can be used, beginning with {}. {}.", first, cohort.excluded.back().reason.phrase());
    }
}

void readEnrolledScans(Enrolment& enrolment, const RegionSources& regions, Recipe& recipe, const Job& job) {
    Cohort& cohort = enrolment.cohort;
    const ScanLayout layout = decideLayout(enrolment.entries, recipe, regions.expectedSizes, job);
    std::vector<LoadedScan> scans = loadScans(enrolment.entries, layout, recipe, job);
    enrolment.entries.clear();
    job.report("Aligning the regions", 0, 1);
    takeStock(cohort, scans);
    const std::vector<std::string> names = alignScans(scans);
    const std::vector<ScanSplit> splits = groupsAndSites(cohort, recipe);
    if (layout.form == ScanForm::Series) {
        recipe.source.orientation = layout.regionsInRows ? Orientation::RegionsInRows : Orientation::RegionsInColumns;
        cohort.notes.push_back({layout.note});
    } else {
        settleValues(scans, splits, recipe, cohort);
    }
    AtlasChoice choice = chooseAtlas(
        {static_cast<int>(scans.front().scan.connectivity.rows()), names, scans.front().positions}, regions);
    rearrangeScans(scans, choice.places);
    if (!namesRegions(names) || labelInName(names.front())) {
        requireOneKind(differenceInOrder(scans, splits), recipe, cohort);
    }
    if (choice.takenInOrder) {
        requireFittingAtlas(choice, scans, recipe, cohort);
    }
    if (const std::string named = atlasNamedIn(scans.front().origin, choice.atlas.size());
        !named.empty() && !choice.atlas.hasPositions()) {
        choice.notes.push_back({fmt::format(
            "The scans' paths and size suggest the atlas {}. Choose it with --atlas to see them on a brain", named)});
    }
    attachScans(cohort, std::move(scans), std::move(choice), recipe.cleaning);
}

}  // namespace cohortex
