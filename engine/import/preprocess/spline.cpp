#include "engine/import/preprocess/spline.h"

namespace cohortex {
namespace {

/// The spline's slope at each kept row, from its tridiagonal system.
Eigen::MatrixXd splineSlopes(const Eigen::MatrixXd& series, const std::vector<int>& kept) {
    const int last = static_cast<int>(kept.size()) - 1;
    const auto width = [&](int gap) { return static_cast<double>(kept[gap + 1] - kept[gap]); };
    const auto chord = [&](int gap) -> Eigen::RowVectorXd {
        return (series.row(kept[gap + 1]) - series.row(kept[gap])) / width(gap);
    };
    Eigen::VectorXd below(last + 1);
    Eigen::VectorXd diagonal(last + 1);
    Eigen::VectorXd above(last + 1);
    Eigen::MatrixXd slopes(last + 1, series.cols());
    for (int knot = 1; knot < last; ++knot) {
        below[knot] = width(knot);
        above[knot] = width(knot - 1);
        diagonal[knot] = 2 * (below[knot] + above[knot]);
        slopes.row(knot) = 3 * (below[knot] * chord(knot - 1) + above[knot] * chord(knot));
    }
    // At each end, the outer two gaps share one cubic.
    const auto closeEnd = [&](int knot, int outer, int inner) {
        const double span = width(outer) + width(inner);
        diagonal[knot] = width(inner);
        below[knot] = above[knot] = span;
        slopes.row(knot) = (width(outer) + 2 * span) * width(inner) / span * chord(outer) +
                           width(outer) * width(outer) / span * chord(inner);
    };
    closeEnd(0, 0, 1);
    closeEnd(last, last - 1, last - 2);

    for (int knot = 1; knot <= last; ++knot) {
        const double factor = below[knot] / diagonal[knot - 1];
        diagonal[knot] -= factor * above[knot - 1];
        slopes.row(knot) -= factor * slopes.row(knot - 1);
    }
    slopes.row(last) /= diagonal[last];
    for (int knot = last - 1; knot >= 0; --knot) {
        slopes.row(knot) = (slopes.row(knot) - above[knot] * slopes.row(knot + 1)) / diagonal[knot];
    }
    return slopes;
}

}  // namespace

void interpolateGaps(Eigen::MatrixXd& series, const std::vector<int>& kept) {
    const Eigen::MatrixXd slopes = splineSlopes(series, kept);
    for (int knot = 0; knot + 1 < std::ssize(kept); ++knot) {
        const int start = kept[knot];
        const int end = kept[knot + 1];
        for (int row = start + 1; row < end; ++row) {
            const double t = static_cast<double>(row - start) / (end - start);
            const double endShare = t * t * (3 - 2 * t);
            series.row(row) = (1 - endShare) * series.row(start) + endShare * series.row(end) +
                              (end - start) * t * (1 - t) * ((1 - t) * slopes.row(knot) - t * slopes.row(knot + 1));
        }
    }
}

}  // namespace cohortex
