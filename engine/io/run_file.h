#pragma once

#include <QJsonObject>
#include <filesystem>
#include <vector>

namespace cohortex {

// Every folder that a command writes has a file that describes the run, and lists the files that belong to it.

constexpr const char* kRunFile = "run.json";

/// Empty if the folder has none, or one that is not ours.
QJsonObject storedRun(const std::filesystem::path& folder);

/// The files that the folder's run wrote.
std::vector<std::filesystem::path> filesOfRun(const std::filesystem::path& folder);

}  // namespace cohortex
