#include "engine/analysis/prediction/member_marks.h"

#include "engine/analysis/prediction/scan_norms.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/core/sums.h"
#include "engine/io/files.h"

#include <cmath>
#include <limits>

namespace cohortex {
namespace {

/// As a share of the signatures' size. Two decimals stay within it, and two people meet once in 10^15 times.
constexpr float kSignatureTolerance = 0.1F;

/// Of the least distance in training. Strangers seldom come nearer than that, and hardly ever so much nearer.
constexpr double kLookAlikeShare = 0.6;

std::string idHash(std::uint64_t salt, const PersonId& person) {
    return sha256(fmt::format("{} {}", salt, person.namesakeKey())).substr(0, 16);
}

Matrix spreadAbout(const Matrix& mean, const Cohort& cohort) {
    PresentMean squares(mean.size());
    for (const Subject& subject : cohort.subjects) {
        const Matrix own = (subject.connectivity() - mean).cwiseAbs2();
        squares.add(RowVector::Map(own.data(), own.size()));
    }
    return squares.value().cwiseSqrt().reshaped(mean.rows(), mean.cols());
}

RowVector signatureOf(const MemberMarks& marks, const Matrix& mean, const Scan& scan) {
    const Eigen::ArrayXXf gaps = ((scan.connectivity - mean).array() / marks.spread.array()).tanh();
    std::array<double, MemberMarks::kSums> sums{};
    double present = 0;
    Random signs(marks.salt);
    for (int from = 0; from < mean.rows(); ++from) {
        for (int to = 0; to < from; ++to) {
            const std::uint64_t bits = signs.next();
            if (std::isfinite(scan.connectivity(from, to)) && marks.spread(from, to) > 0) {
                for (int sum = 0; sum < MemberMarks::kSums; ++sum) {
                    sums[sum] += gaps(from, to) * (2 * static_cast<double>(bits >> sum & 1U) - 1);
                }
                ++present;
            }
        }
    }
    const Departure departure = marks.precision.rightCols(2).any() ? departureFrom(mean, scan) : Departure{0, 0};
    RowVector signature(MemberMarks::kWidth);
    signature << (Eigen::RowVectorXd::Map(sums.data(), MemberMarks::kSums) / std::sqrt(present)).cast<float>(),
        static_cast<float>(departure.distance), static_cast<float>(departure.mismatch);
    return signature;
}

/// Between the signatures of two unrelated people.
double leastDistance(const Matrix& signatures, const Cohort& cohort) {
    constexpr int kMostCompared = 2000;
    const std::vector<int> rows = evenSample(indicesBelow(cohort.size()), kMostCompared);
    float least = std::numeric_limits<float>::infinity();
    for (const int first : rows) {
        for (const int second : rows) {
            if (first < second && cohort.subjects[first].unit != cohort.subjects[second].unit) {
                least = std::min(least, (signatures.row(first) - signatures.row(second)).norm());
            }
        }
    }
    return least;
}

}  // namespace

MemberMarks::MemberMarks(const Cohort& cohort, const Matrix& mean, const std::string& secret)
    : salt(Random(0).derive(secret).next()), spread(spreadAbout(mean, cohort)), signatures(cohort.size(), kWidth),
      precision(Matrix::Zero(1, kWidth)) {
    parallelFor(cohort.size(), [&](int row) {
        signatures.row(row) = signatureOf(*this, mean, *cohort.subjects[row].observation.scan);
    });
    const float size = std::sqrt(signatures.squaredNorm() / static_cast<float>(cohort.size()));
    precision.leftCols(kSums).setConstant(1 / (kSignatureTolerance * size));
    lookAlikeDistance =
        std::max(1.0, kLookAlikeShare * leastDistance(signatures, cohort) / (kSignatureTolerance * size));
    for (const Subject& subject : cohort.subjects) {
        addId(subject.person());
    }
}

void MemberMarks::addId(const PersonId& person) {
    const std::string hash = idHash(salt, person);
    if (const auto place = std::ranges::lower_bound(idHashes, hash); place == idHashes.end() || *place != hash) {
        idHashes.insert(place, hash);
    }
}

bool MemberMarks::knowsId(const Subject& subject) const {
    for (const std::string& name : {subject.id + "_", subject.person().name + "_"}) {
        for (std::size_t end = name.find('_'); end != std::string::npos; end = name.find('_', end + 1)) {
            if (std::ranges::binary_search(idHashes, idHash(salt, {name.substr(0, end)}))) {
                return true;
            }
        }
    }
    return false;
}

MemberMarks::Nearest MemberMarks::nearest(const Matrix& mean, const Scan& scan) const {
    const Matrix gaps = (signatures.rowwise() - signatureOf(*this, mean, scan)) * precision.row(0).asDiagonal();
    Nearest found;
    found.distance = gaps.rowwise().norm().minCoeff<Eigen::PropagateNumbers>(&found.row);
    return found;
}

void MemberMarks::unlink() {
    std::vector<int> rows = indicesBelow(signatures.rows());
    std::ranges::sort(rows, {}, [&](int row) { return signatures.row(row).sum(); });
    signatures = signatures(rows, Eigen::all).eval();
}

void MemberMarks::checkStored() const {
    requireMatch(signatures.rows() > 0 && signatures.cols() == kWidth && precision.rows() == 1 &&
                 precision.cols() == kWidth);
}

}  // namespace cohortex
