#include "engine/analysis/communities/replication_sweep.h"

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// Changes below these are of no consequence, however certain.
constexpr std::array<double, kReplicationMeasureCount> kNoticeableChange{0.02, 0.02, 0.003};

/// People x the axis's values: a measure, averaged over the other axes.
Matrix measureAlongAxis(const ReplicationSweep& sweep, int axis, int measure) {
    const Texts& values = sweep.axes[axis].values;
    const std::vector<Cell> cells = gridCells(sweep.axes);
    Matrix sums = Matrix::Zero(sweep.cells.front().measures.rows(), std::ssize(values));
    for (int cell = 0; cell < cells.size(); ++cell) {
        sums.col(std::ranges::find(values, cells[cell][axis]) - values.begin()) +=
            sweep.cells[cell].measures.col(measure);
    }
    return sums * values.size() / cells.size();
}

std::string axisSentence(const ReplicationSweep& sweep, int axis) {
    const Texts& values = sweep.axes[axis].values;
    Texts changed;
    Texts unchanged;
    for (int measure = 0; measure < kReplicationMeasureCount; ++measure) {
        const Matrix along = measureAlongAxis(sweep, axis, measure);
        const RowVector means = along.colwise().mean();
        int lowest = 0;
        int highest = 0;
        const double change = means.maxCoeff(&highest) - means.minCoeff(&lowest);
        const Eigen::ArrayXf gains = along.col(highest) - along.col(lowest);
        const double error = std::sqrt((gains - gains.mean()).square().mean() / (gains.size() - 1));
        const std::string name = std::array{"reliability", "individuality", "modularity on the unseen half"}[measure];
        // Three standard errors, since the two extremes were picked from several.
        if (change > std::max(kNoticeableChange[measure], 3 * error)) {
            changed.push_back(fmt::format("{} from {:.3f} (at {}) to {:.3f} (at {})", name, means[lowest],
                                          values[lowest], means[highest], values[highest]));
        } else {
            unchanged.push_back(name);
        }
    }
    const std::string& label = findParameter(sweep.axes[axis].parameter).label;
    if (changed.empty()) {
        return label + " makes no clear difference to how the communities replicate.";
    }
    return fmt::format("{} moves the communities' {}{}.", label, fmt::join(changed, "; their "),
                       unchanged.empty() ? ""
                                         : fmt::format(", but not clearly their {}", fmt::join(unchanged, " or ")));
}

}  // namespace

double ReplicationSweep::mean(const Cell& cell, int measure) const {
    const std::vector<Cell> grid = gridCells(axes);
    return cells.at(std::ranges::find(grid, cell) - grid.begin()).mean(measure);
}

Table ReplicationSweep::table() const {
    Table table{.simulated = simulated};
    for (const SweepAxis& axis : axes) {
        table.columns.push_back({axis.parameter, axis.parameter});
    }
    for (const auto& [key, title, meaning] : kReplicationMeasures) {
        table.columns.push_back({key, title, 3, meaning});
    }
    const std::vector<Cell> grid = gridCells(axes);
    for (int cell = 0; cell < cells.size(); ++cell) {
        auto& row = table.rows.emplace_back(grid[cell].begin(), grid[cell].end());
        for (int measure = 0; measure < kReplicationMeasureCount; ++measure) {
            row.emplace_back(cells[cell].mean(measure));
        }
    }
    return table;
}

std::string ReplicationSweep::summary() const {
    if (cells.empty()) {
        return "How well the communities replicate can be measured only for a cohort that was opened from time series.";
    }
    const Settings heeded = communitySettings({});
    Texts sentences;
    for (int axis = 0; axis < axes.size(); ++axis) {
        sentences.push_back(heeded.contains(axes[axis].parameter)
                                ? axisSentence(*this, axis)
                                : findParameter(axes[axis].parameter).label + " plays no part in the communities.");
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace cohortex
