#include "engine/import/pipelines/pipeline.h"
#include "engine/io/files.h"

#include <fstream>

namespace cohortex {

/// FSL, and HCP's release of FSLNets' output. Dual regression counts its subjects from 0.
Pipeline fslPipeline() {
    return {.ancillary = "^dr_stage[23]_", .numbered = "^dr_stage1_subject"};
}

std::optional<std::string> fslDesignRows(const std::filesystem::path& file) {
    const std::string_view mark = "/Matrix";
    const std::string text = std::ifstream(file).peek() == '/' ? readFile(file) : "";
    const std::size_t at = text.find(mark);
    return at == std::string::npos ? std::nullopt : std::optional(text.substr(at + mark.size()));
}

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
