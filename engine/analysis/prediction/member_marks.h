#pragma once

#include "engine/cohort/cohort.h"
#include "engine/core/fields.h"

#include <cstdint>

namespace cohortex {

/// Salted hashes of a model's training subjects. They tell whoever has an ID or a scan whether it was trained on, and
/// nothing more of that person.
struct MemberMarks {
    /// A signature has so many sums of a scan's connections with random signs, and then its Departure's two figures.
    static constexpr int kSums = 16;
    static constexpr int kWidth = kSums + 2;

    std::uint64_t salt = 1;
    Texts idHashes;     ///< Sorted.
    Matrix spread;      ///< Of each connection between people. It keeps a few large counts from deciding a signature.
    Matrix signatures;  ///< Scans x kWidth. A scan keeps its signature, nearly, when its values are rounded.
    Matrix precision;   ///< One row: 1 over how far each column may lie off, or 0 for a column that is not kept.
    /// In those units. A scan that lies nearer may be a training scan, cropped or cleaned otherwise.
    double lookAlikeDistance = 1;

    MemberMarks() = default;
    /// The signatures are in the cohort's order. `secret` differs between cohorts, and is not kept.
    MemberMarks(const Cohort& cohort, const Matrix& mean, const std::string& secret);

    void addId(const PersonId& person);

    /// Whether a training subject is the scan's namesake. Its ID may go on after theirs, as in "sub-01_ses-2".
    bool knowsId(const Subject& subject) const;

    struct Nearest {
        int row = 0;
        double distance = 0;  ///< Under 1 for the same scan.
    };
    Nearest nearest(const Matrix& mean, const Scan& scan) const;

    /// Sorts the signatures, so that their order ties them to nobody.
    void unlink();

    void fields(auto& field) {
        field("salt", salt);
        field("idHashes", idHashes);
        field("spread", spread);
        field("signatures", signatures);
        field("precision", precision);
        field("lookAlikeDistance", lookAlikeDistance);
    }
    void checkStored() const;
};

}  // namespace cohortex
