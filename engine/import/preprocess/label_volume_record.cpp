#include "engine/import/preprocess/label_volume.h"

#include <algorithm>

namespace cohortex {

Record labelVolumeRecord(const LabelVolume& labels) {
    std::vector<int> runs;  // A region, and how many voxels in a row belong to it.
    for (const short region : labels.regionOfVoxel) {
        if (runs.empty() || runs[runs.size() - 2] != region) {
            runs.insert(runs.end(), {region, 0});
        }
        ++runs.back();
    }
    const Eigen::Matrix4d& toWorld = labels.grid.toWorld;
    return {{{"labels", convertAll(labels.atlas.regions, [](const Region& region) { return *region.label; })},
             {"size", std::vector(labels.grid.size.begin(), labels.grid.size.end())},
             {"toWorld", std::vector(toWorld.data(), toWorld.data() + toWorld.size())},
             {"runs", runs}}};
}

LabelVolume restoreLabelVolume(const Record& record) {
    const auto require = [](bool sound) {
        if (!sound) {
            throw Error("The stored label volume is damaged.");
        }
    };
    const auto& size = record.get<std::vector<int>>("size");
    const auto& toWorld = record.get<std::vector<double>>("toWorld");
    const auto& runs = record.get<std::vector<int>>("runs");
    require(size.size() == 3 && toWorld.size() == 16 && std::ranges::min(size) > 0);
    LabelVolume labels{{"of the model", convertAll(record.get<std::vector<int>>("labels"),
                                                   [](int label) { return Region{{}, label}; })},
                       {{size[0], size[1], size[2]}, Eigen::Matrix4d::Map(toWorld.data())}};
    for (std::size_t at = 1; at < runs.size(); at += 2) {
        require(runs[at - 1] < labels.atlas.size() && runs[at] > 0 &&
                labels.regionOfVoxel.size() + runs[at] <= labels.grid.voxelCount());
        labels.regionOfVoxel.insert(labels.regionOfVoxel.end(), runs[at], static_cast<short>(runs[at - 1]));
    }
    require(labels.regionOfVoxel.size() == labels.grid.voxelCount());
    return labels;
}

}  // namespace cohortex
