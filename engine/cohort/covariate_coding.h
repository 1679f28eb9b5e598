#pragma once

#include "engine/cohort/scan.h"
#include "engine/core/record.h"

#include <span>

namespace cohortex {

/// Turns people's covariates into standardised numbers: a column for each measure, and one for each class of the
/// others. What is unknown, or was not seen in training, becomes the training mean, which is 0. It is handed no label,
/// and covariates are never made from the target's columns, so it cannot hold the target.
class CovariateCoding {
public:
    enum class Sites { Left, Coded };

    CovariateCoding(std::span<const Observation> training, Sites sites);
    explicit CovariateCoding(const Record& record);

    /// Subjects x columns.
    Matrix encode(std::span<const Observation> observations) const;

    /// The same, but with NaN for what is unknown, and in the columns that did not vary in training.
    Matrix encodeKnown(std::span<const Observation> observations) const;

    /// Such as "an age", for each covariate that varied in training and would have to be filled.
    Texts lacks(const Observation& observation) const;

    Record record() const;

private:
    struct Term {
        enum class Role { Age, Motion, Sex, Site, Column, Volumes };

        Role role;
        std::string column;  ///< For Role::Column.
        Texts classes;       ///< Sorted; empty for a measure.

        std::string cell(const Covariates& covariates) const;
        void append(const Observation& observation, std::vector<float>& values) const;
        int width() const;
    };

    Matrix rawValues(std::span<const Observation> observations) const;

    std::vector<Term> terms_;
    Matrix means_;
    Matrix scales_;
};

/// Such as "a site among A, B".
std::string oneOf(const std::string& what, const Texts& classes);

}  // namespace cohortex
