#pragma once

#include "engine/cohort/atlas.h"
#include "engine/core/job.h"
#include "engine/core/record.h"
#include "engine/io/volume_file.h"

#include <Eigen/Core>
#include <filesystem>
#include <optional>
#include <vector>

namespace cohortex {

/// An atlas given as an image in which each voxel holds its region's label, and 0 is the background.
struct LabelVolume {
    Atlas atlas;  ///< By rising label, each at its centroid, and with no name.
    VoxelGrid grid;
    std::vector<short> regionOfVoxel;  ///< An index into the atlas, or -1.
};

/// Throws Error naming the file and the cause.
LabelVolume readLabelVolume(const std::filesystem::path& path);

/// Without its file's name.
Record labelVolumeRecord(const LabelVolume& labels);
/// Throws Error if the record is damaged.
LabelVolume restoreLabelVolume(const Record& record);

struct RegionSeries {
    Eigen::MatrixXd values;                ///< Time points x regions; NaN for a region outside the image.
    std::optional<double> repetitionTime;  ///< In seconds, if the header states it.
};

/// The mean of each region in each volume of a 4D image, of which one volume is in memory at a time. Each voxel takes
/// the label nearest to its centre. Reports no progress, but stops with the job. Throws Error naming the file.
RegionSeries extractRegionSeries(const std::filesystem::path& image, const LabelVolume& labels, const Job& job);

}  // namespace cohortex
