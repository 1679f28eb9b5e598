#include "engine/core/products.h"

namespace cohortex {

void mirrorLowerTriangle(MutableMatrixView square) {
    const auto size = static_cast<int>(square.rows());
    kernels::widest().fillSymmetric({square.data(), size, square.outerStride()}, 0, size, square.data(),
                                    square.outerStride());
}

void multiplyLowerHalf(const Factor& a, const Factor& b, MutableMatrixView out, Write write) {
    kernels::widest().product(
        {a.rows, b.columns, a.columns, a.operand, b.operand, out.data(), out.outerStride(), write == Write::Add, true});
}

void multiplySymmetric(const Factor& a, const Factor& b, const MutableMatrixView& out) {
    multiplyLowerHalf(a, b, out, Write::Replace);
    mirrorLowerTriangle(out);
}

}  // namespace cohortex
