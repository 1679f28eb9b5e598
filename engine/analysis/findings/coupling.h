#pragma once

#include "engine/cohort/cohort.h"

namespace cohortex {

/// How far a person's connections in the shown measure follow those in another measure of the same regions: Spearman's
/// correlation, as Fisher z, over the connections that are neither missing nor 0 in either (Baum et al. 2020).
/// For a change between visits, it is the change in that coupling.
class Coupling {
public:
    /// With each of the cohort's other measures that has its regions. That may be none.
    explicit Coupling(const Cohort& cohort);

    /// Scans x partners.
    const Matrix& wholeBrain() const { return wholeBrain_; }
    /// Scans x (partners x regions), over each region's own connections. NaN where it has too few.
    const Matrix& regional() const { return regional_; }

    /// Such as "Coupling of fMRI and DTI", for a column of wholeBrain().
    const std::string& wholeBrainName(int column) const { return names_[column]; }
    int regionOf(int column) const { return column % atlas_->size(); }

private:
    std::shared_ptr<const Atlas> atlas_;
    std::vector<std::string> names_;
    Matrix wholeBrain_;
    Matrix regional_;
};

}  // namespace cohortex
