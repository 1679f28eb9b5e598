#pragma once

#include "engine/cohort/variables.h"

namespace cohortex {

/// Turns people's covariates into standardised numbers, as Variable::coded() does. What is unknown, or was not seen in
/// training, becomes the training mean, which is 0. It is handed no label, and covariates are never made from the
/// target's columns, so it cannot hold the target.
class CovariateCoding {
public:
    enum class Sites { Left, Coded };

    /// A slope that rests on fewer people would give their own values away.
    static constexpr int kFewestPeople = 3;

    CovariateCoding() = default;

    /// `units` numbers the training subjects, alike for one person's scans. A class of under `fewest` units counts as
    /// unknown, and a quantity in which fewer stand apart from the rest is left out.
    CovariateCoding(std::span<const Observation> training, const std::vector<int>& units, Sites sites,
                    int fewest = kFewestPeople);

    /// Subjects x columns.
    Matrix encode(std::span<const Observation> observations) const;

    /// The same, but with NaN for what is unknown, and in the columns that did not vary in training.
    Matrix encodeKnown(std::span<const Observation> observations) const;

    /// The covariates that varied in training, and are known of this person.
    std::vector<VariableKey> known(const Observation& observation) const;

    /// Such as "an age", for each covariate that varied in training and would have to be filled.
    Texts lacks(const Observation& observation) const;

    void fields(auto& field) {
        field("terms", terms_);
        field("means", means_);
        field("scales", scales_);
    }
    void checkStored() const;

private:
    struct Term {
        VariableKey key;
        Texts classes;           ///< Empty for a quantity.
        bool hasOthers = false;  ///< Training had further classes, each of too few people to be coded or named.

        Variable of(std::span<const Observation> observations) const;

        void fields(auto& field) {
            key.fields(field);
            field("classes", classes);
            field("hasOthers", hasOthers);
        }
    };

    Matrix rawValues(std::span<const Observation> observations) const;
    std::vector<Term> varyingTerms() const;

    std::vector<Term> terms_;
    Matrix means_;
    Matrix scales_;
};

/// Such as "a site that it knows (A, B)".
std::string oneOf(const std::string& what, const Texts& classes);

}  // namespace cohortex
