#include "engine/import/subjects/repeat_check.h"

#include "engine/core/linear_algebra.h"
#include "engine/core/lists.h"
#include "engine/import/thresholds.h"

#include <fmt/format.h>

#include <cmath>

namespace cohortex {
namespace {

constexpr int kMostComparedScans = 200;
constexpr int kMostComparedEdges = 2500;

/// Cosines between the first scans, less their mean, over edges from all parts of the matrix. Weights are compared by
/// their square roots, so that a few large ones do not decide.
Matrix likenessOfScans(const Cohort& cohort, int count) {
    const int regions = cohort.regionCount();
    const int step = 1 + regions * (regions - 1) / 2 / kMostComparedEdges;
    Matrix edges = Matrix::Zero(regions * (regions - 1) / 2 / step + 1, count);
    for (int scan = 0; scan < count; ++scan) {
        const Matrix& matrix = cohort.subjects[scan].connectivity();
        for (int row = 1, first = 0; row < regions; first += row++) {
            for (int column = (step - first % step) % step; column < row; column += step) {
                const float value = std::isnan(matrix(row, column)) ? 0 : matrix(row, column);
                edges((first + column) / step, scan) =
                    cohort.correlations ? value : std::copysign(std::sqrt(std::abs(value)), value);
            }
        }
    }
    edges.rowwise() -= edges.colwise().mean().eval();
    edges.colwise() -= edges.rowwise().mean().eval();
    for (auto scan : edges.colwise()) {
        scan.normalize();
    }
    return columnProducts(edges, edges);
}

/// The scans whose nearest is of another unit and stands far out from their next, in both directions.
Texts pairsOfStrangers(const Cohort& cohort, Matrix likeness) {
    likeness.diagonal().setConstant(-1);
    Texts pairs;
    for (Eigen::Index scan = 0, nearest = 0, back = 0; scan < likeness.rows(); ++scan) {
        likeness.row(scan).maxCoeff(&nearest);
        likeness.row(nearest).maxCoeff(&back);
        std::vector<float> others(likeness.row(scan).begin(), likeness.row(scan).end());
        std::ranges::sort(others, std::greater());
        const bool apart = others[0] - others[1] > (others[1] - others[others.size() / 2]) / 2;
        if (back == scan && scan < nearest && apart && cohort.subjects[scan].unit != cohort.subjects[nearest].unit) {
            pairs.push_back(fmt::format("{} and {}", cohort.subjects[scan].id, cohort.subjects[nearest].id));
        }
    }
    return pairs;
}

}  // namespace

std::vector<Note> repeatWarnings(const Cohort& cohort) {
    const int count = std::min(cohort.size(), kMostComparedScans);
    if (count < 2 * kFewestJudgedRepeats ||
        cohort.regionCount() * (cohort.regionCount() - 1) < 2 * kFewestComparedEdges) {
        return {};
    }
    const Matrix likeness = likenessOfScans(cohort, count);
    const std::vector<int> people = numbered(convertAll(cohort.subjects, &Subject::person));
    std::vector<float> repeats;
    std::vector<float> strangers;
    for (int scan = 0; scan < count; ++scan) {
        for (int other = 0; other < scan; ++other) {
            (people[scan] == people[other] ? repeats : strangers).push_back(likeness(scan, other));
        }
    }
    std::ranges::sort(strangers);
    double beaten = 0;
    for (const float repeat : repeats) {
        beaten += static_cast<double>(std::ranges::lower_bound(strangers, repeat) - strangers.begin());
    }
    std::vector<Note> warnings;
    if (const double auc = beaten / static_cast<double>(repeats.size() * strangers.size());
        repeats.size() >= kFewestJudgedRepeats && auc < kLeastRepeatAuc) {
        warnings.push_back({.text = fmt::format("The scans of one person are hardly more alike than those of strangers "
                                                "(AUC {:.2f}), so they may be of different people. Check who is who",
                                                auc),
                            .kind = NoteKind::Warning});
    }
    if (const Texts pairs = pairsOfStrangers(cohort, likeness);
        std::ssize(pairs) > kMostChancePairs * count && pairs.size() > kFewestJudgedRepeats / 2) {
        warnings.push_back({"Many scans of different people pair off, as one person's would. Check who is who",
                            {.people = pairs},
                            NoteKind::Warning});
    }
    return warnings;
}

}  // namespace cohortex
