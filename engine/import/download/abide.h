#pragma once

#include "engine/cohort/recipe.h"
#include "engine/core/job.h"

#include <filesystem>
#include <string>
#include <vector>

// ABIDE I as region time series, from the C-PAC pipeline of the Preprocessed Connectomes Project.
namespace cohortex {

constexpr const char* kAbideSource = "https://s3.amazonaws.com/fcp-indi/data/Projects/ABIDE_Initiative";

/// To be shown, and accepted, before anything is fetched.
constexpr const char* kAbideTerms =
    "ABIDE may be used for non-commercial research only, under the Creative Commons "
    "Attribution-NonCommercial-ShareAlike licence. Its makers ask you to register with NITRC and the 1000 Functional "
    "Connectomes Project, to name the sites that you use, and to acknowledge their funding. Cite Di Martino et al. "
    "(2014) for the data and Craddock et al. (2013) for its preprocessing. The full terms are at "
    "https://fcon_1000.projects.nitrc.org/indi/abide/abide_I.html";

struct AbideRequest {
    std::filesystem::path folder;
    std::vector<std::string> sites;  ///< Empty for all.
    std::string atlas = "harvard-oxford-110-abide";
    std::string strategy = "filt_noglobal";
    bool everyScan = false;  ///< Also the scans that failed the project's visual quality check.
    std::string source = kAbideSource;
};

struct AbideDownload {
    Recipe recipe;  ///< It opens what was asked for, with named groups.
    int fetched = 0;
    int alreadyThere = 0;
    std::vector<std::string> unavailable;  ///< Scans that the table lists and the server lacks.
};

struct AbideChoice {
    std::string name;
    std::string title;
};

std::vector<std::string> abideSites();
std::vector<AbideChoice> abideAtlases();
std::vector<AbideChoice> abideStrategies();
std::vector<std::string> abideNames(const std::vector<AbideChoice>& choices);

/// Fetches the subject table and whichever of the chosen scans the folder lacks, so calling it again resumes. A file
/// appears only when it is whole and readable. Throws UsageError for a wrong choice, before any use of the network.
AbideDownload downloadAbide(const AbideRequest& request, const Job& job);

}  // namespace cohortex
