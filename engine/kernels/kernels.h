#pragma once

#include <cstddef>

// Raw pointers only: an inline function shared with the rest of the program could be merged by the linker into a copy
// that uses instructions which the CPU lacks.
namespace cohortex::kernels {

/// Element (row, column) stands at data[row * rowStride + column * columnStride].
struct Operand {
    const float* data = nullptr;
    std::ptrdiff_t rowStride = 0;
    std::ptrdiff_t columnStride = 1;
};

/// out = a b, or out += a b
struct Product {
    int rows;
    int columns;
    int depth;
    Operand a;
    Operand b;
    float* out;
    std::ptrdiff_t outStride;
    bool accumulate;
    bool lowerHalf = false;  ///< Of a square result, what lies above the diagonal may be left out.
};

/// Compressed sparse rows.
struct SparseMatrix {
    int rows;
    const int* rowStarts;
    const int* columns;
    const float* values;
};

/// out = scale matrix in + plus - minus, on rows of `width` adjacent numbers.
/// `plus` and `minus` may be null, and `out` overlaps no input.
struct SparseProduct {
    SparseMatrix matrix;
    int width;
    float scale;
    Operand in;
    Operand plus;
    Operand minus;
    float* out;
    std::ptrdiff_t outStride;
};

/// Chosen rows of a matrix.
struct Rows {
    const float* data;
    std::ptrdiff_t width;
    const int* chosen;
    int count;
};

struct Table {
    int lanes;  ///< Floats in one vector.
    void (*product)(const Product&);
    void (*sparseProduct)(const SparseProduct&);
    /// out[i * stride] = row i . vector
    void (*rowDots)(const Rows&, const float* vector, float* out, std::ptrdiff_t stride);
    /// out = the sum of weights[i * stride] * row i
    void (*rowSum)(const Rows&, const float* weights, std::ptrdiff_t stride, float* out);
};

extern const Table kBaseline;
extern const Table kAvx2;
extern const Table kAvx512;

/// The widest kernels that this CPU runs, up to `maxLanes`.
const Table& widest(int maxLanes = 16);

}  // namespace cohortex::kernels
