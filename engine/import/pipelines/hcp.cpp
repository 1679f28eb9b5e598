#include "engine/import/pipelines/pipeline.h"

namespace cohortex {

std::optional<std::filesystem::path> hcpSubjectList(const std::filesystem::path& matrices) {
    const std::filesystem::path above = matrices.parent_path().parent_path();
    for (const std::filesystem::path& list : {above / "subjectIDs.txt", above.parent_path() / "subjectIDs.txt"}) {
        if (std::error_code missing; std::filesystem::exists(list, missing)) {
            return list;
        }
    }
    return std::nullopt;
}

}  // namespace cohortex
