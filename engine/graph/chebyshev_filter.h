#pragma once

#include "engine/graph/chained_rows.h"

namespace cohortex {

/// The Chebyshev polynomials T_0 ... T_(K-1) of a scaled Laplacian, applied through their recurrence on its sparse
/// form. `terms` is regions x (K features), one block of columns for each polynomial. Each operation is the other's
/// adjoint.
class ChebyshevFilter {
public:
    ChebyshevFilter(const Matrix& scaledLaplacian, int order);

    int order() const { return order_; }

    /// Fills block j with T_j times block 0.
    void expand(MutableMatrixView terms) const;

    /// out = the sum of T_j times block j (Clenshaw). `scratch` has the shape of `terms`.
    void collapse(const MatrixView& terms, MutableMatrixView scratch, MutableMatrixView out) const;

private:
    int order_;
    ChainedRows laplacian_;
};

}  // namespace cohortex
