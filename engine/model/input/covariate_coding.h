#pragma once

#include "engine/cohort/scan.h"
#include "engine/core/record.h"

#include <span>

namespace cohortex {

/// Turns age, motion, sex and perhaps site into standardised numbers. What is unknown, or was not seen in training,
/// becomes the training mean, which is 0.
class CovariateCoding {
public:
    enum class Sites { Left, Coded };

    CovariateCoding(std::span<const Observation> training, Sites sites);
    explicit CovariateCoding(const Record& record);

    /// Subjects x columns.
    Matrix encode(std::span<const Observation> observations) const;
    Record record() const;

private:
    Matrix rawValues(std::span<const Observation> observations) const;

    std::vector<std::string> sexes_;
    std::vector<std::string> sites_;
    Matrix means_;
    Matrix scales_;
};

}  // namespace cohortex
