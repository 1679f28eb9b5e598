#include "engine/core/platform.h"
#include "engine/import/pipelines/pipeline.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace cohortex {
namespace {

std::optional<FileSet> connSet(const std::filesystem::path& file, bool /*chosen*/) {
    static const QRegularExpression name(R"(^resultsROI_(Subject\d+_)?(Condition\d+\.mat)$)");
    const auto match = name.match(QString::fromStdString(fileName(file)));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const bool perSubject = !match.captured(1).isEmpty();
    const std::string condition = match.captured(2).toStdString();
    return FileSet{
        fmt::format("resultsROI_{}{}", perSubject ? "Subject*_" : "", condition), {}, condition, perSubject ? 0 : 1};
}

}  // namespace

Pipeline connPipeline() {
    return {"^(?:resultsDATA|_list_)", connSet};
}

}  // namespace cohortex
