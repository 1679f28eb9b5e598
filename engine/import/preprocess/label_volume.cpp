#include "engine/import/preprocess/label_volume.h"

#include "engine/core/error.h"
#include "engine/core/limits.h"
#include "engine/core/platform.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace cohortex {
namespace {

/// A scaled label is stored a little off its whole number.
constexpr double kLabelTolerance = 0.01;

/// Calls `visit(index, position)` for each voxel, with its indices taken through `transform`.
template <typename Visit>
void forEachVoxel(const VoxelGrid& grid, const Eigen::Matrix4d& transform, const Visit& visit) {
    std::size_t index = 0;
    for (int z = 0; z < grid.size[2]; ++z) {
        for (int y = 0; y < grid.size[1]; ++y) {
            for (int x = 0; x < grid.size[0]; ++x) {
                visit(index++, Eigen::Vector4d(transform * Eigen::Vector4d(x, y, z, 1)));
            }
        }
    }
}

int labelOf(double value, const std::filesystem::path& path) {
    if (std::isnan(value)) {
        return 0;
    }
    if (std::abs(value) > std::numeric_limits<int>::max() || std::abs(value - std::round(value)) > kLabelTolerance) {
        throw Error("{} is no label volume: it holds {:.6g}, and labels are whole numbers.", utf8(path), value);
    }
    return static_cast<int>(std::lround(value));
}

std::vector<short> nearestRegions(const VoxelGrid& grid, const LabelVolume& labels) {
    std::vector<short> regions(grid.voxelCount(), -1);
    const Eigen::Array3i size = Eigen::Array3i::Map(labels.grid.size.data());
    forEachVoxel(grid, labels.grid.toWorld.inverse() * grid.toWorld, [&](std::size_t voxel, const Eigen::Vector4d& at) {
        // Grids often meet exactly half-way, where rounding errors must not decide the side.
        constexpr double half = 0.5 + 1e-6;
        const Eigen::Array3d nearest = (at.head<3>().array() + half).floor();
        if ((nearest >= 0).all() && (nearest < size.cast<double>()).all()) {
            const auto index = static_cast<std::size_t>(nearest[0] + size[0] * (nearest[1] + size[1] * nearest[2]));
            regions[voxel] = labels.regionOfVoxel[index];
        }
    });
    return regions;
}

}  // namespace

LabelVolume readLabelVolume(const std::filesystem::path& path) {
    VolumeFile file(path);
    if (file.volumeCount() != 1) {
        throw Error("{} has {} volumes, and an atlas must be one volume of labels.", utf8(path), file.volumeCount());
    }
    std::vector<double> voxels;
    file.readVolume(voxels);

    // The fourth coordinate of a position is 1, so it counts the voxels.
    std::map<int, Eigen::Vector4d> positionSums;
    forEachVoxel(file.grid(), file.grid().toWorld, [&](std::size_t voxel, const Eigen::Vector4d& position) {
        if (const int label = labelOf(voxels[voxel], path); label != 0) {
            positionSums.try_emplace(label, Eigen::Vector4d::Zero()).first->second += position;
        }
        if (positionSums.size() > kMaxRegions) {
            throw Error("{} has more than {} different labels, which is the limit.", utf8(path), kMaxRegions);
        }
    });
    if (positionSums.size() < 2) {
        throw Error("{} has fewer than two labels, so it is a mask and no atlas.", utf8(path));
    }

    LabelVolume labels{{fileName(path)}, file.grid(), std::vector<short>(voxels.size())};
    std::map<int, short> regionOfLabel{{0, -1}};
    for (const auto& [label, sum] : positionSums) {
        const Eigen::Vector4f centroid = (sum / sum[3]).cast<float>();
        regionOfLabel[label] = static_cast<short>(labels.atlas.size());
        labels.atlas.regions.push_back({{}, label, Position{centroid[0], centroid[1], centroid[2]}});
    }
    std::ranges::transform(voxels, labels.regionOfVoxel.begin(),
                           [&](double value) { return regionOfLabel.at(labelOf(value, path)); });
    return labels;
}

RegionSeries extractRegionSeries(const std::filesystem::path& image, const LabelVolume& labels, const Job& job) {
    VolumeFile file(image);
    if (file.volumeCount() == 1) {
        throw Error("{} is a single volume, and no scan over time.", utf8(image));
    }
    const std::vector<short> regions = nearestRegions(file.grid(), labels);
    if (std::ranges::max(regions) < 0) {
        throw Error("{} does not overlap the atlas {}. Both must be in one space, such as MNI.", utf8(image),
                    labels.atlas.name);
    }
    RegionSeries series{Eigen::MatrixXd(file.volumeCount(), labels.atlas.size()), file.repetitionTime()};
    std::vector<double> voxels;
    for (auto timePoint : series.values.rowwise()) {
        job.throwIfCancelled();
        file.readVolume(voxels);
        Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(labels.atlas.size());
        Eigen::ArrayXd counts = sums;
        for (std::size_t voxel = 0; voxel < voxels.size(); ++voxel) {
            if (regions[voxel] >= 0 && std::isfinite(voxels[voxel])) {
                sums[regions[voxel]] += voxels[voxel];
                ++counts[regions[voxel]];
            }
        }
        timePoint = (sums / counts).transpose();
    }
    return series;
}

}  // namespace cohortex
