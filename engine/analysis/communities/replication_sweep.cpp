#include "engine/analysis/communities/replication_sweep.h"

#include "engine/core/descriptives.h"
#include "engine/core/distributions.h"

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

/// Such as "from 0.32 (at 1) to 0.71 (at 8)"; empty unless the change is clear.
std::string changeAlongAxis(const ReplicationSweep& sweep, int axis, int measure) {
    const Texts& values = sweep.axes[axis].values;
    const Matrix along = measureAlongAxis(sweep, axis, measure);
    const RowVector means = along.colwise().mean();
    int lowest = 0;
    int highest = 0;
    const double change = means.maxCoeff(&highest) - means.minCoeff(&lowest);
    const Eigen::ArrayXf gains = along.col(highest) - along.col(lowest);
    const double error = std::sqrt((gains - gains.mean()).square().mean() / (gains.size() - 1));
    // Three standard errors, since the two extremes were picked from several.
    if (change <= std::max(kNoticeableChange[measure], 3 * error)) {
        return {};
    }
    return fmt::format("from {0:.{4}f} (at {1}) to {2:.{4}f} (at {3})", means[lowest], values[lowest], means[highest],
                       values[highest], measure == kUnseenModularity ? 3 : 2);
}

std::string axisSentence(const ReplicationSweep& sweep, int axis) {
    Texts changed;
    Texts unchanged;
    for (int measure = 0; measure < kReplicationMeasureCount; ++measure) {
        const std::string name = std::array{"reliability", "identifiability", "modularity on the unseen half"}[measure];
        if (const std::string change = changeAlongAxis(sweep, axis, measure); !change.empty()) {
            changed.push_back(fmt::format("{} {}", name, change));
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

Estimate ReplicationSweep::estimate(const Cell& cell, int measure) const {
    const std::vector<Cell> grid = gridCells(axes);
    const Matrix& measures = cells.at(std::ranges::find(grid, cell) - grid.begin()).measures;
    const Estimate spread = meanAndDeviation(listOf(measures.col(measure)));
    const auto people = static_cast<double>(measures.rows());
    const double halfWidth = studentQuantile(0.975, people - 1) * spread.deviation / std::sqrt(people);
    return {.mean = spread.mean, .low = spread.mean - halfWidth, .high = spread.mean + halfWidth};
}

bool ReplicationSweep::moves(int measure) const {
    return !cells.empty() && std::ranges::any_of(indicesBelow(std::ssize(axes)), [&](int axis) {
        return !changeAlongAxis(*this, axis, measure).empty();
    });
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
