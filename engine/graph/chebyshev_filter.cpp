#include "engine/graph/chebyshev_filter.h"

namespace cohortex {
namespace {

/// Null outside the blocks, which the kernel takes for zero.
kernels::Operand termBlock(const MatrixView& terms, int index, int width) {
    if (index < 0 || index * width >= terms.cols()) {
        return {};
    }
    return {terms.data() + index * width, terms.outerStride()};
}

}  // namespace

ChebyshevFilter::ChebyshevFilter(const Matrix& scaledLaplacian, int order)
    : order_(order), laplacian_(scaledLaplacian) {}

void ChebyshevFilter::expand(MutableMatrixView terms) const {
    const int width = static_cast<int>(terms.cols()) / order_;
    for (int term = 1; term < order_; ++term) {
        kernels::widest().sparseProduct({.matrix = laplacian_.view(),
                                         .width = width,
                                         .scale = term == 1 ? 1.0F : 2.0F,
                                         .in = termBlock(terms, term - 1, width),
                                         .minus = termBlock(terms, term - 2, width),
                                         .out = terms.data() + term * width,
                                         .outStride = terms.outerStride()});
    }
}

void ChebyshevFilter::collapse(const MatrixView& terms, MutableMatrixView scratch, MutableMatrixView out) const {
    const int width = static_cast<int>(out.cols());
    if (order_ == 1) {
        out = terms;
    }
    // Clenshaw's last partial sum is the last block itself.
    const auto partialSum = [&](int term) {
        return term == order_ - 1 ? termBlock(terms, term, width) : termBlock(scratch, term, width);
    };
    for (int term = order_ - 2; term >= 0; --term) {
        kernels::widest().sparseProduct({.matrix = laplacian_.view(),
                                         .width = width,
                                         .scale = term == 0 ? 1.0F : 2.0F,
                                         .in = partialSum(term + 1),
                                         .plus = termBlock(terms, term, width),
                                         .minus = partialSum(term + 2),
                                         .out = term == 0 ? out.data() : scratch.data() + term * width,
                                         .outStride = term == 0 ? out.outerStride() : scratch.outerStride()});
    }
}

}  // namespace cohortex
