#include "engine/kernels/kernels.h"

namespace cohortex::kernels {

namespace baseline {
extern const Table kTable;
}
namespace avx2 {
extern const Table kTable;
}
namespace avx512 {
extern const Table kTable;
}

const Table& widest([[maybe_unused]] int maxLanes) {
#ifdef __x86_64__
    if (maxLanes >= 16 && __builtin_cpu_supports("avx512f")) {
        return avx512::kTable;
    }
    if (maxLanes >= 8 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return avx2::kTable;
    }
#endif
    return baseline::kTable;
}

}  // namespace cohortex::kernels
