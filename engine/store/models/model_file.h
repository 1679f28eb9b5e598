#pragma once

#include "engine/store/cohort_record.h"
#include "engine/store/models/saved_model.h"

namespace cohortex {

/// All of a model but the scans that it keeps, which a project shares with its cohorts.
Record modelOutline(const SavedModel& model);

/// `scans` holds one for each kept person. Throws Error if the record is damaged or from a newer version.
SavedModel modelFromOutline(Record outline, const Scans& scans);

/// The outline with the scans.
Record modelRecord(const SavedModel& model);

SavedModel modelFromRecord(const Record& record);

/// The bytes of a model file: a line that names it, then the encoded record.
std::string modelFileContents(const Record& record);

/// Throws Error, naming the file, if it is no model, is damaged, or is from a newer version.
SavedModel readModelFile(const std::filesystem::path& path);

}  // namespace cohortex
