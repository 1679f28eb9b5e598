#include "engine/core/platform.h"
#include "engine/import/pipelines/pipeline.h"

namespace cohortex {

Pipeline braphPipeline() {
    return {R"(\.vois\.(?:xlsx|txt)$)"};
}

std::optional<std::filesystem::path> braphVariablesOf(const std::filesystem::path& folder) {
    for (const char* ending : {".vois.xlsx", ".vois.txt"}) {
        if (auto file = utf8Path(utf8(folder) + ending); std::filesystem::exists(file)) {
            return file;
        }
    }
    return std::nullopt;
}

}  // namespace cohortex
