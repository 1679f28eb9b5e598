#include "engine/store/models/saved_model.h"

#include "engine/import/new_scans.h"
#include "engine/io/volume_file.h"

#include <algorithm>

namespace cohortex {
namespace {

/// Leaves out whatever concerns the training cohort's own files, table and selection.
ImportOptions preprocessingOf(const Cohort& cohort) {
    const ImportOptions used = ImportOptions::fromArguments(cohort.arguments);
    ImportOptions kept;
    for (const char* option : {"confounds", "detrend", "high-pass", "low-pass", "tr", "scrub"}) {
        for (const std::string& value : used.values(option)) {
            kept.set(option, value);
        }
    }
    if (std::ranges::count(builtInAtlasNames(), cohort.atlas->name) > 0) {
        kept.atlas = cohort.atlas->name;
    } else if (isVolumeFile(used.atlas)) {
        kept.atlas = used.atlas;
    }
    if (!cohort.correlations) {
        kept.scale = "raw";
    }
    return kept;
}

}  // namespace

SavedModel trainModel(const Cohort& cohort, const StudyPlan& plan, const Job& job) {
    return {trainPredictor(cohort, plan, job), preprocessingOf(cohort)};
}

Cohort readScansFor(const SavedModel& model, const std::vector<std::filesystem::path>& paths,
                    const ImportOptions& given, const Job& job) {
    ImportOptions kept = model.preprocessing;
    // On another machine the label volume is elsewhere, and only 4D scans need it.
    if (std::error_code ignored; isVolumeFile(kept.atlas) && !std::filesystem::exists(kept.atlas, ignored)) {
        kept.atlas.clear();
    }
    std::vector<std::string> words = kept.toArguments();
    std::ranges::copy(given.toArguments(), std::back_inserter(words));
    return importNewScans(paths, *model.predictor.atlas, ImportOptions::fromArguments(words), job);
}

}  // namespace cohortex
