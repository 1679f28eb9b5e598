#include "engine/import/assembly.h"

#include "engine/cohort/region_edits.h"
#include "engine/core/platform.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "engine/import/regions/alignment.h"
#include "engine/import/scans/value_scale.h"
#include "engine/io/files.h"

#include <algorithm>
#include <iterator>

namespace cohortex {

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
    if (layout.form == ScanForm::Series) {
        recipe.source.orientation = layout.regionsInRows ? Orientation::RegionsInRows : Orientation::RegionsInColumns;
        cohort.notes.push_back({layout.note});
        if (recipe.cleaning.any()) {
            cohort.notes.push_back(describeCleaning(recipe.cleaning));
        }
    } else {
        recipe.source.scale = settleScale(scans, recipe.source.scale, cohort.notes);
        cohort.correlations = recipe.source.scale != Scale::Raw;
    }
    const std::vector<std::string> names = alignScans(scans);
    AtlasChoice choice = chooseAtlas(
        {static_cast<int>(scans.front().scan.connectivity.rows()), names, scans.front().positions}, regions);
    rearrangeScans(scans, choice.places);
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
