#include "engine/kernels/lanes.h"

namespace cohortex::kernels::KERNEL_UNIT {

void rectify(float* __restrict values, const float* __restrict bias, std::ptrdiff_t count) {
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        const float sum = values[index] + bias[index];
        values[index] = sum < 0 ? 0 : sum;
    }
}

void rectifyBackwards(const RectifierGradient& given) {
    const RectifierGradient task = given;  // A copy, which the stores below cannot alias.
    const int whole = task.width / kLanes * kLanes;
    for (std::ptrdiff_t row = 0; row < task.rows; ++row) {
        const float* output = task.output + row * task.width;
        const float* flowing = task.flowing + row * task.width;
        float* bias = task.biasGradient + row * task.width;
        float* out = task.out + row * task.outStride;
        for (int column = 0; column < whole; column += kLanes) {
            const Lanes passed = load(output + column) > 0 ? load(flowing + column) : Lanes{};
            store(out + column, passed);
            store(bias + column, load(bias + column) + passed);
        }
        for (int column = whole; column < task.width; ++column) {
            out[column] = output[column] > 0 ? flowing[column] : 0;
            bias[column] += out[column];
        }
    }
}

}  // namespace cohortex::kernels::KERNEL_UNIT
