#include "engine/import/preprocess/label_volume.h"
#include "tests/fuzz/fuzz_input.h"

void cohortex::test::fuzz(std::string_view input) {
    const auto path = scratchFile("input.nii", input);
    if (VolumeFile(path).volumeCount() == 1) {
        readLabelVolume(path);
    } else {
        extractRegionSeries(path, {{"two", {{}, {}}}, {{2, 1, 1}, Eigen::Matrix4d::Identity()}, {0, 1}}, {});
    }
}
