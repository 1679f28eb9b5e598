#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/regions/region_file.h"
#include "engine/io/files.h"

namespace cohortex {
namespace {

/// The USC Multimodal Connectivity Database gives each matrix its own files of names and positions.
void describeUscScan(RawScan& scan) {
    const std::string_view matrix = "connectivity_matrix";
    const std::size_t at = fileName(scan.file).find(matrix);
    if (at == std::string::npos) {
        return;
    }
    for (const char* kind : {"region_names_abbrev", "region_names_full", "region_xyz_centers"}) {
        const auto file = scan.file.parent_path() / utf8Path(fileName(scan.file).replace(at, matrix.size(), kind));
        if (!std::filesystem::exists(file)) {
            continue;
        }
        const Atlas atlas = readRegionFile(file);
        if (atlas.size() != scan.values.cols()) {
            throw Error("{} lists {} regions, and its matrix has {}.", utf8(file), atlas.size(), scan.values.cols());
        }
        scan.inputs.push_back({utf8(file), fileSha256(file)});
        if (atlas.hasPositions()) {
            scan.positions = convertAll(atlas.regions, [](const Region& region) { return *region.position; });
        } else {
            scan.columnNames = convertAll(atlas.regions, &Region::name);
        }
    }
}

}  // namespace

Pipeline uscPipeline() {
    return {"._region_(?:names_(?:full|abbrev)|xyz_centers)", nullptr, describeUscScan};
}

}  // namespace cohortex
