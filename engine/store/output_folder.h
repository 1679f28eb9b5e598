#pragma once

#include "engine/analysis/roster.h"
#include "engine/analysis/study_plan.h"

#include <QJsonObject>
#include <filesystem>

namespace cohortex {

/// The contents of run.json: inputs with checksums, every parameter and the seed. A command may add to it.
QJsonObject describeRun(const std::string& command, const Roster& roster, const StudyPlan& plan);

/// A folder named after --out. Make it before the work, so that a refusal comes at once, and call finish() after.
class OutputFolder {
public:
    /// Writes nothing. Throws Error if the folder holds other files or a different run, unless `overwrite`.
    /// Runs are the same if they differ only in "arguments" and "inputs", which hold paths.
    OutputFolder(std::filesystem::path path, QJsonObject run, bool overwrite);

    const std::filesystem::path& path() const { return path_; }

    /// A sub-folder for work in progress, which marks the folder as this run's. finish() removes it.
    std::filesystem::path beginWork() const;

    /// Writes the files (name, contents) and run.json, in place of those of an earlier run. Other files stay.
    void finish(const std::map<std::string, std::string>& files) const;

    /// After a failure: leaves the folder as it was found, unless it held work in progress already.
    void abandon() const;

private:
    std::filesystem::path path_;
    QJsonObject run_;
    bool existed_ = false;
    bool resumed_ = false;
};

bool holdsUnfinishedRun(const std::filesystem::path& folder);

/// For an --out that names one file. Throws Error if it exists, unless `overwrite`.
void checkOutputFile(const std::filesystem::path& path, bool overwrite);

}  // namespace cohortex
