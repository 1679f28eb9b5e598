#pragma once

#include "engine/core/error.h"
#include "engine/io/text/column_table.h"

#include <Eigen/Core>
#include <filesystem>
#include <string>
#include <vector>

namespace cohortex {

std::optional<std::filesystem::path> confoundTableBeside(const std::filesystem::path& scan);

/// Usual values of --confounds.
std::vector<std::string> suggestedConfounds();

/// The fMRIPrep table of one scan, with a row per time point. Throws Error naming the file and the cause.
class ConfoundTable {
public:
    /// Finds the table beside the scan whose name begins most like the scan's.
    ConfoundTable(const std::filesystem::path& scan, int timePoints);

    const std::filesystem::path& path() const { return path_; }

    /// Time points x regressors. Each name is a set or a column, or several separated by commas; a final * stands for
    /// any ending. A first row of "n/a", as differences have, takes the second row's value.
    Eigen::MatrixXd regressors(const std::vector<std::string>& names) const;

    /// The time points with at most this framewise displacement.
    std::vector<int> stillTimePoints(double millimetres) const;

private:
    std::vector<std::string> compCorColumns() const;
    std::vector<int> columnsMatching(const std::string& pattern) const;
    Error missingColumn(const std::string& name) const;
    Eigen::VectorXd numbers(int column) const;

    std::filesystem::path path_;
    ColumnTable table_;
};

}  // namespace cohortex
