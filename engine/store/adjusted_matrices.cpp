#include "engine/store/adjusted_matrices.h"

#include "engine/analysis/findings/adjusted_scans.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/matrix_export.h"
#include "engine/store/output.h"

namespace cohortex {

std::string writeAdjustedMatrices(const CohortPtr& cohort, const Texts& covariates, const std::filesystem::path& folder,
                                  bool overwrite, const Job& job) {
    const Cohort adjusted = adjustedScans(cohort, covariates, job);
    Inputs::of(*cohort).guardFiles(
        convertAll(exportNames(adjusted), [&](const std::string& name) { return folder / utf8Path(name); }));
    const FolderClaim claim(folder);
    exportMatrices(adjusted, folder, overwrite, job);
    const int lacking = cohort->size() - adjusted.size();
    return fmt::format("Wrote {} matrices to {}, {}.{}", adjusted.size(), utf8(folder),
                       covariates.empty() ? "unadjusted" : "adjusted for " + spokenList(covariates),
                       lacking > 0 ? fmt::format(" {} more lack a covariate.", lacking) : "");
}

}  // namespace cohortex
