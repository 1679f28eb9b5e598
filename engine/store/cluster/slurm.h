#pragma once

#include "engine/core/job.h"

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace cohortex {

constexpr auto kJobScript = "job.sbatch";

/// What each part asks Slurm for. Whatever is empty is left to the cluster.
struct SlurmResources {
    std::string cpus;
    std::string time;
    std::string memory;
    std::string partition;
    std::string account;

    /// Throws UsageError for a value that Slurm would not take as one plain word of the right form, or might misread.
    void check() const;
};

/// One row of the table that feeds the options, the dialog and the script.
struct SlurmField {
    std::string name;  ///< Of our option.
    std::string label;
    std::string slurmOption;
    std::string pattern;
    std::string example;
    std::string help;
    std::string SlurmResources::* member;
};

const std::vector<SlurmField>& slurmFields();

/// Ascending numbers as Slurm spells them, such as "1-3,7".
std::string indexRanges(const std::vector<int>& indices);

/// Whether this computer can submit jobs.
bool hasSlurm();

/// Writes the script whose task N runs part N of the job in `folder`, an absolute path.
void writeJobScript(const std::filesystem::path& folder, const std::string& name, int parts,
                    const SlurmResources& resources);

/// Returns Slurm's number for the array, with its cluster if Slurm names one. Throws Error with sbatch's own words.
std::string submitArray(const std::filesystem::path& folder, const std::string& name, const std::vector<int>& indices,
                        const SlurmResources& changes, const Job& job);

/// The waiting or running tasks of the arrays of that name, on any cluster; none on a computer without Slurm.
std::set<int> queuedIndices(const std::string& name, const Job& job);

}  // namespace cohortex
