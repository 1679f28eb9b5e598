#pragma once

#include "engine/cohort/atlas.h"
#include "engine/core/job.h"
#include "engine/import/preprocess/label_volume.h"
#include "engine/import/scans/raw_scan.h"

#include <filesystem>
#include <string>

namespace cohortex {

/// The regions of a label volume, named by a table of the same name beside it if that lists all of its labels.
Atlas readVolumeAtlas(const std::filesystem::path& path);
std::optional<std::filesystem::path> namesBeside(const std::filesystem::path& volume);

/// The region time series of a 4D image. Throws UsageError unless `atlas` is a label volume.
/// The latest results are remembered while their files are unchanged, since an image takes seconds to read and the
/// import assistant reads again after every choice.
RawScan readImageScan(const std::filesystem::path& image, const std::string& atlas, const Job& job);

/// The same with a label volume that has been read.
RawScan readImageScan(const std::filesystem::path& image, const LabelVolume& labels, const Job& job);

}  // namespace cohortex
