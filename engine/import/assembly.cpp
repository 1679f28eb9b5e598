#include "engine/import/assembly.h"

#include "engine/cohort/region_edits.h"
#include "engine/core/platform.h"
#include "engine/import/ambiguity.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/regions/atlas_checks.h"
#include "engine/import/scans/one_kind.h"
#include "engine/import/scans/value_scale.h"
#include "engine/io/files.h"

#include <algorithm>
#include <iterator>
#include <numeric>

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

void settleMismatch(const std::string& finding, const Recipe& recipe, Cohort& cohort) {
    if (finding.empty()) {
        return;
    }
    if (recipe.source.mismatch != Mismatch::Accept) {
        throw Ambiguity(finding + " Check how the files were made.", "mismatch",
                        {{"accept", "only if you know that they are right as they are"}});
    }
    cohort.notes.push_back({"The scans were accepted though they fail a check",
                            {.cells = {finding.substr(0, finding.size() - 1)}},
                            NoteKind::Warning});
}

}  // namespace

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
    const std::vector<ScanSplit> splits = groupsAndSites(cohort, recipe);
    if (layout.form == ScanForm::Series) {
        recipe.source.orientation = layout.regionsInRows ? Orientation::RegionsInRows : Orientation::RegionsInColumns;
        cohort.notes.push_back({layout.note});
        if (recipe.cleaning.any()) {
            cohort.notes.push_back(describeCleaning(recipe.cleaning));
        }
    } else {
        const bool mixed = !recipe.source.scale && reconcileScales(scans);
        const std::string difference = differenceInValues(scans, splits);
        const Scale scale = settleScale(scans, recipe.source.scale, cohort.notes);
        settleMismatch(difference, recipe, cohort);
        recipe.source.scale = mixed ? std::nullopt : std::optional(scale);
        cohort.correlations = scale != Scale::Raw;
    }
    const std::vector<std::string> names = alignScans(scans);
    AtlasChoice choice = chooseAtlas(
        {static_cast<int>(scans.front().scan.connectivity.rows()), names, scans.front().positions}, regions);
    rearrangeScans(scans, choice.places);
    if (!namesRegions(names) || labelInName(names.front())) {
        settleMismatch(differenceInOrder(scans, splits), recipe, cohort);
    }
    if (!recipe.source.atlas.empty() && choice.takenInOrder && cohort.correlations) {
        std::vector<int> everyone(scans.size());
        std::iota(everyone.begin(), everyone.end(), 0);
        settleMismatch(atlasMisfit(choice.atlas, meanPattern(scans, everyone)), recipe, cohort);
    }
    std::ranges::move(gatheredNotes(scans), std::back_inserter(cohort.notes));
    std::ranges::move(choice.notes, std::back_inserter(cohort.notes));
    for (const auto& file : choice.files) {
        cohort.inputs.push_back({utf8(file), sha256(readFile(file))});
    }
    cohort.atlas = std::make_shared<const Atlas>(std::move(choice.atlas));
    for (int index = 0; index < cohort.size(); ++index) {
        cohort.subjects[index].observation.scan = std::make_shared<const Scan>(std::move(scans[index].scan));
    }
}

}  // namespace cohortex
