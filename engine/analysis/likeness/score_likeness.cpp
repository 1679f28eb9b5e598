#include "engine/analysis/likeness/score_likeness.h"

namespace cohortex {
namespace {

RowVector negatedDistances(const Matrix& known, const RowVector& scores) {
    return -(known.rowwise() - scores).rowwise().norm().transpose();
}

}  // namespace

ScoreLikeness::ScoreLikeness(Matrix scores, const std::vector<int>& units) : scores_(std::move(scores)) {
    std::vector<int> scored;
    for (int subject = 0; subject < scores_.rows(); ++subject) {
        if (scores_.row(subject).allFinite()) {
            scored.push_back(subject);
        }
    }
    const std::vector<int> sample = evenSample(scored, kPeopleForPairs);
    const Matrix some = scores_(sample, Eigen::all);
    Matrix pairs(some.rows(), some.rows());
    for (int row = 0; row < some.rows(); ++row) {
        pairs.row(row) = negatedDistances(some, some.row(row));
    }
    scale_ = {pairs, sample, units};
}

std::vector<Neighbour> ScoreLikeness::nearest(const RowVector& scores, int count) const {
    std::vector<Neighbour> nearest = scale_.nearest(negatedDistances(scores_, scores), count);
    const double usual = scale_.median() < 0 ? -scale_.median() : 1;
    for (Neighbour& one : nearest) {
        one.similarity = 1 + one.similarity / usual;
    }
    return nearest;
}

}  // namespace cohortex
