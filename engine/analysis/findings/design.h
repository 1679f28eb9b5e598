#pragma once

#include "engine/analysis/findings/terms.h"

namespace cohortex {

enum class EffectKind { TwoGroups, SeveralGroups, Score };

/// One independent observation: the mean over the scans of a person or a family.
struct DesignRow {
    std::vector<int> scans;  ///< Positions in the cohort.
    int unit = 0;
    int site = 0;
    int block = 0;  ///< Rows are exchanged only inside their block.
};

/// The linear model that every level shares.
struct LinearDesign {
    EffectKind kind = EffectKind::TwoGroups;
    Variable effect;
    Texts adjusted;  ///< The covariates' names.
    Texts siteNames;
    /// The effect varies mostly inside people or families, so each has a row for every value of it, and its own mean.
    bool withinUnits = false;
    int incomplete = 0;  ///< Scans that lack the effect or a covariate.
    Texts notes;         ///< Sentences on what was decided. They name nobody.

    std::vector<DesignRow> rows;
    Eigen::MatrixXd effects;   ///< Rows x 1, or for several groups a column for each but the first.
    Eigen::MatrixXd nuisance;  ///< Rows x columns, which span the constant and may be collinear.

    int size() const { return static_cast<int>(rows.size()); }
    int scanCount() const;
    bool shufflesWithinSite() const;
    /// The class of a row's scans; -1 if they are of several, or the effect is a score.
    int classOf(int row) const;
    LinearDesign part(const std::vector<int>& chosen) const;
    /// Rows x measures from scans x measures. A missing value is left out of its mean.
    Matrix rowMeans(const Matrix& byScan) const;
    /// A hash of all that a test can depend on.
    std::string fingerprint() const;
};

/// `effect` and `adjust` are as in a FindingsRequest. Throws UsageError for an unknown name, and Error if the effect
/// cannot be told from the covariates or too few people are left.
LinearDesign makeLinearDesign(const Cohort& cohort, const std::string& effect, const std::optional<Texts>& adjust);

/// Of these scans, whether or not anything can be tested in them.
LinearDesign designOf(const Cohort& cohort, const std::vector<int>& scans, const Variable& effect,
                      const std::vector<Variable>& covariates);

}  // namespace cohortex
