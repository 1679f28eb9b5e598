#pragma once

#include "engine/core/record.h"

namespace cohortex {

/// All that a regression of many measures on a few terms needs of its people, of whom it keeps none. A person can be
/// taken out again. In both vectors NaN marks what is not known, and 0 is the people's mean.
class RegressionSums {
public:
    RegressionSums(Eigen::Index terms, Eigen::Index measures);
    RegressionSums() = default;

    /// The first term is 1. A weight of -1 takes the person out.
    void add(const Eigen::VectorXd& terms, const Eigen::VectorXd& measures, double weight = 1);

    /// How far somebody else lies from what their known terms predict, in the deviations of a normal variable.
    /// NaN for a measure that most people lack, or that does not vary.
    RowVector deviations(const Eigen::VectorXd& terms, const Eigen::VectorXd& measures) const;

    Eigen::Index termCount() const { return cross_.rows(); }
    Eigen::Index measureCount() const { return cross_.cols(); }

    void fields(auto& field) {
        field("gram", gram_);
        field("cross", cross_);
        field("squares", squares_);
        field("counts", counts_);
    }
    void checkStored() const;

private:
    Eigen::MatrixXd gram_;   ///< Terms x terms.
    Eigen::MatrixXd cross_;  ///< Terms x measures.
    Eigen::VectorXd squares_;
    Eigen::VectorXd counts_;  ///< Of the people who have each measure.
};

}  // namespace cohortex
