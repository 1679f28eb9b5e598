#include "engine/import/scans/matrix_repair.h"

#include "engine/core/ambiguity.h"
#include "engine/import/thresholds.h"

#include <algorithm>
#include <cmath>

namespace cohortex {
namespace {

struct Halves {
    bool upperFilled = false;
    bool lowerFilled = false;
    double largest = 0;
    double difference = 0;  ///< The largest between a cell and its mirror, at `row` and `column`.
    int row = 0;
    int column = 0;
    int agreeing = 0;
    int compared = 0;

    double tolerance() const { return kRoundingError * (largest > 0.1 ? std::max(1.0, largest) : largest); }
};

Halves compareHalves(const Eigen::Ref<const Eigen::MatrixXd>& values) {
    Halves halves;
    for (int column = 1; column < values.cols(); ++column) {
        for (int row = 0; row < column; ++row) {
            const double upper = values(row, column);
            const double lower = values(column, row);
            halves.upperFilled = halves.upperFilled || (std::isfinite(upper) && upper != 0);
            halves.lowerFilled = halves.lowerFilled || (std::isfinite(lower) && lower != 0);
            if (const double difference = std::abs(upper - lower); std::isfinite(difference)) {
                const double size = std::max(std::abs(upper), std::abs(lower));
                halves.largest = std::max(halves.largest, size);
                halves.compared += size > 0 ? 1 : 0;
                halves.agreeing += size > 0 && difference <= kMirrorsAgreeWithin * size ? 1 : 0;
                if (difference > halves.difference) {
                    halves.difference = difference;
                    halves.row = row;
                    halves.column = column;
                }
            }
        }
    }
    return halves;
}

Asymmetry halfToKeep(const Eigen::MatrixXd& values, std::optional<Asymmetry> asymmetry, const std::string& origin,
                     std::vector<std::string>& notes) {
    const Halves halves = compareHalves(values);
    if (halves.upperFilled != halves.lowerFilled) {
        notes.emplace_back("only one triangle is filled, and it is mirrored");
        return halves.upperFilled ? Asymmetry::Upper : Asymmetry::Lower;
    }
    if (halves.difference <= halves.tolerance()) {
        if (halves.difference > 1e-6 * halves.largest) {
            notes.emplace_back("the triangles differ by rounding, and are averaged");
        }
        return Asymmetry::Average;
    }
    if (!asymmetry) {
        throw Ambiguity(fmt::format("{} is not symmetric: the largest difference is {:.4g}, between row {}, column {} "
                                    "({:.4g}) and its mirror ({:.4g}).",
                                    origin, halves.difference, halves.row + 1, halves.column + 1,
                                    values(halves.row, halves.column), values(halves.column, halves.row)),
                        "asymmetry",
                        {{"average", "the mean of both directions"},
                         {"upper", "the upper triangle"},
                         {"lower", "the lower triangle"}});
    }
    notes.push_back(
        fmt::format("the directed matrix is made symmetric ({})", asymmetry == Asymmetry::Average ? "average"
                                                                  : asymmetry == Asymmetry::Upper ? "upper"
                                                                                                  : "lower"));
    return *asymmetry;
}

/// In a sparse or thresholded matrix, and among counts, a region without edges has zeros and is not missing.
bool zeroIsValue(const Matrix& matrix) {
    const auto filled = matrix.array().abs() > 0;
    const auto edges = static_cast<double>(filled.count());
    const auto live = static_cast<double>(filled.rowwise().any().count());
    const auto size = static_cast<double>(matrix.rows());
    if (live == 0 || live == size) {
        return false;
    }
    const double gaps = 1 - (edges + static_cast<double>(matrix.array().isNaN().count())) / (live * (live - 1));
    const bool positive = !(matrix.array() < 0).any();
    return gaps > kLeastSparseGaps || (positive && (gaps > 0 || 2 * live < size)) ||
           (matrix.array() == matrix.array().floor()).all();
}

}  // namespace

void requireNoCutMatrix(const Eigen::MatrixXd& values, const std::string& origin) {
    const Eigen::Index side = std::min<Eigen::Index>({values.rows(), values.cols(), 16});
    const auto corner = values.topLeftCorner(side, side);
    const Halves halves = compareHalves(corner);
    // Signals that vary little about a large mean also nearly equal their mirror.
    const double spread = (corner.array() - corner(side - 1, 0)).abs().maxCoeff<Eigen::PropagateNumbers>();
    if (halves.compared >= 3 && halves.difference <= kSameWithin * std::min(spread, halves.largest) && spread > 0) {
        throw Error("{} begins as a symmetric matrix, but {}.", origin,
                    values.rows() == values.cols()
                        ? "the other files are time series"
                        : fmt::format("has {} rows and {} columns: it is cut off", values.rows(), values.cols()));
    }
}

bool looksSymmetric(const Eigen::Ref<const Eigen::MatrixXd>& values) {
    if (values.rows() != values.cols()) {
        return false;
    }
    const Halves halves = compareHalves(values);
    return halves.upperFilled != halves.lowerFilled || 2 * halves.agreeing >= halves.compared;
}

bool looksLikeCovariance(const Eigen::MatrixXd& values) {
    const Eigen::ArrayXd deviations = values.diagonal().array().sqrt();
    const bool couldBeFisherZ =
        (values.diagonal().array() > kLeastFisherZOfOne && values.diagonal().array() < kMostFisherZOfOne).all();
    bool within = deviations.allFinite() && deviations.minCoeff() > 0 && !couldBeFisherZ &&
                  deviations.maxCoeff() > kLeastDeviationRatio * deviations.minCoeff();
    for (int column = 0; within && column < values.cols(); ++column) {
        within = !(values.col(column).array().abs() > (1 + kEqualWithin) * deviations[column] * deviations).any();
    }
    return within;
}

Matrix repairedMatrix(const Eigen::MatrixXd& values, std::optional<Asymmetry> asymmetry, const std::string& origin,
                      std::vector<std::string>& notes) {
    const Asymmetry half = halfToKeep(values, asymmetry, origin, notes);
    const bool takesUpper = half != Asymmetry::Lower;
    const bool takesLower = half != Asymmetry::Upper;
    Matrix matrix = Matrix::Zero(values.rows(), values.cols());
    bool mirrored = false;
    for (int column = 1; column < values.cols(); ++column) {
        for (int row = 0; row < column; ++row) {
            const auto upper = static_cast<float>(takesUpper ? values(row, column) : values(column, row));
            const auto lower = static_cast<float>(takesLower ? values(column, row) : values(row, column));
            mirrored = mirrored || std::isfinite(upper) != std::isfinite(lower);
            const float either = std::isfinite(upper) ? upper : std::isfinite(lower) ? lower : NAN;
            matrix(row, column) = std::isfinite(upper + lower) ? (upper + lower) / 2 : either;
            matrix(column, row) = matrix(row, column);
        }
    }
    if (mirrored) {
        notes.emplace_back("a cell with no finite value takes that of its mirror");
    }
    const bool keepsZeros = zeroIsValue(matrix);
    for (int region = 0; region < matrix.rows(); ++region) {
        if (!keepsZeros && !(matrix.row(region).array().abs() > 0).any()) {
            matrix.row(region).setConstant(NAN);
            matrix.col(region).setConstant(NAN);
        }
    }
    matrix.diagonal().setOnes();
    return matrix;
}

}  // namespace cohortex
