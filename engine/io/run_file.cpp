#include "engine/io/run_file.h"

#include "engine/core/platform.h"
#include "engine/io/files.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cohortex {

QJsonObject storedRun(const std::filesystem::path& folder) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(folder / kRunFile, ignored)) {
        return {};
    }
    const QJsonObject run = QJsonDocument::fromJson(QByteArray::fromStdString(readFile(folder / kRunFile))).object();
    return run["program"] == "cohortex" ? run : QJsonObject();
}

std::vector<std::filesystem::path> filesOfRun(const std::filesystem::path& folder) {
    const QJsonArray names = storedRun(folder).value("files").toArray();
    std::vector<std::filesystem::path> files;
    for (const auto name : names) {
        files.push_back(folder / utf8Path(name.toString().toStdString()).filename());
    }
    return files;
}

}  // namespace cohortex
