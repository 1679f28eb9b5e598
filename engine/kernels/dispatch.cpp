#include "engine/kernels/kernels.h"

namespace cohortex::kernels {

const Table& widest([[maybe_unused]] int maxLanes) {
#ifdef __x86_64__
    if (maxLanes >= 16 && __builtin_cpu_supports("avx512f")) {
        return kAvx512;
    }
    if (maxLanes >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return kAvx2;
    }
#endif
    return kBaseline;
}

}  // namespace cohortex::kernels
