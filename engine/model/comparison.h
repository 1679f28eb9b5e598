#pragma once

#include "engine/core/record.h"

namespace cohortex {

/// People as a model sees them: a row of numbers each.
struct Embeddings {
    Matrix values;
    std::vector<std::string> sites;

    Embeddings only(const std::vector<int>& rows) const {
        return {values(rows, Eigen::all), convertAll(rows, [this](int row) { return sites[row]; })};
    }
};

/// How two embeddings become a similarity: sum of weights * a * b + offset, plus siteWeight if the site is the same.
/// With no weights it is 1 - |a - b|, equation 5 of Ma et al.
struct Comparison {
    Matrix weights;  ///< One row.
    float offset = 0;
    float siteWeight = 0;

    /// Rows of a x rows of b.
    Matrix operator()(const Embeddings& a, const Embeddings& b) const;

    void fields(auto& field) {
        field("weights", weights);
        field("offset", offset);
        field("siteWeight", siteWeight);
    }
};

}  // namespace cohortex
