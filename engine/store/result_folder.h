#pragma once

#include "engine/analysis/study/study.h"
#include "engine/store/output.h"

#include <filesystem>

namespace cohortex {

/// One file for each outcome, written in one step, so that processes can share the folder, which must exist.
/// A damaged file counts as missing.
class FolderOutcomeStore : public OutcomeStore {
public:
    explicit FolderOutcomeStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

    OutcomePtr find(const std::string& key) override;
    void keep(const OutcomePtr& outcome) override;

private:
    std::filesystem::path folder_;
};

/// Gives the files that stand beside a finished study's own.
using MoreFiles = std::function<NamedFiles(const StudyResult&)>;

/// Runs a study into a result folder, going on from whatever the folder holds of it. See OutputFolder for `overwrite`.
StudyResultPtr runStudyInto(const std::filesystem::path& folder, bool overwrite, const Cohort& cohort,
                            const StudyPlan& plan, const Job& job, const MoreFiles& more = {});

/// Writes a finished study, as runStudyInto does.
void writeResultFolder(const std::filesystem::path& folder, bool overwrite, const StudyResult& result,
                       const Inputs& inputs, const MoreFiles& more = {});

/// Hands a result's fits to a store, so that a study which shares some of them need not compute those again.
void keepOutcomes(const StudyResult& result, OutcomeStore& store);

bool isResultFolder(const std::filesystem::path& folder);

/// Throws Error if the folder holds no finished study, a damaged one, or one from a newer version.
StudyResultPtr readResultFolder(const std::filesystem::path& folder);

/// A result folder holds no scans, since such folders get passed around. This reads the cohort again from where the
/// roster says it was, or else from near the folder; null if its files have gone or changed.
CohortPtr reopenCohort(const Roster& roster, const std::filesystem::path& folder, const Job& job);

}  // namespace cohortex
