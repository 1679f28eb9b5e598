#include "engine/analysis/communities/group_difference.h"

#include "engine/cohort/covariate_coding.h"
#include "engine/core/linear_algebra.h"
#include "engine/core/parallel.h"
#include "engine/model/sample.h"
#include <limits>
#include <map>

namespace cohortex {
namespace {

/// Of a vector's squared length; less than this is left by rounding alone.
constexpr float kNegligibleShare = 1e-6F;

/// In all of these a row is a variable, and a column a person.
struct TestedPeople {
    Matrix values;
    Matrix groups;    ///< An indicator for each.
    Matrix nuisance;  ///< The constant, the sites and the covariates.
    std::map<std::string, std::vector<int>> sites;
};

TestedPeople averagedPeople(const Cohort& cohort, const std::vector<int>& tested, const Matrix& values) {
    const std::vector<Observation> observations = makeSample(cohort, tested).observations;
    const Matrix covariates =
        CovariateCoding(observations, indicesBelow(std::ssize(tested)), CovariateCoding::Sites::Coded, 1)
            .encode(observations);
    std::map<std::pair<std::string, int>, std::vector<int>> rowsByPerson;
    for (int row = 0; row < tested.size(); ++row) {
        rowsByPerson[{cohort.subjects[tested[row]].unit, cohort.subjects[tested[row]].group}].push_back(row);
    }
    const auto count = std::ssize(rowsByPerson);
    TestedPeople people{Matrix::Zero(values.cols(), count), Matrix::Zero(cohort.groupCount(), count),
                        Matrix::Zero(1 + covariates.cols(), count)};
    people.nuisance.row(0).setOnes();
    for (int person = 0; const auto& [key, rows] : rowsByPerson) {
        for (const int row : rows) {
            people.values.col(person) += values.row(tested[row]).transpose() / rows.size();
            people.nuisance.col(person).tail(covariates.cols()) += covariates.row(row).transpose() / rows.size();
        }
        people.groups(key.second, person) = 1;
        people.sites[observations[rows.front()].site()].push_back(person++);
    }
    return people;
}

/// What the orthonormal rows of `basis` leave of each row.
Matrix residualRows(const Matrix& rows, const Matrix& basis) {
    Matrix left = rows - product(rowProducts(rows, basis), basis);
    for (int row = 0; row < rows.rows(); ++row) {
        if (left.row(row).squaredNorm() <= kNegligibleShare * rows.row(row).squaredNorm()) {
            left.row(row).setZero();
        }
    }
    return left;
}

/// Gram and Schmidt's method. A row that adds nothing to those above it becomes 0.
void orthonormalise(MutableMatrixView rows) {
    for (int row = 0; row < rows.rows(); ++row) {
        const float before = rows.row(row).squaredNorm();
        for (int above = 0; above < row; ++above) {
            rows.row(row) -= rows.row(row).dot(rows.row(above)) * rows.row(above);
        }
        const float after = rows.row(row).squaredNorm();
        rows.row(row) *= after > kNegligibleShare * before ? 1 / std::sqrt(after) : 0;
    }
}

/// Designs x tests: the share of each test's variance that a design explains. `designs` has `height` rows for each.
Matrix explainedShares(Matrix designs, int height, const Matrix& values, int width) {
    Matrix shares(designs.rows() / height, values.rows() / width);
    for (Eigen::Index design = 0; design < shares.rows(); ++design) {
        orthonormalise(designs.middleRows(design * height, height));
    }
    const Matrix fits = rowProducts(designs, values);
    for (Eigen::Index design = 0; design < shares.rows(); ++design) {
        for (Eigen::Index test = 0; test < shares.cols(); ++test) {
            shares(design, test) = fits.block(design * height, test * width, height, width).squaredNorm();
        }
    }
    return shares;
}

Matrix shuffledWithinSites(const Matrix& design, const TestedPeople& people, Random random) {
    Matrix shuffled(design.rows(), design.cols());
    for (const auto& [site, members] : people.sites) {
        std::vector<int> others = members;
        random.shuffle(others);
        for (int index = 0; index < members.size(); ++index) {
            shuffled.col(members[index]) = design.col(others[index]);
        }
    }
    return shuffled;
}

}  // namespace

std::vector<GroupDifference> testGroupDifferences(const Cohort& cohort, const std::vector<int>& tested,
                                                  const Matrix& values, int width, const Random& random,
                                                  const Job& job) {
    constexpr double kUntestable = std::numeric_limits<double>::quiet_NaN();
    const Eigen::Index tests = values.cols() / width;
    std::vector<GroupDifference> differences(tests, {kUntestable, kUntestable, kUntestable});
    TestedPeople people = averagedPeople(cohort, tested, values);
    orthonormalise(people.nuisance);
    const Matrix groups = residualRows(people.groups, people.nuisance);
    if (groups.isZero()) {
        return differences;
    }
    Matrix adjusted = residualRows(people.values, people.nuisance);
    const RowVector positive = groups.row(cohort.positiveGroup);
    for (Eigen::Index test = 0; test < tests; ++test) {
        differences[test].difference = adjusted.row(test * width).dot(positive) / positive.squaredNorm();
        adjusted.middleRows(test * width, width).normalize();
    }

    // The last group is what the others leave.
    const int height = cohort.groupCount() - 1;
    const Matrix design = groups.topRows(height);
    const Matrix observed = explainedShares(design, height, adjusted, width);
    constexpr int kBatch = 128;
    Matrix byChance(kGroupTestPermutations, tests);
    parallelFor((kGroupTestPermutations + kBatch - 1) / kBatch, [&](int batch) {
        job.throwIfCancelled();
        const int first = batch * kBatch;
        const Eigen::Index size = std::min(kBatch, kGroupTestPermutations - first);
        Matrix designs(size * height, design.cols());
        for (Eigen::Index index = 0; index < size; ++index) {
            designs.middleRows(index * height, height) =
                shuffledWithinSites(design, people, random.derive("group test", first + index));
        }
        byChance.middleRows(first, size) =
            explainedShares(residualRows(designs, people.nuisance), height, adjusted, width);
    });
    const Eigen::VectorXf largest = byChance.rowwise().maxCoeff();
    for (Eigen::Index test = 0; test < tests; ++test) {
        // A shuffle that ties with the truth must count, however its sums were rounded.
        const float bar = observed(0, test) * (1 - 1e-4F);
        differences[test].pValue = (1.0 + (byChance.col(test).array() >= bar).count()) / (kGroupTestPermutations + 1);
        differences[test].familyP = (1.0 + (largest.array() >= bar).count()) / (kGroupTestPermutations + 1);
    }
    return differences;
}

}  // namespace cohortex
