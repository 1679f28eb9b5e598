#pragma once

#include "engine/store/models/saved_model.h"

namespace cohortex {

Record modelRecord(const SavedModel& model);

/// Throws Error if the record is damaged or from a newer version.
SavedModel modelFromRecord(Record record);

/// The bytes of a model file: a line that names it, then the encoded record.
std::string modelFileContents(const Record& record);

/// Throws Error, naming the file, if it is no model, is damaged, or is from a newer version.
SavedModel readModelFile(const std::filesystem::path& path);

}  // namespace cohortex
